// The timer. The server keeps the time: the page says only whether the board is in sight, and
// counts on from the server's last word. Time that the server has not seen goes with the next move.

import { credentials } from "../site.js";
import { clockText } from "../time.js";
import { game } from "./moves.js";

const TICK_MILLISECONDS = 250;
const SLEEP_MILLISECONDS = 5000; // so long with no tick, and the device was asleep
const IDLE_MILLISECONDS = 10 * 60 * 1000;
const TIMEOUT_MILLISECONDS = 10000;
const MAX_DRIFT_SECONDS = 1.5;
const COOKIE_SECONDS = 400 * 24 * 60 * 60;

const paused = document.getElementById("paused");
const timer = () => document.querySelector("#timer:not([hidden])");

let seconds = 0;
let isRunning = null; // until the server has been told one way or the other
let lastTick = Date.now();
let lastSign = 0;
let lastInput = Date.now();
let isAnswered = true;
let isAhead = false; // of the server, for good reason

export const timerSeconds = () => (timer() ? Math.round(seconds * 10) / 10 : null);

export function setTimer(value) {
  seconds = value;
  isAhead = true;
  draw();
}

/** It has been told all of the time so far. */
export function trustServer() {
  isAhead = false;
  isAnswered = true;
}

async function tell(sign) {
  const sentAt = Date.now();
  lastSign = sentAt;
  isAhead ||= !isAnswered;
  isAnswered = false;
  const body = new URLSearchParams({ sign, ...credentials() });
  try {
    const options = {
      method: "POST",
      body,
      headers: { Accept: "application/json" },
      keepalive: true,
      signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS), // or a hung link would use up connections
    };
    const response = await fetch(`${game.dataset.url}clock.json`, options);
    const answer = await response.json();
    isAnswered = true;
    const isLatest = lastSign === sentAt;
    if (isLatest && typeof answer.seconds === "number") correct(answer.seconds);
  } catch {
    // The next sign makes up for a lost one.
  }
}

/** A small difference is only the network's delay, and would make the seconds stutter. */
function correct(serverSeconds) {
  const drift = isAhead ? serverSeconds - seconds : Math.abs(serverSeconds - seconds);
  if (drift > MAX_DRIFT_SECONDS) seconds = serverSeconds;
  draw();
}

function draw() {
  if (!timer()) return;
  const text = clockText(Math.round(seconds));
  const elapsed = document.getElementById("elapsed");
  if (elapsed.textContent !== text) elapsed.textContent = text;
}

function tick() {
  const now = Date.now();
  const step = now - lastTick;
  lastTick = now;
  if (!timer()) {
    isRunning = null;
    return;
  }
  const hasSlept = step > SLEEP_MILLISECONDS;
  if (hasSlept || !isRunning) lastInput = now;
  else seconds += Math.max(step, 0) / 1000;
  if (now - lastInput > IDLE_MILLISECONDS) paused.showModal();

  const isInSight = !document.hidden && !paused.open;
  if (isInSight !== isRunning) tell(isInSight ? "shown" : "hidden");
  else if (isInSight && hasSlept) tell("shown");
  else if (isInSight && now - lastSign >= timer().dataset.beat * 1000) tell("still");
  isRunning = isInSight;
  draw();
}

function takeServersWord() {
  if (timer()) correct(Number(timer().dataset.seconds));
  tick();
}

function hide(isHidden) {
  const age = isHidden ? COOKIE_SECONDS : 0;
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `hide_timer=1; path=/; max-age=${age}; samesite=lax`;
  showHiding();
}

function showHiding() {
  timer()?.setAttribute("aria-pressed", /(^|; )hide_timer=/.test(document.cookie));
}

game.addEventListener("click", (event) => {
  if (!event.target.closest("#timer")) return;
  event.preventDefault();
  hide(timer().getAttribute("aria-pressed") !== "true");
});

for (const name of ["pointerdown", "pointermove", "keydown", "focusin"]) {
  document.addEventListener(name, () => {
    lastInput = Date.now();
  });
}

document.addEventListener("visibilitychange", tick);
game.addEventListener("htmx:afterSwap", takeServersWord);
game.addEventListener("htmx:afterSwap", showHiding);
setInterval(tick, TICK_MILLISECONDS);
takeServersWord();
showHiding();
