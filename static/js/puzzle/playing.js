// A player's board. Each move is stored and drawn at once, and then waits in the outbox. Once all
// have arrived, the server's drawing takes the script's place.

import * as outbox from "../offline/outbox.js";
import * as records from "../offline/records.js";
import { announce } from "../site.js";
import { clockText } from "../time.js";
import { drawBoard, drawNews } from "./drawing.js";
import "./main.js";
import { game, sendBy } from "./moves.js";
import { afterMove, isMove, readState, same, turned } from "./sheet.js";
import { moveInWords, puzzle } from "./spoken.js";
import { setTimer, timerSeconds, trustServer } from "./timer.js";

const MAX_MOVES = 5000; // the server's limit
const HTML = { "HX-Request": "true" };

const { url, edition, needsServer } = game.dataset;
const site = document.documentElement.dataset;
const isKept = "kept" in site;
const key = () => records.keyOf(edition);
const random = () => Math.random().toString(36).slice(2);
const stateIn = (page) => JSON.parse(page.getElementById("puzzle").dataset.state || null);

let start = stateIn(document); // for when the browser has no record
let board = null;
let isLate = isKept || records.isUnsent(key());
let keptWhen = null; // whether the board had been solved, when the next ones were last fetched
let asking = 0;
let unsaid = "";
let solvedIn = null; // seconds
let request = random(); // the same until it is answered, so that no hint is taken twice

const isTimed = ({ is_running, was_solved, sheet }) =>
  is_running || !was_solved || !sheet.placement.length;

function stored() {
  const record = records.read(key()) ?? { start, moves: [] };
  return record.moves.reduce((one, move) => afterMove(puzzle, one, move), readState(record.start));
}

function showWaiting() {
  game.classList.toggle("unsettled", asking > 0 || records.isUnsent(key()));
  const next = document.getElementById("next-kept");
  if (!next) return;
  const isAlone = outbox.link.isDown || isKept;
  next.parentElement.hidden = !isAlone || !game.dataset.keeps; // a room's next board is not kept
  if (isAlone) next.href = records.nextKept()?.url ?? next.href;
  const time = document.getElementById("own-time");
  if (!time) return;
  time.parentElement.hidden = !isAlone || !solvedIn;
  time.textContent = clockText(Math.round(solvedIn));
}

function draw(next, hasNews = !same(next.sheet, board.sheet)) {
  document.dispatchEvent(new Event("redrawing"));
  if (board && isTimed(next) && !isTimed(board)) setTimer(0);
  board = next;
  const judgement = drawBoard(board);
  if (hasNews) drawNews(judgement);
  document.getElementById("timer")?.toggleAttribute("hidden", !isTimed(board));
  showWaiting();
  game.dispatchEvent(new Event("drawn", { bubbles: true }));
}

/** The script works out where a tile that is turned goes, so that the server lays it there too. */
function resolved(action, values) {
  const laid = action === "turn" && board.sheet.placement.find(({ tile }) => tile === values.tile);
  const place = laid && turned(puzzle, board.sheet, laid);
  if (!laid) return { action, values };
  if (place) return { action: "lay", values: place };
  return { action: "lift", values: { tile: laid.tile, turn: (laid.turn + 1) % 4 } };
}

function play(action, values) {
  const record = { run: random(), received: 0, start, moves: [], ...records.read(key()) };
  const [before, time] = [stored(), Date.now()];
  if (record.moves.length >= MAX_MOVES) return tell(needsServer);
  const move = {
    ...resolved(action, values),
    number: Math.max(time, 1 + (record.moves.at(-1)?.number ?? record.received)),
    time,
    offset: -new Date().getTimezoneOffset(),
    seconds: timerSeconds(),
  };
  const after = afterMove(puzzle, before, move);
  const title = game.querySelector("h1").textContent;
  const moves = [...record.moves, move];
  records.write(key(), {
    ...record,
    url,
    edition,
    title,
    puzzle,
    moves,
    isSolved: after.was_solved,
  });
  solvedIn = before.is_running ? move.seconds : null;
  draw(after, action === "dismiss" || !same(after.sheet, board.sheet));
  unsaid = moveInWords(before, after, move.values);
  sayIfDown();
  outbox.sendAll();
}

/** Online, it is the server's answer that is read out. */
function sayIfDown() {
  if (!outbox.link.isDown) return;
  announce(unsaid);
  unsaid = "";
}

function tell(text) {
  document.getElementById("cannot")?.remove();
  const notice = Object.assign(document.createElement("p"), { id: "cannot", textContent: text });
  notice.className = "notice";
  document.getElementById("news").prepend(notice);
}

/** Take the server's drawing, unless the player has moved since. A newer site's needs its scripts. */
function show(answer) {
  if (records.isUnsent(key())) return;
  if (answer.headers.get("Crossfire-Build") !== site.build) return location.reload();
  document.dispatchEvent(new Event("redrawing"));
  Idiomorph.morph(document.getElementById("puzzle"), pageOf(answer).getElementById("puzzle"));
  game.dispatchEvent(new Event("htmx:afterSwap", { bubbles: true })); // as in an editor, with htmx
  start = stateIn(document);
  board = readState(start);
  unsaid = "";
  if (keptWhen !== board.was_solved) outbox.keepBoards(true);
  keptWhen = board.was_solved;
}

const isDrawing = (answer) => answer?.headers.has("Crossfire-Partial");
const pageOf = (answer) => new DOMParser().parseFromString(answer.content, "text/html");
const stateOf = (answer) => stateIn(pageOf(answer));

function follow(answer) {
  const next = answer?.headers.get("HX-Redirect");
  if (next) location.assign(next);
  return next;
}

async function sendMoves(own) {
  const { moves } = records.read(own);
  const answer = await outbox.post(own, { isLate, headers: HTML });
  let isDone = isDrawing(answer) && answer.ok;
  if (isDone) outbox.noteReceived(edition, moves.at(-1).number, stateOf(answer));
  else if (answer) isDone = await outbox.sendUnseen(own); // which learns why not, or gets round it
  isLate = records.isUnsent(key()) && (isLate || !isDone);
  if (isDrawing(answer) && isDone) {
    trustServer();
    show(answer);
  }
  follow(answer);
  showWaiting();
  return isDone;
}

/** For what only the server can do, such as a hint. With no values, it only looks. */
function ask(address, values) {
  if (outbox.link.isDown && records.isUnsent(key())) tell(needsServer);
  asking++;
  showWaiting();
  outbox.sendAll();
  outbox.inTurn(async () => {
    const sent = values && { edition, request, owner: records.ownerOf(key()) };
    const once = () => outbox.ask(address, sent, HTML);
    let answer = !(isLate && records.isUnsent(key())) && (await once());
    if (answer?.headers?.has("Crossfire-Stale-Token")) answer = await once();
    if (answer && isDrawing(answer)) {
      request = random();
      start = stateOf(answer);
      const record = records.read(key());
      const moves = record?.moves.filter(({ number }) => number > record.received) ?? [];
      records.write(key(), { ...record, start, moves });
      if (moves.length) draw(stored());
      show(answer);
    } else if (!answer || !follow(answer)) {
      tell(answer ? document.getElementById("trouble").dataset.busy : needsServer);
    }
    asking--;
    showWaiting();
  });
}

/** Someone else has the device. If the server can be reached, it says so. */
async function makeWay() {
  const answer = await outbox.ask(`${url}moves/`, { owner: records.ownerOf(key()) }, HTML);
  if (!follow(answer)) location.reload();
}

function send(action, values) {
  if (!records.isOpeners()) makeWay();
  else if (isMove(action) || action === "turn") play(action, values);
  else ask(`${url}${action}/`, values);
}

function open() {
  const record = records.read(key());
  if (record && start) records.settle(key(), start);
  start ??= record.start;
  if (isLate) {
    setTimer(Math.max(record.seconds ?? 0, record.moves.at(-1)?.seconds ?? start.seconds));
    solvedIn = record.moves.at(-1)?.seconds;
    draw(stored(), true);
  } else {
    board = readState(start);
  }
}

function keepTime() {
  const record = records.read(key());
  if (record && (isKept || outbox.link.isDown))
    records.write(key(), { ...record, seconds: timerSeconds() });
}

const isOpenToThem = (one) => one.url === url && !one.isClosed;
if (isKept && !(records.read(key()) && records.keptBoards().some(isOpenToThem))) {
  location.replace(game.dataset.list);
} else {
  open();
  sendBy(send, ask);
  outbox.sendFirstBy((one) => (one === key() ? sendMoves(one) : null));
}

document.addEventListener("link", () => {
  showWaiting();
  sayIfDown();
});
// Easier, Harder and the solution would leave the board for a page that says there is no network.
let isChecked = false;
document.getElementById("main").addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (isChecked || form.method === "dialog" || submitter?.formMethod === "dialog") return;
  if (!isKept && !outbox.link.isDown) return;
  event.preventDefault();
  form.closest("dialog")?.close();
  isChecked = Boolean(await outbox.ask("/healthz"));
  if (isChecked) form.requestSubmit(submitter);
  else tell(needsServer);
});
addEventListener("pagehide", keepTime);
document.addEventListener("visibilitychange", () => {
  keepTime();
  if (!records.isOpeners() && !document.hidden) location.reload();
});
// Another tab has moved on this board, or has sent its moves.
addEventListener("storage", (event) => {
  if (event.key !== key() || !event.newValue) return;
  if (!same(stored().sheet, board.sheet)) draw(stored());
  showWaiting();
});
