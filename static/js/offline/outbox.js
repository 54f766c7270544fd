// On every page: sends the puzzle's queued moves, one request at a time, until all have arrived.

import { credentials } from "../site.js";
import { erase, willLast } from "../storage.js";
import * as records from "./records.js";

const SLOW_MILLISECONDS = 2500;
const TIMEOUT_MILLISECONDS = 15000;
const RETRY_MILLISECONDS = [500, 2000, 2000, 4000, 8000, 15000];
const PASSING = ["csrf", "someone_else", "player_gone", "newer_queue", "throttled"];

const sign = document.getElementById("unsent");
const { unsentKeys } = records;
const { dataset } = document.documentElement;

export const link = { isDown: false };
let last = Promise.resolve();
let isDue = false;
let failures = 0;
let timer = null;
let sendOpenBoard = () => null;

/** The board on the screen sends its own, as `sendUnseen` does. For another it gives nothing. */
export function sendFirstBy(send) {
  sendOpenBoard = send;
}

export function inTurn(job) {
  last = last.then(job, job);
  return last;
}

function setDown(isDown) {
  if (isDown !== link.isDown) {
    link.isDown = isDown;
    document.dispatchEvent(new Event("link"));
  }
  showSign();
}

/** The answer, with its text as `content`. Nothing, if it is not this site that has answered. */
export async function ask(url, values, headers, keepalive = false) {
  const slow = setTimeout(() => setDown(true), SLOW_MILLISECONDS);
  const csrfmiddlewaretoken = credentials().csrfmiddlewaretoken ?? "none"; // a refusal brings one
  const body = values && new URLSearchParams({ ...values, csrfmiddlewaretoken });
  const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  const options = { method: body ? "POST" : "GET", body, headers, signal, keepalive };
  const answer = await fetch(url, options)
    .then(async (got) => Object.assign(got, { content: await got.text() }))
    .catch(() => null);
  clearTimeout(slow);
  const isSites = Boolean(answer?.headers.has("Crossfire-Build"));
  setDown(!isSites || answer.status >= 500);
  return isSites ? answer : null;
}

/** Unless they are late, the moves are made on the board as the server has it. */
export function post(key, { isLate, headers }) {
  const { version, url, edition, puzzle, run, start, moves, received } = records.read(key);
  const sent = isLate ? { start, moves } : { moves: moves.filter((one) => one.number > received) };
  const queue = JSON.stringify({ version, edition, puzzle, run, ticket: start.ticket, ...sent });
  const values = { queue, owner: records.ownerOf(key), tile: moves.at(-1).values.tile ?? "" };
  return ask(`${url}moves/`, values, headers, !isLate && queue.length < 20000);
}

/** The moves up to this number have arrived. Until all have, the record keeps them. */
export function noteReceived(edition, received, state) {
  const key = records.keyOf(edition);
  const record = records.read(key);
  if (!record) return;
  const isWhole = !(record.moves.at(-1)?.number > received);
  records.write(key, {
    ...record,
    received,
    ...(isWhole && { start: state, moves: [], seconds: 0 }),
  });
}

/** Says whether the record needs no further try. */
export async function sendUnseen(key) {
  const record = records.read(key);
  if (!records.isUnsent(key)) return true; // another tab has sent it
  const hasTwin = key !== records.keyOf(record.edition); // from before a sign-in
  const answer = await post(key, { isLate: true, headers: { Accept: "application/json" } });
  if (!answer?.headers.get("Content-Type").includes("json")) return false;
  const { state, code, error } = JSON.parse(answer.content);
  if (answer.status >= 500 || PASSING.includes(code)) return false;
  if (!state) records.write(key, { ...record, moves: [], refusal: error });
  else if (hasTwin) erase(key);
  else noteReceived(record.edition, record.moves.at(-1).number, state);
  return true;
}

async function sendEach() {
  isDue = false;
  clearTimeout(timer);
  let hasFailed = false;
  records.adoptEarlier();
  for (const key of unsentKeys()) {
    if (records.isUnsent(key) && !(await (sendOpenBoard(key) ?? sendUnseen(key)))) hasFailed = true;
  }
  failures = hasFailed ? failures + 1 : 0;
  const wait = RETRY_MILLISECONDS[failures - 1] ?? RETRY_MILLISECONDS.at(-1);
  if (unsentKeys().length) timer = setTimeout(sendAll, hasFailed ? wait : 0);
  showSign();
}

export function sendAll() {
  if (!isDue) inTurn(sendEach);
  isDue = true;
  return last;
}

function showSign() {
  const keys = unsentKeys();
  const { one, many, fragile } = sign.dataset;
  const text = (keys.length > 1 ? many : one).replace("%(count)s", keys.length);
  sign.hidden = !keys.length || !(link.isDown || failures > 1);
  sign.textContent = keys.every(willLast) ? text : `${text} ${fragile}`;
  if (sign.hidden) showRefusals();
}

function showRefusals() {
  for (const key of records.ownKeys()) {
    const { refusal, title } = records.read(key) ?? {};
    if (!refusal || document.getElementById(key)) continue;
    const notice = document.getElementById("not-taken").content.cloneNode(true).firstElementChild;
    notice.id = key;
    notice.firstElementChild.append(` ${title}. ${refusal}`);
    notice.querySelector("button").addEventListener("click", () => {
      records.write(key, { ...records.read(key), refusal: null });
      notice.remove();
    });
    document.getElementById("main").prepend(notice);
  }
}

/** Keeping boards is for those who play, so its code comes only then. */
export function keepBoards(isChanged) {
  const start = async () => (await import("./keeping.js").catch(() => null))?.keep(isChanged);
  (window.requestIdleCallback ?? setTimeout)(start);
}

document.addEventListener("submit", (event) => {
  const { leaves } = event.target.dataset;
  if (leaves === undefined) return;
  if (leaves && unsentKeys().length && !confirm(leaves)) event.preventDefault();
  else records.leave();
});

addEventListener("beforeunload", (event) => unsentKeys().every(willLast) || event.preventDefault());
addEventListener("online", sendAll);
document.addEventListener("visibilitychange", () => document.hidden || sendAll());

// After the page's other scripts have run.
document.addEventListener("DOMContentLoaded", async () => {
  const wereUnsent = unsentKeys().length > 0;
  await sendAll();
  const isOutdated = wereUnsent && !unsentKeys().length;
  if (isOutdated && document.querySelector("[data-shows-progress]")) location.reload();
  else if (records.allKeys().length && !("kept" in dataset)) keepBoards(wereUnsent);
});
