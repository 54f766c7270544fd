// The challenge editor is the players' board, on which a click turns a tile or changes a clue.

import { pointOf } from "../puzzle/main.js";
import { send, turn } from "../puzzle/moves.js";
import { Tile, cellName, isOverBoard } from "../puzzle/tiles.js";
import { form } from "./form.js";
import "./moves.js";
import { keepAsTyped, open } from "./saving.js";

const editor = document.getElementById("puzzle");

editor.addEventListener("click", (event) => {
  const { target } = event;
  const button = target.closest("[data-send]");
  const piece = target.closest(".piece");
  const givesClues = !editor.matches(".backwards") && !editor.querySelector(".slot.selected");
  const point = givesClues && target.closest("#board") && pointOf(event);
  if (button) send(button.dataset.send, { value: button.value, seen_board: form.elements.board.value });
  else if (piece) turn(new Tile(piece.dataset.tile));
  else if (point && isOverBoard(point)) send("clue", { at: cellName(point.map(Math.floor)) });
  else return;
  event.stopPropagation();
});

keepAsTyped("#wanted");
open((draft) => send("way", { value: draft.has("backwards") ? "backwards" : "forwards" }));
