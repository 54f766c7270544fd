// Keeps the table up to date. An event only says that something changed; the page then fetches
// its own view.

import { enqueue, game, queue } from "../queue.js";
import { listen } from "../stream.js";

const HERE_MILLISECONDS = 10_000;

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

/** Tell the server that this player is here, and learn whether the other still is. */
async function sayHere() {
  const { presence, seated, status } = table().dataset;
  if (!seated || status === "over") return;
  const body = new FormData(document.getElementById("send"));
  const signal = AbortSignal.timeout(HERE_MILLISECONDS);
  const answer = await fetch(`${game.dataset.url}here/`, { method: "POST", body, signal }).catch(lost);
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
window.addEventListener("pagehide", () => {
  if (!table().dataset.seated) return;
  const body = new FormData(document.getElementById("send"));
  body.set("leaving", "yes");
  navigator.sendBeacon(`${game.dataset.url}here/`, body);
});
setInterval(sayHere, HERE_MILLISECONDS);
sayHere();
