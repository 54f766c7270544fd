// The page shows each move at once, and takes the server's word when the last has been answered.

import { enqueue, game, queue } from "../queue.js";
import { skipAnswersWhile } from "../site.js";
import { playSound } from "../sound.js";
import { Tile, cellName, showOutline } from "./tiles.js";

export { game };
const target = "#puzzle";

// Doing one of these twice would not be the same as doing it once, so a retry must be known.
const KEYED = ["turn", "undo", "redo", "hint", "mark", "unmark", "try", "keep", "back"];

export function send(action, values = {}, { isTrayTurn, shown } = {}) {
  // Whatever next happens to a tile carries its turn, so a turn that still waits need not go.
  const last = queue.length > 1 && queue.at(-1);
  if (last?.isTrayTurn && last.values.tile === values.tile && "turn" in values) queue.pop();
  if (game.dataset.edition) values.edition = game.dataset.edition;
  if (KEYED.includes(action)) values.request = Math.random().toString(36);
  enqueue({ verb: "POST", url: `${game.dataset.url}${action}/`, values, target, isTrayTurn, shown });
}

/** Redraw the page from another of its own addresses, once the moves before have gone. */
export function lookAt(url) {
  enqueue({ verb: "GET", url, values: {}, target });
}

// An editor's state is in the page, so it needs every answer.
skipAnswersWhile(() => queue.length > 1 && !game.closest("form"));

// An answer knows nothing of the moves that still wait, so they are drawn over it again.
game.addEventListener("htmx:afterSwap", () => {
  for (const { shown } of queue.slice(1)) if (shown?.piece) shown.show();
});

/** Draw the tile changed, and return a copy that later moves leave alone. */
function show(tile, change) {
  Object.assign(tile, change).show();
  return new Tile(tile.id);
}

/** As the pencil in hand has it: the tile itself, or its outline. */
export function lay(tile, place) {
  if (game.dataset.pencil === "outline") layOutline(tile, place);
  else layTile(tile, place);
}

export function layOutline(tile, { at, fits }) {
  const shown = fits && show(tile, { at: null });
  if (fits) showOutline(tile, at);
  send("lay", { tile: tile.id, at: cellName(at), turn: tile.turn, pencil: "outline" }, { shown });
}

export function layTile(tile, { at, fits }) {
  const shown = fits && show(tile, { at });
  if (fits) playSound("lay");
  send("lay", { tile: tile.id, at: cellName(at), turn: tile.turn }, { shown });
}

export function lift(tile) {
  send("lift", { tile: tile.id, turn: tile.turn }, { shown: show(tile, { at: null }) });
}

export function turn(tile) {
  if (tile.at) return send("turn", { tile: tile.id });
  const shown = show(tile, { turn: (tile.turn + 1) % 4 });
  send("lift", { tile: tile.id, turn: tile.turn }, { shown, isTrayTurn: true });
}
