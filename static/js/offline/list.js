// The page that stands in for any other when there is no network. It lists the kept boards.

import { keptBoards, nextKept, today } from "./records.js";

const PROBE_MILLISECONDS = 4000;

const page = document.getElementById("no-network");
const isStandIn = location.pathname !== page.dataset.url;
const wanted = new URLSearchParams(location.search).get("for") ?? location.pathname;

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

function show(boards) {
  const open = boards.filter(({ isSolved, isClosed }) => !isSolved && !isClosed);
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
  reasons.find(({ dataset }) => wanted.match(dataset.for)).hidden = false;
  document.getElementById("play").hidden = !next;
  document.getElementById("play").href = next?.url;
  document.getElementById("kept").hidden = !boards.length;
  document.getElementById("none-kept").hidden = boards.length > 0;
  page.querySelector("ul").append(...boards.map(item));
}

async function goOnIfBack() {
  const signal = AbortSignal.timeout(PROBE_MILLISECONDS);
  const answer = await fetch("/healthz", { signal }).catch(() => null);
  if (answer?.ok && answer.headers.has("Crossfire-Build")) location.reload();
}

show(await boardsInCache());
if (isStandIn) setInterval(() => document.hidden || goOnIfBack(), PROBE_MILLISECONDS);
