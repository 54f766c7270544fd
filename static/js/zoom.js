// A small card is shown large on hover, on focus, or under a long press.

const HOVER_MILLISECONDS = 450;
const PRESS_MILLISECONDS = 400;
const GAP = 8;

const zoom = Object.assign(document.createElement("div"), { id: "zoom", hidden: true, ariaHidden: "true" });
document.body.append(zoom);

let timer = null;
let shown = null;
let isHeld = false;
let pressedAt = 0;

const cardAt = (element) => (element.closest("button") ?? element.closest("li, summary"))?.querySelector(".card[data-card]");

function show(card) {
  if (!card?.isConnected) return hide();
  shown = card;
  zoom.replaceChildren(card.cloneNode(true));
  zoom.firstChild.classList.add("tall");
  zoom.querySelector(".brief").textContent = card.ariaLabel.split(": ").at(-1); // the power in full
  zoom.hidden = false;
  const box = card.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = zoom;
  const within = (value, most) => Math.max(GAP, Math.min(value, most - GAP));
  const sky = card.closest(".sky")?.getBoundingClientRect();
  const above = box.top - height - GAP;
  const isBesideSky = sky && sky.right + GAP + width < innerWidth;
  const middle = box.left + (box.width - width) / 2;
  const [left, top] = isBesideSky ? [sky.right + GAP, box.top] : [middle, above > 0 ? above : box.bottom + GAP];
  zoom.style.translate = `${within(left, innerWidth - width)}px ${within(top, innerHeight - height)}px`;
}

function hide() {
  clearTimeout(timer);
  zoom.hidden = true;
  shown = null;
}

function showSoon(card, delay, then = () => {}) {
  hide();
  if (card) timer = setTimeout(() => (then(), show(card)), delay);
}

document.addEventListener("pointerover", ({ target, pointerType, buttons }) => {
  const card = cardAt(target);
  if (pointerType === "mouse" && !buttons && card !== shown) showSoon(card, HOVER_MILLISECONDS);
});
document.addEventListener("pointerdown", ({ target, pointerType, timeStamp }) => {
  isHeld = false;
  pressedAt = timeStamp;
  showSoon(pointerType !== "mouse" && cardAt(target), PRESS_MILLISECONDS, () => (isHeld = true));
});
document.addEventListener("pointerup", ({ timeStamp }) => {
  // A busy device may run the timer before it reports a finger that had already lifted.
  if (timeStamp - pressedAt < PRESS_MILLISECONDS) isHeld = false;
  hide();
});
document.addEventListener("pointercancel", hide);
document.addEventListener("dragging", hide);
document.addEventListener("contextmenu", (event) => event.pointerType !== "mouse" && cardAt(event.target) && event.preventDefault());
document.addEventListener(
  "click",
  (event) => {
    if (!isHeld) return;
    isHeld = false; // the end of a long press chooses nothing
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

const showFocused = () => {
  const focused = document.querySelector("button:focus-visible");
  if (focused) show(cardAt(focused));
};
document.addEventListener("focusin", () => (hide(), showFocused()));
document.addEventListener("focusout", hide);
document.addEventListener("htmx:afterSwap", () => shown && !isHeld && (hide(), showFocused()));
document.addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || zoom.hidden) return;
    event.preventDefault(); // this one cancels nothing else
    hide();
  },
  true,
);
document.addEventListener("scroll", () => (hide(), showFocused()), true);
