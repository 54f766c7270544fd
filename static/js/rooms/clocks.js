// Counts on from the server's word: down for `data-left`, and up for `data-since`, in seconds.

import { clockText } from "../time.js";

const TICK_MILLISECONDS = 100;
const heard = new WeakMap();

function tick(clock) {
  const { left, since, bare } = clock.dataset;
  const word = left ?? since;
  if (heard.get(clock)?.word !== word) heard.set(clock, { word, at: Date.now(), hasRung: false });
  const state = heard.get(clock);
  const passed = (Date.now() - state.at) / 1000;
  const seconds = left ? Math.max(Math.ceil(left - passed), 0) : Math.floor(Number(since) + passed);
  const shown = bare === undefined ? clockText(seconds) : String(seconds);
  if (clock.textContent !== shown) clock.textContent = shown;
  if (left && !seconds && !state.hasRung) {
    state.hasRung = true;
    clock.dispatchEvent(new Event("run-out", { bubbles: true }));
  }
}

setInterval(() => {
  for (const clock of document.querySelectorAll("[data-left], [data-since]")) tick(clock);
}, TICK_MILLISECONDS);
