// Whenever the table changes, each card flies from where it was to where it is.

import {
  CARD_SIZE,
  carry,
  FLIGHT_MILLISECONDS,
  faceAt,
  faceDown,
  fit,
  isStill,
} from "./flights.js";
import { boxOf, byId, cardsInSight, homeOf, isDiscarded, placeNamed } from "./places.js";

const STAGGER_MILLISECONDS = 90;
const LEAST_PIXELS = 20;
const MAX_DRAWS = 2; // in one step

let before = null;

const pileCount = () => Number(byId("pile")?.dataset.count);

function look() {
  const cards = new Map();
  for (const card of cardsInSight()) {
    const isDown = isDiscarded(card);
    cards.set(card.dataset.card, {
      home: homeOf(card),
      isDown,
      face: isDown ? card.cloneNode(true) : null,
    });
  }
  before = { cards, pile: pileCount(), mover: byId("sky")?.dataset.mover };
}

function glide(card, from, delay = 0) {
  const home = homeOf(card);
  const [dx, dy] = [from.x - home.x, from.y - home.y];
  if (Math.hypot(dx, dy) < LEAST_PIXELS) return;
  const start = { translate: `${dx}px ${dy}px`, scale: fit(home, from), zIndex: 4 };
  card.animate([start, { zIndex: 4 }], {
    duration: FLIGHT_MILLISECONDS,
    delay,
    easing: "ease-out",
    fill: "backwards",
  });
}

/** The hand of a side, or of the other if this screen does not show it. */
const handOf = (side) =>
  boxOf(placeNamed(`hand-${side}`) ?? placeNamed("hand-far") ?? byId("pile"));

function move() {
  if (isStill() || !before || !byId("pile")) return;
  const { cards, mover } = before;
  const [pile, discard] = [boxOf(byId("pile")), boxOf(placeNamed("discard"))];
  let drawn = before.pile - pileCount();
  let count = 0;
  const next = () => ({ delay: STAGGER_MILLISECONDS * count++ });
  for (const card of cardsInSight()) {
    const was = cards.get(card.dataset.card);
    cards.delete(card.dataset.card);
    if (isDiscarded(card)) {
      if (!was?.isDown)
        carry(faceAt(card, CARD_SIZE), CARD_SIZE, was?.home ?? handOf(mover), discard, next());
    } else if (was) {
      glide(card, was.home);
    } else if (card.closest(".hand")) {
      glide(card, drawn-- > 0 ? pile : handOf("far"), next().delay);
    } else {
      glide(card, handOf(mover));
    }
  }
  for (const { face } of cards.values()) {
    if (face) carry(faceAt(face, CARD_SIZE), CARD_SIZE, discard, handOf(mover)); // salvaged
  }
  const drawer = byId("hand") ? "far" : byId("sky").dataset.mover;
  for (let left = Math.min(drawn, MAX_DRAWS); left > 0; left--) {
    carry(faceDown(), CARD_SIZE, pile, handOf(drawer), next());
  }
}

/** Make a change to the table, and fly the cards that it moves. One of them may have been dropped. */
export function animate(change, dropped) {
  look();
  if (dropped) before.cards.get(dropped.card).home = dropped.at;
  change();
  move();
}

document.addEventListener("htmx:beforeSwap", look);
// A replay swaps with no request. After a long jump, nothing flies.
document.addEventListener("redrawing", ({ detail: { isJump } }) => {
  before = null;
  if (!isJump) look();
});
document.addEventListener("htmx:afterSwap", move);

if (document.querySelector("#table[data-number='0']") && byId("pile")) {
  before = { cards: new Map(), pile: pileCount() + document.querySelectorAll(".held").length };
  move();
}
