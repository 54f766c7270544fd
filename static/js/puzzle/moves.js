// Moves go to the server one at a time, in order. The page shows each at once, and takes the
// server's word when the last has been answered.

import { hideTrouble, isPartial, showTrouble } from "../site.js";
import { cellName } from "./tiles.js";

export const game = document.getElementById("game");
const queue = [];
let sending = false;

export function send(action, values = {}) {
  queue.push({ action, values });
  game.classList.add("unsettled");
  sendNext();
}

function sendNext() {
  if (sending || !queue.length) return;
  sending = true;
  const { action, values } = queue[0];
  const csrfmiddlewaretoken = game.querySelector("[name=csrfmiddlewaretoken]").value;
  const options = { source: game, target: "#puzzle", swap: "morph" };
  const url = `${game.dataset.url}${action}/`;
  htmx.ajax("POST", url, { ...options, values: { ...values, csrfmiddlewaretoken } }).catch(() => {});
}

window.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (queue.length > 1) detail.shouldSwap = false;
});

game.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  sending = false;
  if (!isPartial(xhr)) {
    const isPassing = xhr.status === 0 || xhr.status >= 500;
    showTrouble(isPassing ? sendNext : undefined);
    return;
  }
  hideTrouble();
  queue.shift();
  game.classList.toggle("unsettled", queue.length > 0);
  setTimeout(sendNext); // once htmx has let go of this request
});

window.addEventListener("beforeunload", (event) => queue.length > 1 && event.preventDefault());

export function lay(tile, { at, fits }) {
  if (fits) Object.assign(tile, { at }).show();
  send("lay", { tile: tile.id, at: cellName(at), turn: tile.turn });
}

export function lift(tile) {
  Object.assign(tile, { at: null }).show();
  send("lift", { tile: tile.id, turn: tile.turn });
}

export function turn(tile) {
  if (!tile.at) Object.assign(tile, { turn: (tile.turn + 1) % 4 }).show();
  send("turn", { tile: tile.id });
}
