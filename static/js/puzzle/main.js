// Taps, keys and buttons on the puzzle page.

import { moveInGrid } from "../grid.js";
import { ARROWS, onKey } from "../keys.js";
import { spendClick } from "../presses.js";
import { announce } from "../site.js";
import { load, store } from "../storage.js";
import { cancelDrag, isDragging, turnDragged } from "./drag.js";
import { game, lay, layOutline, layTile, lift, lookAt, onRedraw, send, turn } from "./moves.js";
import { hasPencils, markCell, marksCells, openCellAt, pencil, pencilOf, takePencil, togglePencil } from "./pencil.js";
import { Tile, boardSize, cellName, isOverBoard, onBoard, outlinedOn, parseCell, pieces, preview } from "./tiles.js";

const TRIAL_KEYS = { t: "try", k: "keep", b: "back" };
const ADVICE_GAP = 4; // pixels under a hint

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

/** The point of the board that an event is at. A key or a screen reader gives a cell's middle. */
export function pointOf({ target, clientX, clientY }) {
  if (target.role !== "gridcell") return onBoard(clientX, clientY);
  return parseCell(target.id.replace("cell-", "")).map((value) => value + 0.5);
}

/** The best place for the selected tile that covers the cell of this event. */
function placeUnder(event) {
  const point = pointOf(event);
  if (!isOverBoard(point)) return null;
  const tile = new Tile(selected);
  const cell = cellName(point.map(Math.floor));
  const places = tile.placesNear(point);
  const covering = places.filter(({ at }) => tile.covering(at).includes(cell));
  return covering.find(({ fits }) => fits) ?? covering[0] ?? places[0];
}

function laySelected(place) {
  lay(new Tile(selected), place);
  spendClick();
  if (place.fits) select(null);
}

function act(action) {
  if (action === "turn" && isDragging()) turnDragged();
  else if (action === "turn" && selected) turn(new Tile(selected));
  else if (action === "lift" && selected) lift(new Tile(selected));
  else if (action !== "turn" && action !== "lift") send(action);
  showSelection();
}

/** Where the keys first bring a tile from the tray: as near to the middle as it fits. */
function firstPlace(tile) {
  const places = tile.placesNear(middle());
  return places.find(({ fits }) => fits) ?? places[0];
}

/** Enter, with the focus still in the tray. A tile that is on the board stays as it lies. */
function layFromTray() {
  const tile = new Tile(selected);
  const place = aimed ?? (!tile.at && firstPlace(tile));
  if (place) laySelected(place);
  else if (tile.at) select(null);
}

function nudge([dx, dy]) {
  const tile = new Tile(selected);
  const from = aimed?.at ?? tile.at;
  aimed = from ? tile.placesNear(tile.middle([from[0] + dx, from[1] + dy]))[0] : firstPlace(tile);
  showSelection();
  if (!aimed) return;
  const cells = tile.covering(aimed.at).sort();
  document.getElementById(`cell-${cells[0]}`).focus({ preventScroll: true });
  announce(`${cells.join(", ")}. ${aimed.fits ? game.dataset.fits : game.dataset.misfits}`);
}

function selectNext() {
  const slots = [...game.querySelectorAll(".slot")];
  const from = slots.findIndex(({ dataset }) => dataset.tile === selected) + 1;
  const next = [...slots.slice(from), ...slots].find((slot) => !slot.matches(".laid"));
  if (!next) return;
  select(next.dataset.tile);
  next.focus();
}

function lyingOn(cell) {
  const tiles = pieces().map(({ dataset }) => new Tile(dataset.tile));
  return tiles.find((tile) => tile.at && tile.covering(tile.at).includes(cell));
}

/** A press on the sea lays the selected tile, picks one up, marks a cell, or fills an outline. */
function pressSea(event) {
  const place = selected && placeUnder(event);
  if (place) return laySelected(place);
  const point = pointOf(event);
  if (!isOverBoard(point)) return select(null);
  const cell = cellName(point.map(Math.floor));
  const lying = lyingOn(cell);
  if (lying && pencil() === "outline") return leaveOutline(lying);
  select(lying?.id ?? null);
  if (lying) announce(lying.slot.ariaLabel);
  else if (marksCells()) markCell(cell);
  else fillOutline(cell);
}

function fillOutline(cell) {
  const outlined = outlinedOn(cell);
  if (!outlined) return;
  layTile(outlined.tile, outlined.place);
  spendClick();
}

/** Take a laid tile back, and leave its outline where it lay. */
function leaveOutline(tile) {
  layOutline(tile, { at: tile.at, fits: true });
  spendClick();
  select(null);
}

/** With no name, take up the last one or put it down. */
function choosePencil(name) {
  if (name) takePencil(name);
  else togglePencil();
  if (marksCells()) select(null);
}

const middle = () => boardSize().map((size) => size / 2);

game.addEventListener("click", (event) => {
  const pencilButton = event.target.closest("button[name=pencil]");
  const button = event.target.closest("[data-action]");
  const id = event.target.closest("[data-tile]")?.dataset.tile;
  const look = event.target.closest("a[data-look]");
  if (look || button || id || pencilButton) event.preventDefault();
  if (look) {
    lookAt(look.getAttribute("href"));
  } else if (pencilButton) {
    choosePencil(pencilButton.id === "pencil" ? null : pencilButton.value);
  } else if (button) {
    if (id) select(id);
    act(button.dataset.action);
  } else if (pencil() === "outline" && event.target.closest(".piece")) {
    leaveOutline(new Tile(id));
  } else if (id && id === selected) {
    act("turn");
  } else if (id) {
    select(id);
  } else if (event.target.closest("#board")) {
    pressSea(event);
  } else {
    select(null);
  }
});

game.addEventListener("pointermove", (event) => {
  if (!selected || isDragging() || event.pointerType !== "mouse") return;
  const isOverSea = event.target.closest("#board") && !event.target.closest(".piece");
  preview(new Tile(selected), isOverSea ? placeUnder(event) : aimed);
});

/** A right click on open water needs no pencil in hand. */
function markNoShip(event) {
  const isRightClick = event.button === 2 && event.pointerType !== "touch";
  const cell = isRightClick && hasPencils() && event.target.closest("#board") && openCellAt(event);
  if (!cell) return;
  event.preventDefault();
  markCell(cell, "no_ship");
}

game.addEventListener("contextmenu", (event) => {
  const id = event.target.closest("[data-tile]")?.dataset.tile;
  if (!id && !isDragging()) return markNoShip(event);
  event.preventDefault();
  if (event.pointerType === "touch") return; // a long press on the way to a drag
  if (!isDragging()) select(id);
  act("turn");
});

/** The keys of the pencil and the trial. Says whether this was one. */
function pressToolKey(key, event) {
  const cell = event.target.role === "gridcell" && cellName(pointOf(event).map(Math.floor));
  const isErasing = cell && !selected && (key === "Delete" || key === "Backspace");
  const named = isErasing ? "eraser" : pencilOf(key);
  if (key === "o" || named === "outline") outlineByKey(cell);
  else if (named && cell) select(null), markCell(cell, named);
  else if (named) choosePencil(named);
  else if (key === "p") choosePencil(null);
  else if (key in TRIAL_KEYS) act(TRIAL_KEYS[key]);
  else return false;
  return true;
}

function outlineByKey(cell) {
  const tile = selected ? new Tile(selected) : lyingOn(cell);
  if (aimed) {
    layOutline(tile, aimed);
    if (aimed.fits) select(null);
  } else if (tile?.at) {
    leaveOutline(tile);
  } else {
    takePencil(pencil() === "outline" ? "" : "outline");
  }
}

/** Each press puts away one thing: the tile in hand, or else the pencil, or else the hint. */
function putAway() {
  const isEmptyHanded = !selected && !isDragging();
  if (isEmptyHanded && pencil()) return takePencil("");
  if (isEmptyHanded && document.getElementById("advice")) return act("dismiss");
  cancelDrag();
  select(null);
}

onKey((key, event) => {
  const isOnCell = event.target.role === "gridcell";
  if (hasPencils() && pressToolKey(key, event)) return true;
  if (key === "y" || (key === "z" && event.shiftKey)) game.dataset.edition && act("redo");
  else if (key === "z") act("undo");
  else if (key === "h") document.getElementById("hint")?.click();
  else if (key === "n") selectNext();
  else if (key === "r") act("turn");
  else if (key === "Escape") putAway();
  else if (selected && (key === "Delete" || key === "Backspace")) act("lift");
  else if (selected && key in ARROWS) nudge(ARROWS[key]);
  else if (key === "Enter" && event.target.matches(".slot.selected")) layFromTray();
  else if (!isOnCell || (key !== "Enter" && key !== " ")) return moveInGrid(key);
  else if (aimed) laySelected(aimed);
  else event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  return true;
});

function showFireSwitch() {
  const box = document.getElementById("live-fire");
  if (box) box.checked = load("live-fire") !== "off";
}

game.addEventListener("change", ({ target }) => {
  if (target.id === "live-fire") store("live-fire", target.checked ? "on" : "off");
});

let lastAdvice = null;

/** Bring a new hint into sight below the tray, but never scroll the board out of it. */
function showAdvice() {
  const advice = document.getElementById("advice");
  const isNew = advice && advice.textContent !== lastAdvice;
  lastAdvice = advice?.textContent;
  if (!isNew || isDragging()) return;
  const hidden = advice.getBoundingClientRect().bottom - innerHeight;
  const spare = game.querySelector(".sea").getBoundingClientRect().top;
  if (hidden > 0 && spare > 0) scrollBy(0, Math.min(hidden + ADVICE_GAP, spare));
}

game.addEventListener("htmx:afterSwap", showAdvice);
showAdvice();

game.addEventListener("pickup", () => select(null));
onRedraw(showSelection);
game.addEventListener("htmx:afterSwap", showFireSwitch);
showFireSwitch();
game.addEventListener("htmx:afterSwap", () => announce(document.getElementById("puzzle").dataset.moved));
