// A board is one stop for Tab, and the arrow keys move about inside it.

import { ARROWS } from "./keys.js";

const stopOf = (cell) => cell.querySelector("button") ?? cell;
const rowsOf = (grid) =>
  [...grid.querySelectorAll("[role=row]")].map((row) => [...row.querySelectorAll("[role=gridcell]")].map(stopOf));

let current = null;

function leaveOneStop() {
  const grid = document.querySelector("[role=grid]");
  if (!grid) return;
  const stops = rowsOf(grid).flat();
  const chosen = stops.find(({ id }) => id === current) ?? grid.querySelector("[data-start]") ?? stops[0];
  for (const stop of stops) stop.tabIndex = stop === chosen ? 0 : -1;
}

/** Move the focus within its grid, and say whether this key does that. */
export function moveInGrid(key) {
  const grid = document.activeElement.closest("[role=grid]");
  if (!grid || !(key in ARROWS || key === "Home" || key === "End")) return false;
  const rows = rowsOf(grid);
  const y = rows.findIndex((row) => row.includes(document.activeElement));
  const x = rows[y].indexOf(document.activeElement);
  const [dx, dy] = ARROWS[key] ?? [key === "Home" ? -x : rows[y].length - 1 - x, 0];
  rows[y + dy]?.[x + dx]?.focus();
  return true;
}

document.addEventListener("focusin", ({ target }) => {
  if (!target.closest("[role=grid]")) return;
  current = target.id;
  leaveOneStop();
});
document.addEventListener("htmx:afterSwap", leaveOneStop);
leaveOneStop();
