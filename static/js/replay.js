// Steps through a replay. The frames around the one in view are fetched ahead, so a step shows at once.

import "./table/discard.js";
import "./table/flourish.js";
import "./table/motion.js";
import { moveInGrid } from "./grid.js";
import { onKey } from "./keys.js";
import { hideTrouble, jsonOf, showTrouble } from "./site.js";

const REVIEW_MILLISECONDS = 2000;
const MAX_ANIMATED_STEPS = 3;

const game = document.getElementById("game");
const shown = () => document.getElementById("replay").dataset;
const last = Number(shown().last);
const runLength = Number(game.dataset.framesAtOnce);
const JUMPS = { back: -1, on: 1, first: -last, last };
const KEYS = { ArrowLeft: "back", ArrowRight: "on", Home: "first", End: "last" };

const runs = new Map(); // by their first step, each a promise of its frames
let wanted = { at: Number(shown().at), scene: shown().scene };

const isReviewing = () => Boolean(document.getElementById("reviewing"));

const nameOf = ({ at, scene }) => (scene ? `${at}&${scene}` : `${at}`);

async function fetchRun(first) {
  const answer = await fetch(`?at=${first}&frames`).catch(() => ({ status: 0 }));
  const body = await jsonOf(answer);
  if (body) return body;
  runs.delete(first);
  return { status: answer.status };
}

function runOf(step) {
  const within = Math.min(Math.max(step, 0), last);
  const first = within - (within % runLength);
  if (!runs.has(first)) runs.set(first, fetchRun(first));
  return runs.get(first);
}

async function fetchAround(step) {
  for (const away of [0, 1, -1, 2]) await runOf(step + away * runLength);
  await runOf(last);
  await runOf(0);
}

async function show() {
  const asked = wanted;
  const { frames, status } = await runOf(asked.at);
  if (asked !== wanted) return;
  if (!frames) return showTrouble({ status, getResponseHeader: () => null }, show);
  hideTrouble();
  const isJump = Math.abs(asked.at - Number(shown().at)) > MAX_ANIMATED_STEPS;
  game.dispatchEvent(new CustomEvent("redrawing", { bubbles: true, detail: { isJump } }));
  htmx.swap(
    "#replay",
    frames[nameOf(asked)] ?? frames[asked.at],
    { swapStyle: "morph" },
    { contextElement: game },
  );
  if (!isReviewing()) fetchAround(asked.at);
}

function go(step, scene = "") {
  wanted = { at: Math.min(Math.max(step, 0), last), scene };
  document.getElementById("seeking")?.remove();
  history.replaceState(null, "", `?at=${nameOf(wanted)}`);
  show();
}

/** On a phone, the graph and the notes lie far below the board. */
function showBoard() {
  if (document.getElementById("sky").getBoundingClientRect().top < 0) game.scrollIntoView();
}

game.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-to]");
  const graph = event.target.closest(".graph");
  if (link) {
    event.preventDefault();
    go(link.id in JUMPS ? wanted.at + JUMPS[link.id] : Number(link.dataset.to), link.dataset.scene);
    if (!(link.id in JUMPS)) showBoard();
  } else if (graph) {
    const { left, width } = graph.querySelector(".level").getBoundingClientRect();
    go(Math.round(((event.clientX - left) / width) * last));
    showBoard();
  }
});

onKey((key) => {
  if (moveInGrid(key)) return true;
  if (key in KEYS) go(wanted.at + JUMPS[KEYS[key]]);
  return key in KEYS;
});

// Every frame shows the review, so while that grows they all go out of date.
async function followReview() {
  if (!isReviewing()) return;
  runs.clear();
  await show();
  const progress = document.getElementById("sought");
  if (progress) progress.value = document.getElementById("reviewing")?.dataset.done ?? last;
  if (progress && !isReviewing()) location.replace("?cause");
  else setTimeout(followReview, REVIEW_MILLISECONDS);
}

setTimeout(followReview, REVIEW_MILLISECONDS);
if (!isReviewing()) fetchAround(wanted.at);
