// Strokes of a brush on the tile set's grid.

import { moveInGrid } from "../grid.js";
import { enqueue, game } from "../queue.js";
import { stepBack } from "./drawing.js";
import { open } from "./saving.js";

let stroke = null;

const request = (values = {}) => ({ verb: "POST", url: game.dataset.url, values, target: "#canvas" });
const redraw = (values) => enqueue(request(values));

function paint(cells) {
  redraw({ stroke: cells.join(" "), using: game.querySelector("[name=brush]:checked").value });
}

function reach({ clientX, clientY }) {
  const cell = document.elementFromPoint(clientX, clientY);
  if (!cell?.dataset.cell) return;
  stroke.add(cell.dataset.cell);
  cell.classList.add("stroked");
}

game.addEventListener("pointerdown", (event) => {
  if (!event.target.dataset.cell || event.button) return;
  event.preventDefault();
  stroke = new Set();
  reach(event);
});

document.addEventListener("pointermove", (event) => stroke && reach(event));

document.addEventListener("pointerup", () => {
  if (stroke) paint([...stroke]);
  stroke = null;
});

document.addEventListener("pointercancel", () => {
  for (const cell of game.querySelectorAll(".stroked")) cell.classList.remove("stroked");
  stroke = null;
});

// Space uses the brush on one cell, and Shift with an arrow drags it to the next.
game.addEventListener("keydown", (event) => {
  const from = event.target.dataset.cell;
  if (!from) return;
  if (event.key === " " || event.key === "Enter") paint([from]);
  else if (!moveInGrid(event.key)) return;
  else if (event.shiftKey) paint([from, document.activeElement.dataset.cell]);
  event.preventDefault();
});

game.closest("form").addEventListener("change", ({ target }) => {
  if (target.name === "width" || target.name === "height") redraw();
});

document.getElementById("undo").addEventListener("click", () => {
  enqueue(() => (stepBack() ? request() : null));
});

open(() => redraw());
