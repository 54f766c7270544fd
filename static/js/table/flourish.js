// Each power's own short motion, and each step's sound.

import { playSound } from "../sound.js";
import { at, carry, fly, isStill } from "./flights.js";
import { boxOf, byId, create, placeNamed, readData } from "./places.js";

const SVG = "http://www.w3.org/2000/svg";
const EMBLEM = { width: 40, height: 40 };
const MARKER = { width: 16, height: 16 };
const MILLISECONDS = 650;
const MAX_AT_ONCE = 3;

const above = ({ x, y }, pixels) => ({ x, y: y - pixels });
const gone = { opacity: 0 };

// The keyframes of a power's emblem, given the places of its ship and its target.
const MOTIONS = {
  scout: (ship) => [
    at(ship, { scale: 0.6, rotate: "-25deg" }),
    at(ship, { scale: 1.4, rotate: "25deg" }),
    at(boxOf(byId("pile")), gone),
  ],
  launch: (ship, target) => [
    at(ship, { scale: 0.5 }),
    at(above(target, 70), { scale: 1.3 }),
    at(target, gone),
  ],
  tow: (ship, target) => [at(ship), at(target, { rotate: "-40deg" }), at(ship, gone)],
  push: (ship, target) => [
    at(ship, { scale: 0.7 }),
    at(target, { scale: "1.8 1.1", offset: 0.4 }),
    at(target, { scale: "0.6 2", ...gone }),
  ],
  recharge: (ship, target) => [
    at(ship),
    at(target, { scale: 1.6 }),
    at(target, { opacity: 0.2 }),
    at(target, { scale: 1.9 }),
    at(target, gone),
  ],
  drain: (ship, target) => [at(target, { scale: 0.3 }), at(target, { scale: 1.5 }), at(ship, gone)],
  salvage: (ship) => [
    at(ship),
    at(boxOf(placeNamed("discard")), { rotate: "180deg" }),
    at(ship, { rotate: "360deg", ...gone }),
  ],
  block: (_ship, target) => [
    at(above(target, 90), { scale: 2.5, ...gone }),
    at(target, { scale: 1.2, offset: 0.35 }),
    at(target, { scale: 1.5, ...gone }),
  ],
};

function emblemOf(power) {
  const emblem = document.createElementNS(SVG, "svg");
  const symbol = document.createElementNS(SVG, "use");
  symbol.setAttribute("href", `${byId("sky").dataset.sprite}#${power}`);
  emblem.setAttribute("class", "emblem");
  emblem.append(symbol);
  return emblem;
}

export function flourish({ verb, actor, target }) {
  playSound(verb);
  if (isStill() || !actor) return;
  const ship = boxOf(byId(actor));
  const ownPurse = actor.startsWith("own:") && document.querySelector("#markers .purse");
  const purse = ownPurse || byId("supply");
  carry(create("i", "marker"), MARKER, boxOf(purse), ship);
  const keyframes = MOTIONS[verb]?.(ship, target && boxOf(byId(target)));
  if (keyframes) fly(emblemOf(verb), EMBLEM, keyframes, { duration: MILLISECONDS });
}

const latest = () => readData("motions")?.at(-1)?.number ?? 0;

let shownUpTo = latest();

/** The player's own step has its flourish as it is sent, and not again with the answer. */
export function flourishEarly(motion) {
  shownUpTo = latest() + 1;
  flourish(motion);
}

/** Give a flourish to each step that is new on the table. */
export function flourishNew() {
  const fresh = (readData("motions") ?? []).filter(({ number }) => number > shownUpTo);
  shownUpTo = latest();
  if (fresh.length > MAX_AT_ONCE) return;
  fresh.forEach(flourish);
  if (fresh.length && byId("sky").matches(".tense")) playSound("heartbeat");
}

document.addEventListener("htmx:afterSwap", flourishNew);
