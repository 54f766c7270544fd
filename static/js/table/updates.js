// Keeps the table up to date. An event only says that something changed; the page then fetches
// its own view.

import { enqueue, game, queue } from "../queue.js";
import { credentials, jsonOf } from "../site.js";
import { listen } from "../stream.js";

const HERE_MILLISECONDS = 10_000;
const HIDDEN_SECONDS = 90; // a hidden tab's timers may run only once a minute
const RELOAD_SECONDS = 5; // a page that closes may be about to load again

export const table = () => document.getElementById("table");

let latest = 0;
let wasSeated = false;

/** What the player has chosen so far stays chosen. */
function refresh() {
  enqueue(() => ({ verb: "GET", url: game.dataset.url, values: { draft: table().dataset.draft }, target: "#table" }));
}

function catchUp() {
  if (queue.length || latest <= Number(table().dataset.version)) return;
  latest = 0; // this request answers for it, and is tried until it succeeds
  refresh();
}

function formOf(values) {
  return new URLSearchParams({ ...values, ...credentials() });
}

function post(url, values, options) {
  const headers = { Accept: "application/json" };
  return fetch(url, { method: "POST", body: formOf(values), headers, redirect: "manual", ...options });
}

/** Send it beside the queue. If it is refused or fails, the queue sends it again, and shows why. */
export async function sendAside(request) {
  const answer = await post(request.url, request.values).catch(() => null);
  if (answer?.type === "opaqueredirect") refresh();
  else enqueue(request);
}

/** Tell the server that this player is here, and learn whether the other still is. */
async function sayHere() {
  const { presence, seated } = table().dataset;
  wasSeated ||= Boolean(seated); // one who signs out in another tab may sign in again
  if (!wasSeated) return;
  const values = document.hidden ? { hidden: "yes", seconds: HIDDEN_SECONDS } : {};
  const signal = AbortSignal.timeout(HERE_MILLISECONDS);
  const answer = await post(`${game.dataset.url}here/`, values, { signal }).catch(lost);
  if ([403, 404].includes(answer?.status) && seated && !queue.length) refresh();
  const news = await jsonOf(answer);
  if (!news) return;
  const { opponent, version } = news;
  latest = Math.max(latest, version); // so a hidden tab, which has no stream, still gets its turn
  if (opponent !== presence && !queue.length) refresh();
  else catchUp();
}

game.addEventListener("settled", () => setTimeout(catchUp));

// A sign-in in another window moves the seat, and says so, before the browser has its new cookie.
game.addEventListener("settled", () => {
  if (wasSeated && !table().dataset.seated) setTimeout(sayHere, 1000);
});

// A match that began while another of the player's tabs spoke for them holds their clock.
game.addEventListener("settled", () => {
  if (!document.hidden && document.querySelector("[data-awaited]")) setTimeout(sayHere, 1000);
});

function hear(version) {
  latest = version;
  catchUp();
}

// Nobody else changes a table for one, such as a tactic's, so it has no stream.
const lost = "solo" in game.dataset ? null : listen(`${game.dataset.url}events`, hear);

// When one tab of a table closes, the others speak up, once its last word has had time to arrive.
const otherTabs = new BroadcastChannel(game.dataset.url);
otherTabs.addEventListener("message", () => setTimeout(sayHere, 1000));
window.addEventListener("pagehide", () => {
  if (!table().dataset.seated) return;
  navigator.sendBeacon(`${game.dataset.url}here/`, formOf({ leaving: "yes", seconds: RELOAD_SECONDS }));
  otherTabs.postMessage("closed");
});
// Closing hides a page too, and then this must not come after its last word.
document.addEventListener("visibilitychange", () => setTimeout(sayHere, 1000));
setInterval(sayHere, HERE_MILLISECONDS);
sayHere();
