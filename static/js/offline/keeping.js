// Asks the server which boards to keep, stores how each lies, and has the service worker fetch
// their pages. It also drops what is no longer wanted.

import { jsonOf } from "../site.js";
import { erase } from "../storage.js";
import * as records from "./records.js";

const FRESH_MILLISECONDS = 10 * 60 * 1000;
const WAITING_MILLISECONDS = 400 * 24 * 60 * 60 * 1000; // as long as a session

const { lang, dataset } = document.documentElement;
const open = document.getElementById("game")?.dataset.keeps ?? "";
let last = Promise.resolve();

/** Of other people, only moves that wait for them stay. */
function tidy() {
  const own = records.ownKeys();
  const wanted = [records.KEPT, ...records.keptBoards().map(({ edition }) => edition)];
  for (const key of records.allKeys()) {
    const record = records.read(key);
    if (!record || record.refusal) continue;
    const isWaiting = Date.now() - record.moves?.at(-1)?.time < WAITING_MILLISECONDS;
    const name = records.nameOf(key);
    const isOnScreen = name === document.getElementById("game")?.dataset.edition;
    if (!isWaiting && !(own.includes(key) && (isOnScreen || wanted.includes(name)))) erase(key);
  }
}

function isFresh({ cache, boards, fetchedAt, day }) {
  const hasOpen = !open || boards.some(({ edition }) => edition === open);
  const isRecent = Math.abs(Date.now() - fetchedAt) < FRESH_MILLISECONDS && day === records.today();
  return hasOpen && isRecent && cache === `${dataset.build} ${lang}`;
}

async function fetchList(old) {
  const kept = await jsonOf(await fetch(`/puzzles/kept.json?open=${open}`));
  if (!kept || !records.isOpeners()) return null;
  // A class's tablet cannot ask who has picked it up, so it opens no boards with no network.
  if (document.querySelector("#device.tablet")) kept.boards = [];
  for (const { edition, state } of kept.boards) {
    const key = records.keyOf(edition);
    records.settle(key, state);
    if (state.was_solved) records.write(key, { ...records.read(key), isSolved: true });
  }
  const boards = kept.boards.map(({ state, ...board }) => board);
  const isLeftOut = ({ url, edition }) =>
    records.isUnsent(records.keyOf(edition)) && !boards.some((board) => board.url === url);
  boards.push(...old.boards.filter(isLeftOut));
  const list = { ...kept, boards, fetchedAt: Date.now(), day: records.today() };
  records.write(records.keyOf(records.KEPT), list);
  return list;
}

async function refresh(isChanged) {
  if (!records.isOpeners()) return;
  tidy();
  if (!navigator.serviceWorker) return;
  const key = records.keyOf(records.KEPT);
  if (isChanged) records.write(key, { boards: [], ...records.read(key), fetchedAt: 0 });
  const old = records.read(key);
  if (!old || !(await navigator.serviceWorker.register("/service-worker.js"))) return;
  const list = isFresh(old) ? old : await fetchList(old);
  if (!list) return;
  const pages = [list.page, ...list.boards.map(({ page }) => page)];
  (await navigator.serviceWorker.ready).active.postMessage({ cache: list.cache, pages });
}

/** `isChanged` says that a board has been begun or solved. What fails, the next page tries again. */
export function keep(isChanged) {
  last = last.then(() => refresh(isChanged)).catch(() => {});
}
