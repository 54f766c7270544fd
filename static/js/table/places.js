// Where things are on the table. The server names the places: see `presenters/motion.py`.

export const byId = (id) => document.getElementById(id);

export const placeNamed = (name) => document.querySelector(`[data-place="${name}"]`) ?? byId(name);

/** What the server sent with the position, or null. */
export const readData = (id) => JSON.parse(byId(id)?.textContent ?? "null");

const CARDS = ":is(.square, .hand, #discard ul) .card[data-card]";

export const cardsInSight = () => [...document.querySelectorAll(CARDS)];

export const cardNamed = (id) => cardsInSight().find((card) => card.dataset.card === id);

export const isDiscarded = (card) => Boolean(card.closest("#discard"));

/** An element's middle and size, on a page that may scroll between two looks. */
export function boxOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2 + scrollX, y: top + height / 2 + scrollY, width, height };
}

/** Where a card rests, even while it is in flight. */
export const homeOf = (card) =>
  boxOf(isDiscarded(card) ? placeNamed("discard") : card.parentElement);

export function create(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}

/** A card's face, which no script or screen reader takes for the card. */
export function copyOf(card) {
  const copy = card.cloneNode(true);
  copy.removeAttribute("data-card");
  copy.removeAttribute("role");
  copy.removeAttribute("aria-label");
  copy.setAttribute("aria-hidden", "true");
  return copy;
}
