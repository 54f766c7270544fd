// A daily's result goes to the device's own way of sharing, where it has one.

import { game } from "./moves.js";

function offer() {
  const button = document.getElementById("share");
  if (button) button.hidden = !navigator.share;
}

game.addEventListener("click", ({ target }) => {
  if (!target.closest("#share")) return;
  // It is refused if the player closes the list of apps.
  navigator.share({ text: document.getElementById("result").value }).catch(() => {});
});

game.addEventListener("htmx:afterSwap", offer);
offer();
