// Choosing a card, and redrawing it as its fields change.

import "./saving.js";
import { enqueue, game, queue } from "../queue.js";

const send = (action, target, values = {}) =>
  enqueue({ verb: "POST", url: `${game.dataset.url}${action}/`, target, values });

game.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-send]");
  if (button) send(button.dataset.send, "#deck", { value: button.value });
});

// A request that still waits will carry this change too.
game.addEventListener("input", () => queue.length < 2 && send("edit", "#pictures"));
