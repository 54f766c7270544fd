// The pencil: which one is in hand, and marking cells by a press, a stroke or a key.

import { announce } from "../site.js";
import { game, onRedraw, send } from "./moves.js";
import { notesAfter } from "./notes.js";
import { cellName, coveredCells, isOverBoard, onBoard, parseCell, SVG, UNIT } from "./tiles.js";

let lastPencil = "navy";
let stroke = null;
let hasStroked = false;

export const hasPencils = () => Boolean(document.querySelector("#pencil:not([hidden])"));
export const pencil = () => (hasPencils() && game.dataset.pencil) || "";
export const marksCells = () => Boolean(pencil()) && pencil() !== "outline";

const buttons = () => [...game.querySelectorAll(".pencils button")];

/** The pencil that this key stands for, if any. */
export const pencilOf = (key) => buttons().find(({ dataset }) => dataset.key === key)?.value;

/** Take up a pencil, or with "" put it down. */
export function takePencil(name) {
  if (name) {
    lastPencil = name;
    game.dataset.pencil = name;
    announce(buttons().find(({ value }) => value === name).title);
  } else {
    if (document.activeElement.closest(".pencils")) document.getElementById("pencil").focus();
    delete game.dataset.pencil;
  }
  showPencil();
}

export function togglePencil() {
  takePencil(pencil() ? "" : lastPencil);
  if (pencil()) document.querySelector(".pencils").scrollIntoView({ block: "nearest" });
}

function showPencil() {
  if (!hasPencils()) delete game.dataset.pencil;
  document.getElementById("pencil")?.setAttribute("aria-expanded", Boolean(pencil()));
  for (const button of buttons()) button.setAttribute("aria-pressed", button.value === pencil());
}

const layer = () => document.getElementById("marks");
const glyphOn = (cell) => layer().querySelector(`[data-cell="${cell}"]`);

/** What is marked on a cell, as its content and its heading. */
const notesOn = (cell) => glyphOn(cell)?.getAttribute("href").split("#")[1].split("-") ?? [];

function drawNote(cell, note, isOn) {
  const name = notesAfter(notesOn(cell), note, isOn).filter(Boolean).join("-");
  glyphOn(cell)?.remove();
  if (!name) return;
  const [x, y] = parseCell(cell).map((value) => (value + 0.5) * UNIT);
  const glyph = layer().appendChild(document.createElementNS(SVG, "use"));
  const href = `${layer().dataset.art}#${name}`;
  const attributes = { class: "glyph", href, x, y, "data-cell": cell };
  for (const [key, value] of Object.entries(attributes)) glyph.setAttribute(key, value);
}

/** A note goes on, unless the first cell has it already: then it comes off. */
const startOn = (cell, note) => ({
  cells: [cell],
  note,
  isOn: note !== "eraser" && !notesOn(cell).includes(note),
});

function drawStroke({ cells, note, isOn }) {
  for (const cell of cells) drawNote(cell, note, isOn);
}

function sendStroke({ cells, note, isOn }) {
  send(isOn ? "mark" : "unmark", { at: cells.join(" "), mark: note === "eraser" ? "" : note });
}

/** On a covered cell, the server says why not. */
export function markCell(cell, note = pencil()) {
  if (coveredCells().has(cell)) send("unmark", { at: cell });
  else sendStroke(startOn(cell, note));
}

export function openCellAt({ clientX, clientY }) {
  const point = onBoard(clientX, clientY);
  const cell = isOverBoard(point) && cellName(point.map(Math.floor));
  return cell && !coveredCells().has(cell) ? cell : null;
}

// A press that stays on one cell is a tap, which main.js handles.
game.addEventListener("pointerdown", (event) => {
  hasStroked = false;
  const isFree = marksCells() && !game.querySelector(".slot.selected");
  const cell = isFree && event.button === 0 && event.target.closest("#board") && openCellAt(event);
  if (cell && !stroke) stroke = { ...startOn(cell, pencil()), pointer: event.pointerId };
});

document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== stroke?.pointer) return;
  const cell = openCellAt(event);
  if (!cell || stroke.cells.includes(cell)) return;
  stroke.cells.push(cell);
  drawStroke(stroke);
});

function endStroke(event) {
  if (event.pointerId !== stroke?.pointer) return;
  const ended = stroke;
  stroke = null;
  hasStroked = ended.cells.length > 1;
  if (hasStroked) sendStroke(ended);
}

document.addEventListener("pointerup", endStroke);
document.addEventListener("pointercancel", endStroke);

// The click that ends a stroke is not a tap.
game.addEventListener(
  "click",
  (event) => hasStroked && event.detail && event.stopPropagation(),
  true,
);

onRedraw(() => {
  showPencil();
  if (stroke?.cells.length > 1) drawStroke(stroke);
});
showPencil();
