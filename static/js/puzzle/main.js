// Taps, keys and buttons on the puzzle page.

import { cancelDrag, isDragging, turnDragged } from "./drag.js";
import { game, lay, lift, lookAt, send, turn } from "./moves.js";
import { Tile, boardSize, cellName, isOverBoard, onBoard, pieces, preview } from "./tiles.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let selected = null; // a tile's id
let aimed = null; // the place to which the arrow keys have brought it

function select(id) {
  selected = id;
  aimed = null;
  showSelection();
}

function showSelection() {
  for (const { dataset } of pieces()) {
    const tile = new Tile(dataset.tile);
    tile.mark("selected", tile.id === selected);
    tile.slot.setAttribute("aria-pressed", tile.id === selected);
  }
  const tile = selected && new Tile(selected);
  document.getElementById("turn").disabled = !tile;
  document.getElementById("lift").disabled = !tile?.at;
  if (aimed) aimed = tile.placesNear(tile.middle(aimed.at))[0];
  if (!isDragging()) preview(tile, aimed);
}

/** The best place for the selected tile that covers the cell under the pointer. */
function placeUnder(event) {
  const point = onBoard(event.clientX, event.clientY);
  if (!isOverBoard(point)) return null;
  const tile = new Tile(selected);
  const cell = cellName(point.map(Math.floor));
  const places = tile.placesNear(point);
  const covering = places.filter(({ at }) => tile.covering(at).includes(cell));
  return covering.find(({ fits }) => fits) ?? covering[0] ?? places[0];
}

function laySelected(place) {
  lay(new Tile(selected), place);
  if (place.fits) select(null);
}

function act(action) {
  if (action === "turn" && isDragging()) turnDragged();
  else if (action === "turn" && selected) turn(new Tile(selected));
  else if (action === "lift" && selected) lift(new Tile(selected));
  else if (action !== "turn" && action !== "lift") send(action);
  showSelection();
}

function nudge([dx, dy]) {
  const tile = new Tile(selected);
  const from = aimed?.at ?? tile.at;
  const places = tile.placesNear(from ? tile.middle([from[0] + dx, from[1] + dy]) : middle());
  aimed = (!from && places.find(({ fits }) => fits)) || places[0];
  showSelection();
}

const middle = () => boardSize().map((size) => size / 2);

game.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  const id = event.target.closest("[data-tile]")?.dataset.tile;
  const look = event.target.closest("a[data-look]");
  if (look) {
    event.preventDefault();
    lookAt(look.getAttribute("href"));
  } else if (button) {
    event.preventDefault();
    if (id) select(id);
    act(button.dataset.action);
  } else if (id && id === selected) {
    act("turn");
  } else if (id) {
    select(id);
  } else if (selected) {
    const place = event.target.closest("#board") && placeUnder(event);
    if (place) laySelected(place);
    else select(null);
  }
});

game.addEventListener("pointermove", (event) => {
  if (!selected || isDragging() || event.pointerType !== "mouse") return;
  const isOverSea = event.target.closest("#board") && !event.target.closest(".piece");
  preview(new Tile(selected), isOverSea ? placeUnder(event) : aimed);
});

game.addEventListener("contextmenu", (event) => {
  const id = event.target.closest("[data-tile]")?.dataset.tile;
  if (!id && !isDragging()) return;
  event.preventDefault();
  if (event.pointerType === "touch") return; // a long press on the way to a drag
  if (!isDragging()) select(id);
  act("turn");
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.target.closest("input:not([type=checkbox]), select, dialog")) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key === "z" && !event.shiftKey) act("undo");
  else if (event.ctrlKey || event.metaKey) return;
  else if (key === "h") document.getElementById("hint")?.click();
  else if (key === "r") act("turn");
  else if (key === "Escape") cancelDrag(), select(null);
  else if (!selected) return;
  else if (key === "Delete" || key === "Backspace") act("lift");
  else if (key in ARROWS) nudge(ARROWS[key]);
  else if (key === "Enter" && aimed) laySelected(aimed);
  else return;
  event.preventDefault();
});

function showFireSwitch() {
  const box = document.getElementById("live-fire");
  if (box) box.checked = localStorage.getItem("live-fire") !== "off";
}

game.addEventListener("change", ({ target }) => {
  if (target.id === "live-fire") localStorage.setItem("live-fire", target.checked ? "on" : "off");
});

game.addEventListener("pickup", () => select(null));
game.addEventListener("htmx:afterSwap", showSelection);
game.addEventListener("htmx:afterSwap", showFireSwitch);
showFireSwitch();
