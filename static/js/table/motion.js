// Ships glide from where they were, and new cards are dealt in.

const still = matchMedia("(prefers-reduced-motion: reduce)");
const cards = () => [...document.querySelectorAll(":is(.sky, .hand) [data-card]")];
let before = new Map();

/** Where a card is on the page, which may scroll between two looks. */
function placeOf(card) {
  const { left, top, width, height } = card.parentElement.getBoundingClientRect();
  return [left + width / 2 + scrollX, top + height / 2 + scrollY];
}

function fly(card, from, delay = 0) {
  card.animate([{ ...from, zIndex: 4 }, { zIndex: 4 }], { duration: 380, delay, easing: "ease-out", fill: "backwards" });
}

function move() {
  if (still.matches) return;
  let dealt = 0;
  for (const card of cards()) {
    const was = before.get(card.dataset.card);
    if (!was && card.closest(".hand")) {
      fly(card, { translate: "0 -7rem", rotate: "12deg", scale: 0.5, visibility: "hidden" }, 110 * dealt++);
    } else if (!was) {
      fly(card, { translate: "0 -2.5rem", scale: 0.3 });
    } else {
      const [dx, dy] = placeOf(card).map((value, axis) => was[axis] - value);
      if (Math.hypot(dx, dy) > 20) fly(card, { translate: `${dx}px ${dy}px` });
    }
  }
}

function look() {
  before = new Map(cards().map((card) => [card.dataset.card, placeOf(card)]));
}

document.addEventListener("htmx:beforeSwap", look);
document.addEventListener("htmx:afterSwap", move);
if (document.querySelector("#table[data-number='0']")) move();
