// Keeps a tile set's earlier drawings, for Undo.

import { game } from "../queue.js";
import { form } from "./form.js";

const FIELDS = ["drawing", "width", "height"];

const current = () => Object.fromEntries(FIELDS.map((name) => [name, form.elements[name].value]));

const earlier = [];
let shown = current();

function restore(state) {
  for (const name of FIELDS) form.elements[name].value = state[name];
  shown = state;
}

/** Put the last state back in the form, and say whether there was one. */
export function stepBack() {
  if (!earlier.length) return false;
  restore(earlier.pop());
  return true;
}

game.addEventListener("htmx:afterSwap", () => {
  if (JSON.stringify(current()) !== JSON.stringify(shown)) earlier.push(shown);
  shown = current();
  document.getElementById("undo").disabled = !earlier.length;
});
