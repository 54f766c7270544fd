// Counts on from the server's word: down for `data-left`, and up for `data-since`, in seconds.

const TICK_MILLISECONDS = 100;
const heard = new WeakMap();

function text(seconds, isBare) {
  if (isBare) return String(seconds);
  const hours = Math.floor(seconds / 3600);
  const rest = new Date(1000 * seconds).toISOString().slice(14, 19);
  return hours ? `${hours}:${rest}` : rest.replace(/^0/, "");
}

function tick(clock) {
  const { left, since, bare } = clock.dataset;
  const word = left ?? since;
  if (heard.get(clock)?.word !== word) heard.set(clock, { word, at: Date.now(), hasRung: false });
  const state = heard.get(clock);
  const passed = (Date.now() - state.at) / 1000;
  const seconds = left ? Math.max(Math.ceil(left - passed), 0) : Math.floor(Number(since) + passed);
  const shown = text(seconds, bare !== undefined);
  if (clock.textContent !== shown) clock.textContent = shown;
  if (left && !seconds && !state.hasRung) {
    state.hasRung = true;
    clock.dispatchEvent(new Event("run-out", { bubbles: true }));
  }
}

setInterval(() => {
  for (const clock of document.querySelectorAll("[data-left], [data-since]")) tick(clock);
}, TICK_MILLISECONDS);
