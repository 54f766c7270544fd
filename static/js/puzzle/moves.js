// Each move shows at once. Where it then goes is up to playing.js, or to an editor.

import { playSound } from "../sound.js";
import { Tile, cellName } from "./tiles.js";

export const game = document.getElementById("game");
let sender = { send() {}, look() {} };

export function sendBy(send, look) {
  sender = { send, look };
}

export const send = (action, values = {}, drawn = {}) => sender.send(action, values, drawn);

/** Redraw the page from another of its own addresses, once the moves before have gone. */
export const lookAt = (url) => sender.look(url);

/** The script has drawn the board, or the server has. */
export function onRedraw(listener) {
  for (const name of ["drawn", "htmx:afterSwap"]) game.addEventListener(name, listener);
}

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

export function layOutline(tile, { at }) {
  send("lay", { tile: tile.id, at: cellName(at), turn: tile.turn, pencil: "outline" });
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
