// The page that stands in for any other when there is no network. It lists the kept boards.

import { keptBoards, nextKept, today } from "./records.js";

const PROBE_MILLISECONDS = 4000;

const page = document.getElementById("no-network");
const isStandIn = location.pathname !== page.dataset.url;
const query = new URLSearchParams(location.search);
const wanted = query.get("for") ?? location.pathname; // a form's address, or else a page's

async function boardsInCache() {
  const boards = keptBoards();
  const isThere = ({ url }) =>
    window.caches?.match(`${url}kept/`, { ignoreSearch: true, ignoreVary: true });
  const found = await Promise.all(boards.map(isThere)).catch(() => []);
  return boards.filter((_board, index) => found[index]);
}

function item({ url, title, level, isSolved, isBegun, isClosed }) {
  const row = document.getElementById("kept-board").content.cloneNode(true);
  const link = row.querySelector("a");
  link.querySelector("b").textContent = title;
  link.querySelector(".muted").textContent = level;
  if (!isClosed) link.href = url;
  const state = (isClosed && "closed") || (isSolved && "solved") || (isBegun && "begun");
  for (const tag of row.querySelectorAll(".tag")) tag.hidden = tag.dataset.state !== state;
  return row;
}

const rank = ({ day, isBegun }) => (day ? 0 : isBegun ? 1 : 2);

function show(boards) {
  const left = `/puzzles/${query.get("after")}/`;
  const open = boards.filter(
    ({ url, isSolved, isClosed }) => !isSolved && !isClosed && url !== left,
  );
  const begun = open.find(({ isBegun, day }) => isBegun && !day);
  const next = begun ?? open.find(({ url }) => url === nextKept()?.url) ?? open[0];
  const daily = boards.find(({ day }) => day === today());
  const shortcuts = {
    "/puzzles/suggested/": next,
    "/puzzles/next/": next,
    "/puzzles/daily/": daily,
  };
  if (isStandIn && shortcuts[wanted]) return location.replace(shortcuts[wanted].url);

  const reasons = [...page.querySelectorAll("[data-for]")];
  const reason = reasons.find(({ dataset }) => wanted.match(dataset.for));
  reason.hidden = false;
  document.getElementById("play").hidden = !next;
  document.getElementById("play").href = next?.url;
  document.getElementById("kept").hidden = !boards.length;
  document.getElementById("none-kept").hidden = boards.length > 0 || reason !== reasons.at(-1);
  page
    .querySelector("ul")
    .append(...boards.sort((one, other) => rank(one) - rank(other)).map(item));
}

async function goOnIfBack() {
  const signal = AbortSignal.timeout(PROBE_MILLISECONDS);
  const answer = await fetch("/healthz", { signal }).catch(() => null);
  if (answer?.ok && answer.headers.has("Crossfire-Build")) {
    if (isStandIn) location.reload();
    else location.replace("/");
  }
}

show(await boardsInCache());
if (isStandIn || query.has("for"))
  setInterval(() => document.hidden || goOnIfBack(), PROBE_MILLISECONDS);
