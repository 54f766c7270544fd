// Telling the player what has happened: in the tab's title, by a chime, and to a screen reader.

import { game } from "../queue.js";
import { announce } from "../site.js";
import { playSound } from "../sound.js";
import { table } from "./updates.js";

const plainTitle = document.title.replace(`${table().dataset.news} · `, "");
const sayings = () => [...game.querySelectorAll("[data-say]")].map(({ textContent }) => textContent.trim());
let said = sayings();
let shown = { ...table().dataset };

function showTitle() {
  const { news } = table().dataset;
  document.title = news ? `${news} · ${plainTitle}` : plainTitle;
}

/** Opening the new table starts the player's clock, so a hidden tab waits. */
function goOnceSeen(url) {
  if (document.hidden) document.addEventListener("visibilitychange", () => goOnceSeen(url), { once: true });
  else location.assign(url);
}

game.addEventListener("htmx:afterSwap", () => {
  const { status, rematch, news, number } = table().dataset;
  showTitle();
  for (const line of [...game.querySelectorAll("[data-line]")].reverse()) {
    if (Number(line.dataset.line) > Number(shown.number)) announce(line.textContent.replace(/^\S+ /, ""));
  }
  if (news && news !== shown.news) playSound("turn");
  if (status !== shown.status) announce(game.querySelector("#result, #prompt p")?.textContent);
  const fresh = sayings().filter((text) => !said.includes(text));
  for (const text of fresh) announce(text);
  said = sayings();
  if (rematch && !shown.rematch) goOnceSeen(rematch);
  shown = { status, rematch, news, number };
});

showTitle();
// A remark that was made before this page loaded is not news.
for (const animation of game.querySelector(".bubble")?.getAnimations() ?? []) animation.finish();
