// Steps through a replay. `wanted` runs ahead of the page, so quick presses all count.

import "./table/motion.js";
import { moveInGrid } from "./grid.js";
import { onKey } from "./keys.js";

const game = document.getElementById("game");
const shown = () => document.getElementById("replay").dataset;
const last = Number(shown().last);
const JUMPS = { back: -1, on: 1, first: -last, last };
const KEYS = { ArrowLeft: "back", ArrowRight: "on", Home: "first", End: "last" };

let wanted = Number(shown().at);

function go(step, isBetter = false) {
  wanted = Math.min(Math.max(step, 0), last);
  history.replaceState(null, "", `?at=${wanted}${isBetter ? "&better" : ""}`);
  htmx.ajax("GET", location.href, { source: game, target: "#replay", swap: "morph" })?.catch(() => {});
}

game.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-to]");
  const graph = event.target.closest(".graph");
  if (link) {
    event.preventDefault();
    go(link.id in JUMPS ? wanted + JUMPS[link.id] : Number(link.dataset.to), "better" in link.dataset);
    // On a phone the notes lie far below the board.
    if (link.closest("#review")) game.scrollIntoView();
  } else if (graph) {
    const { left, width } = graph.querySelector(".level").getBoundingClientRect();
    go(Math.round(((event.clientX - left) / width) * last));
  }
});

onKey((key) => {
  if (moveInGrid(key)) return true;
  if (key in KEYS) go(wanted + JUMPS[KEYS[key]]);
  return key in KEYS;
});
