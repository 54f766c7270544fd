// Requests go to the server one at a time, in order. One that fails waits to be tried again.

import { hideTrouble, isPartial, showTrouble } from "./site.js";

export const game = document.getElementById("game");
export const queue = [];
let sending = false;

/** A request has a `verb`, a `url`, `values`, and the `target` that its answer redraws. */
export function enqueue(request) {
  queue.push(request);
  game.classList.add("unsettled");
  sendNext();
}

function sendNext() {
  if (sending || !queue.length) return;
  sending = true;
  const { verb, url, values, target } = queue[0];
  htmx.ajax(verb, url, { source: game, target, swap: "morph", values }).catch(() => {});
}

game.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  sending = false;
  if (!isPartial(xhr)) {
    showTrouble(xhr, sendNext);
    return;
  }
  hideTrouble();
  queue.shift();
  game.classList.toggle("unsettled", queue.length > 0);
  if (!queue.length) game.dispatchEvent(new Event("settled"));
  setTimeout(sendNext); // once htmx has let go of this request
});

window.addEventListener("beforeunload", (event) => queue.length > 1 && event.preventDefault());
