// Plays the last turn again. Only copies move, so the table stays ready for a press, which ends it.

import { air, at, CARD_SIZE, faceAt, faceDown, fit, fly, isStill } from "./flights.js";
import { flourish } from "./flourish.js";
import { boxOf, byId, cardNamed, create, placeNamed, readData } from "./places.js";

const LEAD_MILLISECONDS = 400;
const STEP_MILLISECONDS = 1300;
const FLIGHT_MILLISECONDS = 500;

let animations = [];
let timers = [];

const caption = create("p", "telling");

function stop() {
  for (const animation of animations) animation.cancel();
  timers.forEach(clearTimeout);
  animations = [];
  timers = [];
  caption.remove();
}

/** Each card's flights, with the time at which each starts. */
function journeysOf(steps) {
  const journeys = new Map();
  for (const [index, { flights }] of steps.entries()) {
    for (const [card, from, to] of flights) {
      const key = cardNamed(card) ? card : `${card} ${index}`;
      const start = LEAD_MILLISECONDS + index * STEP_MILLISECONDS;
      journeys.set(key, [...(journeys.get(key) ?? []), { card, from, to, start }]);
    }
  }
  return [...journeys.values()];
}

function flyAgain(legs) {
  const [{ card, from: origin }] = legs;
  const real = cardNamed(card);
  const squares = legs.flatMap(({ from, to }) => [from, to]).filter((name) => name.includes(":"));
  const size = squares.length ? boxOf(byId(squares[0])) : CARD_SIZE;
  const duration = legs.at(-1).start + FLIGHT_MILLISECONDS;
  const frame = (name, time, more) => {
    const place = boxOf(placeNamed(name) ?? byId("pile"));
    return at(place, { scale: fit(size, place), offset: time / duration, ...more });
  };
  const keyframes = [frame(origin, 0, { visibility: origin.includes(":") ? "visible" : "hidden" })];
  for (const { from, to, start } of legs) {
    keyframes.push(frame(from, start, { easing: "ease-out" }));
    keyframes.push(frame(to, start + FLIGHT_MILLISECONDS));
  }
  const unseen = card === "blank" ? create("i", "blank") : faceDown();
  const face = real ? faceAt(real, size) : unseen;
  animations.push(fly(face, size, keyframes, { duration, easing: "linear" }));
  if (real) animations.push(real.animate({ opacity: [0, 0] }, duration));
}

function tell(step) {
  const { x, y, width } = boxOf(document.querySelector(".fleet.near .rank"));
  caption.textContent = step.text;
  Object.assign(caption.style, { left: `${x}px`, top: `${y}px`, maxWidth: `${width}px` });
  air.append(caption);
  flourish(step);
}

function playAgain() {
  stop();
  const steps = readData("motions").filter(({ isLastTurn, verb }) => isLastTurn && verb !== "end");
  if (!isStill()) journeysOf(steps).forEach(flyAgain);
  for (const [index, step] of steps.entries()) {
    timers.push(setTimeout(() => tell(step), LEAD_MILLISECONDS + index * STEP_MILLISECONDS));
  }
  timers.push(setTimeout(stop, (steps.length + 1) * STEP_MILLISECONDS));
}

for (const type of ["pointerdown", "keydown", "htmx:beforeSwap"]) {
  document.addEventListener(type, stop, true);
}
document.addEventListener("click", ({ target }) => target.closest("#again") && playAgain());

// One who comes back to find that it is their turn is shown what happened.
const [{ type: arrival }] = performance.getEntriesByType("navigation");
if (arrival === "navigate" && byId("again") && byId("table").dataset.news && !isStill())
  playAgain();
