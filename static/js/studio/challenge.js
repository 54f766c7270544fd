// The challenge editor is the players' board, on which a click turns a tile or changes a clue.

import "../puzzle/main.js";
import "./saving.js";
import { send, turn } from "../puzzle/moves.js";
import { Tile } from "../puzzle/tiles.js";

const editor = document.getElementById("puzzle");

function press(event) {
  const { target } = event;
  const button = target.closest("[data-send]");
  const piece = target.closest(".piece");
  const isChoosing = editor.querySelector(".slot.selected:not(.laid)");
  if (button) send(button.dataset.send, { value: button.value });
  else if (piece) turn(new Tile(piece.dataset.tile));
  else if (target.dataset.cell && !isChoosing) send("clue", { at: target.dataset.cell });
  else return;
  event.stopPropagation();
}

editor.addEventListener("click", press);
editor.addEventListener("keydown", (event) => {
  if (!event.target.dataset.cell || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  press(event);
});
