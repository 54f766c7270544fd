// On a shared device, hides the hand without waiting for the server: as a turn's last step is
// sent, and when the page is left. The server's own cover takes over when the turn has passed.

import { game } from "../queue.js";
import { byId, readData } from "./places.js";

const KEY = `screened ${game.dataset.url}`;

export const isScreened = () => game.classList.contains("screened");

/** Why the hand was hidden outlasts the page, where the browser lets us store anything. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

function screen(why) {
  byId("drawn")?.remove();
  if (!byId("screen") || isScreened()) return;
  game.classList.add("screened");
  withStorage((storage) => storage.setItem(KEY, why));
}

function lift() {
  game.classList.remove("screened");
  withStorage((storage) => storage.removeItem(KEY));
}

/** Call it as a step is sent, with the step less its payment. */
export function screenIfLast(step) {
  if (readData("last-steps")?.includes(step)) screen("sent");
}

/** Call it as a press is put off behind an unanswered step. It may prove to have ended the turn. */
export const veil = () => game.classList.add("veiled");

game.addEventListener("settled", () => game.classList.remove("veiled"));

// A card that was drawn can be looked at once. After that, the device is the next player's.
game.addEventListener(
  "toggle",
  ({ target }) => target.id === "drawn" && !target.open && target.remove(),
  true,
);

window.addEventListener("pagehide", () => screen("left"));
document.addEventListener("visibilitychange", () => document.hidden && screen("left"));

game.addEventListener("htmx:afterSwap", () => {
  if (!byId("screen")) lift();
  else if (document.hidden) screen("left");
});

game.addEventListener("click", ({ target }) => {
  if (!target.closest("#unscreen")) return;
  lift();
  byId("hand").focus({ preventScroll: true });
});

// One who only reloads in their own turn has not let go of the device.
const why = withStorage((storage) => storage.getItem(KEY));
const [{ type: arrival }] = performance.getEntriesByType("navigation");
lift();
if (why === "sent" || (why && arrival !== "reload")) screen(why);
