// What the browser keeps for each player: a record for each board, and a list of the kept boards.
// A record's `start` is the server's last word, and its `moves` come after that.

import { erase, load, store, storedKeys } from "../storage.js";

export const VERSION = 1;
export const KEPT = "kept";
const PREFIX = "crossfire:";
const LEFT = "left";

const { ownerCookie } = document.documentElement.dataset;

/** Whoever has the device, and the names that they had before a sign-in. */
function owners() {
  const names = document.cookie.match(`(?:^|; )${ownerCookie}=([\\w.]+)`)?.[1];
  return names && names !== LEFT ? names.split(".") : [];
}

let opener = owners()[0];
export const ownerOf = (key) => key.split(":")[1];
export const allKeys = () => storedKeys().filter((key) => key.startsWith(PREFIX));

export function ownKeys() {
  const names = owners(); // once, since reading a cookie is slow
  return allKeys().filter((key) => names.includes(ownerOf(key)));
}

/** Whether the person who opened this page still has the device. */
export const isOpeners = () => owners().includes(opener);

export function leave() {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `${ownerCookie}=${LEFT}; path=/; max-age=${400 * 86400}; samesite=lax`;
}

/** `name` is a board's edition, or KEPT. */
export function keyOf(name) {
  if (isOpeners()) [opener] = owners();
  const key = `${PREFIX}${opener}:${name}`;
  const earlier = isOpeners() && !load(key) && ownKeys().find((one) => one.endsWith(`:${name}`));
  if (earlier) {
    store(key, load(earlier));
    erase(earlier);
  }
  return key;
}

/** Bring what is under the player's earlier names under their present one. */
export function adoptEarlier() {
  const [present] = owners();
  for (const key of ownKeys()) if (ownerOf(key) !== present) keyOf(nameOf(key));
}

/** One that a newer version wrote is left to that. */
export function read(key) {
  const record = JSON.parse(load(key));
  return record?.version === VERSION ? record : null;
}

export const write = (key, record) => store(key, JSON.stringify({ ...record, version: VERSION }));
export const isUnsent = (key) => read(key)?.moves?.length > 0;
export const unsentKeys = () => ownKeys().filter(isUnsent);
export const nameOf = (key) => key.split(":")[2];

/** Take the server's word, unless moves are waiting or a later word has come. */
export function settle(key, start) {
  const record = read(key);
  if (!isUnsent(key) && !(record?.start.drawn_at > start.drawn_at)) {
    write(key, { ...record, start, moves: [], seconds: 0 });
  }
}

export const today = () => new Date().toLocaleDateString("sv");

export function keptBoards() {
  const { boards = [] } = (isOpeners() && read(keyOf(KEPT))) || {};
  return boards.map((board) => {
    const record = read(keyOf(board.edition));
    const isSolved = record?.isSolved ?? record?.start.was_solved;
    const isBegun = record?.moves.length > 0 || record?.start.is_running || board.group === "begun";
    return { ...board, isSolved, isBegun, isClosed: board.day > today() };
  });
}

/** The first that is suggested and unsolved, or else any that is unsolved. */
export function nextKept() {
  const open = keptBoards().filter((one) => !one.isSolved && !one.isClosed);
  return open.find(({ group }) => group === "next") ?? open[0];
}
