// The page shows each move at once, and takes the server's word when the last has been answered.

import { enqueue, game, queue } from "../queue.js";
import { cellName } from "./tiles.js";

export { game };
const target = "#puzzle";

export function send(action, values = {}, isTrayTurn = false) {
  // Whatever next happens to a tile carries its turn, so a turn that still waits need not go.
  const last = queue.length > 1 && queue.at(-1);
  if (last?.isTrayTurn && last.values.tile === values.tile && "turn" in values) queue.pop();
  if (game.dataset.edition) values.edition = game.dataset.edition;
  // Doing one of these twice would not be the same as doing it once, so a retry must be known.
  if (["turn", "undo", "hint"].includes(action)) values.request = Math.random().toString(36);
  enqueue({ verb: "POST", url: `${game.dataset.url}${action}/`, values, target, isTrayTurn });
}

/** Redraw the page from another of its own addresses, once the moves before have gone. */
export function lookAt(url) {
  enqueue({ verb: "GET", url, values: {}, target });
}

window.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // An editor's state is in the page, so it needs every answer.
  if (queue.length > 1 && !game.closest("form")) detail.shouldSwap = false;
});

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
