// Keeps a tile set's drawing: its earlier states for Undo, and its latest for a return to the page.

import { game } from "../queue.js";
import { form } from "./form.js";

const FIELDS = ["drawing", "width", "height"];

const current = () => Object.fromEntries(FIELDS.map((name) => [name, form.elements[name].value]));

// A phone leaves a page without asking. The key is the page as it opened, so a saved set is safe.
const key = `${location.href} ${current().drawing}`;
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

/** Put back what was left unsaved on this page, and say whether there was anything. */
export function resume() {
  const left = "resumes" in game.dataset && JSON.parse(sessionStorage.getItem(key));
  if (!left) return false;
  earlier.push(shown);
  restore(left);
  return true;
}

game.addEventListener("htmx:afterSwap", () => {
  if (JSON.stringify(current()) !== JSON.stringify(shown)) earlier.push(shown);
  shown = current();
  document.getElementById("undo").disabled = !earlier.length;
  sessionStorage.setItem(key, JSON.stringify(shown));
});

form.addEventListener("submit", () => sessionStorage.removeItem(key));
