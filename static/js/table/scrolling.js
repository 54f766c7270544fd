// Keeps what matters in view on a small screen: the board, the hand, and the battle when it comes.

import "../focus.js"; // it may scroll after a swap, so it must go first
import { byId } from "./places.js";

const notices = () => [...document.querySelectorAll("#play .notice")].map((one) => one.textContent);

/** Show the whole table. If it would not fit, the masthead makes way for it. */
export function showTable() {
  const top = byId("table").getBoundingClientRect().top + scrollY;
  // On a phone that lies on its side, the board reaches lower than the hand.
  const parts = ["hand", "sky"].map((id) => byId(id)?.getBoundingClientRect().bottom ?? 0);
  const bottom = Math.max(...parts) + scrollY;
  scrollTo({ top: Math.min(top, Math.max(bottom - innerHeight + 2, 0)) });
}

let status = byId("table").dataset.status;
let known = notices();

document.addEventListener("htmx:afterSwap", () => {
  const isNews = notices().some((text) => !known.includes(text));
  if (isNews || status !== byId("table").dataset.status) showTable();
  status = byId("table").dataset.status;
  known = notices();
});

if (!scrollY) showTable();
