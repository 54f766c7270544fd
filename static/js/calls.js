// On every page of a player. It keeps their open seat open, and calls them when someone takes it.
// The page may have been kept for a long time, or have no network: it then says nothing.

import { announce, credentials } from "./site.js";

const STALE_MILLISECONDS = 10_000;
const TIMEOUT_MILLISECONDS = 10_000;

const badge = document.getElementById("turns");
const bar = document.getElementById("call");
const { url, at } = badge.dataset;
let timer = null;
let askedAt = Date.now();
let plainTitle = null;

async function fetchNews() {
  if (!navigator.onLine) return null;
  const values = { at, ...credentials(), ...(document.hidden && { hidden: "yes" }) };
  const answer = await fetch(url, {
    method: "POST",
    body: new URLSearchParams(values),
    headers: { Accept: "application/json" }, // so that a refusal leaves no message behind
    signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS),
  });
  return answer.ok ? new DOMParser().parseFromString(await answer.text(), "text/html") : null;
}

/** Say whether it changed. What is the same is left alone, since it may have the focus. */
function redraw(part, html) {
  if (part.innerHTML.trim() === html.trim()) return false;
  part.innerHTML = html;
  return true;
}

function call() {
  const link = bar.querySelector("a");
  bar.hidden = !link;
  if (plainTitle !== null) document.title = plainTitle;
  plainTitle = link ? document.title : null;
  if (!link) return;
  const text = bar.querySelector("b").textContent;
  document.title = `${text} · ${plainTitle}`;
  announce(text);
  import("./sound.js").then(({ playSound }) => playSound("turn")).catch(() => {});
  // Nothing is lost by leaving a page on which one only waits.
  const isOnlyWaiting = document.querySelector("[data-only-waiting]") && !document.hidden;
  if (isOnlyWaiting && "new" in link.dataset) location.assign(link.href);
}

function show(news) {
  const [newBadge, newBar] = [badge, bar].map(({ id }) => news?.getElementById(id));
  redraw(badge, newBadge?.innerHTML ?? "");
  if (redraw(bar, newBar?.innerHTML ?? "")) call();
  if (newBadge) badge.dataset.seconds = newBadge.dataset.seconds;
}

async function ask() {
  askedAt = Date.now();
  show(await fetchNews().catch(() => null));
  askLater();
}

function askLater() {
  clearTimeout(timer);
  const seconds = Number(badge.dataset.seconds);
  if (seconds) timer = setTimeout(ask, 1000 * seconds);
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden && Date.now() - askedAt > STALE_MILLISECONDS) ask();
});
window.addEventListener("online", ask);

const isFromHistory = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
const hasNews = Number(badge.dataset.seconds) || badge.querySelector("a");
if (hasNews || isFromHistory) ask();
