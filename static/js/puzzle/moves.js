// Moves go to the server one at a time, in order. The page shows each at once, and takes the
// server's word when the last has been answered.

import { hideTrouble, isPartial, showTrouble } from "../site.js";
import { cellName } from "./tiles.js";

export const game = document.getElementById("game");
const queue = [];
let sending = false;

export function send(action, values = {}, isTrayTurn = false) {
  // Whatever next happens to a tile carries its turn, so a turn that still waits need not go.
  const last = queue.length > 1 && queue.at(-1);
  if (last?.isTrayTurn && last.values.tile === values.tile && "turn" in values) queue.pop();
  enqueue({ verb: "POST", url: `${game.dataset.url}${action}/`, values, isTrayTurn });
}

/** Redraw the page from another of its own addresses, once the moves before have gone. */
export function lookAt(url) {
  enqueue({ verb: "GET", url, values: {} });
}

function enqueue(request) {
  queue.push(request);
  game.classList.add("unsettled");
  sendNext();
}

function sendNext() {
  if (sending || !queue.length) return;
  sending = true;
  const { verb, url, values } = queue[0];
  htmx.ajax(verb, url, { source: game, target: "#puzzle", swap: "morph", values }).catch(() => {});
}

window.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (queue.length > 1) detail.shouldSwap = false;
});

game.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  sending = false;
  if (!isPartial(xhr)) {
    showTrouble(xhr, sendNext);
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
  if (tile.at) return send("turn", { tile: tile.id });
  Object.assign(tile, { turn: (tile.turn + 1) % 4 }).show();
  send("lift", { tile: tile.id, turn: tile.turn }, true);
}
