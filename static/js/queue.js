// Requests go to the server one at a time, in order. One that fails waits to be tried again.

import { hideTrouble, isPartial, showTrouble } from "./site.js";

const RETRY_MILLISECONDS = 2000;

export const game = document.getElementById("game");
export const queue = [];
let sending = false;
let isLeaving = false;

game.dataset.queued = "";

/**
 * A request has a `verb`, a `url`, `values`, and the `target` that its answer redraws. It may be a
 * function that gives one, or none, when its turn comes.
 */
export function enqueue(request) {
  queue.push(request);
  game.classList.add("unsettled");
  sendNext();
}

function sendNext() {
  if (sending || !queue.length) return;
  if (typeof queue[0] === "function") queue[0] = queue[0]();
  if (!queue[0]) return finish();
  sending = true;
  const { verb, url, values, target } = queue[0];
  htmx.ajax(verb, url, { source: game, target, swap: "morph", values }).catch(() => {});
}

function finish() {
  queue.shift();
  game.classList.toggle("unsettled", queue.length > 0);
  if (!queue.length) game.dispatchEvent(new Event("settled"));
  sending = true;
  setTimeout(() => {
    sending = false; // htmx has let go of the last request by now
    sendNext();
  });
}

game.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  isLeaving = Boolean(xhr.getResponseHeader("HX-Redirect"));
});

game.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (isLeaving) return;
  if (isPartial(xhr)) {
    hideTrouble();
    return finish();
  }
  sending = false;
  showTrouble(xhr, sendNext);
  const failed = queue[0];
  if (failed.verb === "GET") setTimeout(() => queue[0] === failed && sendNext(), RETRY_MILLISECONDS);
});

window.addEventListener("beforeunload", (event) => {
  const unsent = sending ? queue.slice(1) : queue;
  if (!isLeaving && unsent.some(({ verb }) => verb === "POST")) event.preventDefault();
});
