// The keyboard's shortcuts, and the list of them that "?" opens.

const list = document.getElementById("keys");
const letters = document.getElementById("letter-keys");

/** `press` gets the key, a letter in lower case, and says whether it has used it. */
export function onKey(press) {
  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey) return;
    if (event.target.closest("input:not([type=checkbox]), select, textarea, dialog[open]")) return;
    const isLetter = event.key.length === 1 && event.key !== " ";
    if (isLetter && letters && !letters.checked) return;
    const key = isLetter ? event.key.toLowerCase() : event.key;
    if ((event.ctrlKey || event.metaKey) && key !== "z") return;
    if (press(key, event)) event.preventDefault();
  });
}

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

if (list) {
  letters.checked = localStorage.getItem("letter-keys") !== "off";
  letters.addEventListener("change", () => localStorage.setItem("letter-keys", letters.checked ? "on" : "off"));
  onKey((key) => key === "?" && (list.showModal(), true));
}
