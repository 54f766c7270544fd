// The keyboard's shortcuts, and the list of them that "?" opens.

import { load, store } from "./storage.js";

const list = document.getElementById("keys");
const letters = document.getElementById("letter-keys");

/** The key's name, a letter in lower case. Digits and non-Latin letters go by their place. */
function keyOf(event) {
  const digit = event.code.match(/^Digit(\d)$/)?.[1];
  if (digit && !event.shiftKey) return digit; // on AZERTY, that row gives digits only with Shift
  const letter = event.code.match(/^Key([A-Z])$/)?.[1];
  const isOtherScript = /^\p{Letter}$/u.test(event.key) && !/\p{Script=Latin}/u.test(event.key);
  const key = letter && isOtherScript ? letter : event.key;
  return key.length === 1 ? key.toLowerCase() : key;
}

/** `press` gets the key, and says whether it has used it. Only a held arrow comes again. */
export function onKey(press) {
  let isUsed = false;
  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey) return;
    if (event.target.closest("input:not([type=checkbox]), select, textarea, dialog[open]")) return;
    const key = keyOf(event);
    const isLetter = key.length === 1 && key !== " ";
    if (isLetter && letters && !letters.checked) return;
    if ((event.ctrlKey || event.metaKey) && key !== "z" && key !== "y") return;
    if (!event.repeat || key in ARROWS) isUsed = press(key, event);
    if (isUsed) event.preventDefault();
  });
}

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

if (list) {
  letters.checked = load("letter-keys") !== "off";
  letters.addEventListener("change", () => store("letter-keys", letters.checked ? "on" : "off"));
  onKey((key) => key === "?" && (list.showModal(), true));
}
