// One press, one action. By the second click of a double click, the page has often changed under
// the pointer, and that click would press whatever has come there.

const ONCE = "[data-once], [data-opens]";

// A double click that began on the page before this one is spent too.
let isSpent = true;

/** Drop the rest of the double click that is under way, if there is one. */
export function spendClick() {
  isSpent = true;
}

document.addEventListener(
  "click",
  (event) => {
    const isOnce = Boolean(event.target.closest(ONCE));
    if (event.detail < 2) {
      isSpent = isOnce;
    } else if (isSpent || isOnce) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  true,
);

document.addEventListener("submit", spendClick);

// A browser presses the focused button or link again for as long as Enter is held.
document.addEventListener(
  "keydown",
  (event) => {
    const isHeldEnter = event.repeat && event.key === "Enter";
    if (isHeldEnter && !event.target.closest("textarea")) event.preventDefault();
  },
  true,
);
