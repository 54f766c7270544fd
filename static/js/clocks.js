// Counts the running clock down between answers. The server alone says when a flag falls.

import { clockText } from "./time.js";

let drawnAt = performance.now();

function tick() {
  const clock = document.querySelector(".clock.running[data-seconds]");
  if (!clock) return;
  const left = clock.dataset.seconds - (performance.now() - drawnAt) / 1000;
  clock.textContent = (left < 20 ? "! " : "") + clockText(Math.max(Math.ceil(left), 0));
  clock.classList.toggle("low", left < 20);
}

document.addEventListener("htmx:afterSwap", () => (drawnAt = performance.now()));
setInterval(tick, 250);
