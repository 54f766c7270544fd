// A new round finds a player who is watching another table, or looking back at their last match.

import { jsonOf } from "../site.js";
import { listen } from "../stream.js";

const room = document.getElementById("summons").dataset.url;
const isPlaying = () => document.querySelector("#table[data-seated][data-status=playing]");

async function goIfAwaited() {
  const answer = await fetch(`${room}room.json`).catch(() => null);
  const news = await jsonOf(answer);
  if (news?.is_awaited) location.assign(news.match);
}

// No round starts while their own match is in play, so the stream can wait until it is over.
function listenWhenFree() {
  if (isPlaying()) return;
  document.removeEventListener("htmx:afterSwap", listenWhenFree);
  listen(`${room}events?urgent`, goIfAwaited);
}

document.addEventListener("htmx:afterSwap", listenWhenFree);
listenWhenFree();
