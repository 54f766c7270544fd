// Strokes of a brush on the tile set's grid.

import { enqueue, game } from "../queue.js";
import { open } from "./saving.js";

let stroke = null;

function redraw(values = {}) {
  enqueue({ verb: "POST", url: game.dataset.url, values, target: "#canvas" });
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
  const brush = game.querySelector("[name=brush]:checked").value;
  if (stroke) redraw({ stroke: [...stroke].join(" "), using: brush });
  stroke = null;
});

game.closest("form").addEventListener("change", ({ target }) => {
  if (target.name === "width" || target.name === "height") redraw();
});

open();
