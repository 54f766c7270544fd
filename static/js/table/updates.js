// Keeps the table up to date. An event only says that something changed; the page then fetches
// its own view.

import { enqueue, game, queue } from "../queue.js";
import { currentToken } from "../site.js";
import { listen } from "../stream.js";

const HERE_MILLISECONDS = 10_000;
const HIDDEN_SECONDS = 90; // a hidden tab's timers may run only once a minute
const RELOAD_SECONDS = 5; // a page that closes may be about to load again

export const table = () => document.getElementById("table");

let latest = 0;

/** What the player has chosen so far stays chosen. */
function refresh() {
  enqueue({ verb: "GET", url: game.dataset.url, values: { draft: table().dataset.draft }, target: "#table" });
}

function catchUp() {
  if (queue.length || latest <= Number(table().dataset.version)) return;
  latest = 0; // this request answers for it, and is tried until it succeeds
  refresh();
}

function signOfLife() {
  const body = new FormData();
  body.set("csrfmiddlewaretoken", currentToken());
  return body;
}

/** Tell the server that this player is here, and learn whether the other still is. */
async function sayHere() {
  const { presence, seated } = table().dataset;
  if (!seated) return;
  const body = signOfLife();
  if (document.hidden) body.set("seconds", HIDDEN_SECONDS);
  const signal = AbortSignal.timeout(HERE_MILLISECONDS);
  const answer = await fetch(`${game.dataset.url}here/`, { method: "POST", body, signal }).catch(lost);
  if (answer?.status === 403 && !queue.length) refresh(); // they have signed out in another tab
  if (!answer?.ok) return;
  const { opponent, version } = await answer.json();
  latest = Math.max(latest, version); // so a hidden tab, which has no stream, still gets its turn
  if (opponent !== presence && !queue.length) refresh();
  else catchUp();
}

game.addEventListener("settled", () => setTimeout(catchUp));
const lost = listen(`${game.dataset.url}events`, (version) => {
  latest = version;
  catchUp();
});

// When one tab of a table closes, the others speak up, once its last word has had time to arrive.
const otherTabs = new BroadcastChannel(game.dataset.url);
otherTabs.addEventListener("message", () => setTimeout(sayHere, 1000));
window.addEventListener("pagehide", () => {
  if (!table().dataset.seated) return;
  const body = signOfLife();
  body.set("leaving", "yes");
  body.set("seconds", RELOAD_SECONDS);
  navigator.sendBeacon(`${game.dataset.url}here/`, body);
  otherTabs.postMessage("closed");
});
// Closing hides a page too, and then this must not come after its last word.
document.addEventListener("visibilitychange", () => setTimeout(sayHere, 1000));
setInterval(sayHere, HERE_MILLISECONDS);
sayHere();
