// Dragging a card to an exit or to the discard pile, and a ship to a cell, by mouse or finger.

import { game } from "../queue.js";
import { air, at, faceAt, lift } from "./flights.js";
import { boxOf, byId } from "./places.js";
import { drop, peek, pickUp } from "./pointing.js";

const LEAST_PIXELS = 10; // a tap may wobble by this much

let drag = null;
let hasJustDropped = false;
const unjudged = new Map(); // drags that wait for an answer, by the square on which they ended

const pointerOf = (event) => ({ x: event.pageX, y: event.pageY });

function targetAt({ clientX, clientY }) {
  const under = document.elementFromPoint(clientX, clientY);
  return under?.closest(".square, #discard")?.id;
}

function begin() {
  const { thing, card } = drag;
  unjudged.get(thing.id)?.flyer.remove();
  drag.size = boxOf(thing);
  drag.flyer = lift(faceAt(card, drag.size), drag.size);
  drag.flyer.classList.add("dragged");
  drag.dimming = card.animate({ opacity: [0.35, 0.35] }, { fill: "forwards" });
  air.dispatchEvent(new Event("dragging", { bubbles: true }));
  pickUp(thing.id);
}

function putAway({ flyer, dimming }) {
  flyer?.remove();
  dimming?.cancel();
}

function release() {
  if (drag) putAway(drag);
  drag = null;
}

game.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary || event.button !== 0) return;
  release();
  hasJustDropped = false;
  const thing = event.target.closest("#hand .held, .square");
  const card = unjudged.get(thing?.id)?.card ?? thing?.querySelector(".card[data-card]");
  if (!card || !byId("hand")) return;
  drag = { thing, card, start: pointerOf(event), id: event.pointerId };
});

document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== drag?.id) return;
  const pointer = pointerOf(event);
  const distance = Math.hypot(pointer.x - drag.start.x, pointer.y - drag.start.y);
  if (!drag.flyer && distance < LEAST_PIXELS) return;
  if (!byId("question")) {
    pickUp(drag.thing.id); // it is not the player's turn, which this says
    return release();
  }
  if (!drag.flyer) begin();
  Object.assign(drag.flyer.style, at(pointer));
  const target = targetAt(event);
  if (target !== drag.target) peek(target);
  drag.target = target;
});

document.addEventListener("pointerup", (event) => {
  if (event.pointerId !== drag?.id) return;
  const ended = drag;
  const { thing, card, flyer, size } = ended;
  drag = null;
  if (!flyer) return;
  hasJustDropped = true;
  const dropped = { card: card.dataset.card, at: { ...size, ...pointerOf(event) } };
  // Behind an unanswered step, the card waits where it was dropped: going back would mean "no".
  const target = targetAt(event);
  if (target) Object.assign(flyer.style, at(boxOf(byId(target))));
  flyer.classList.add("dropped");
  if (target) unjudged.set(target, ended);
  drop(thing.id, target, dropped, () => {
    if (unjudged.get(target) === ended) unjudged.delete(target);
    putAway(ended);
  });
});

document.addEventListener("pointercancel", release);

// A mouse that ends a drag clicks too.
game.addEventListener(
  "click",
  (event) => {
    if (!hasJustDropped || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
