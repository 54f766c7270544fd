// Armada's table: its clicks and keys.

import "../clocks.js";
import "./again.js";
import "./battle.js";
import "./discard.js";
import "./drag.js";
import "./news.js";
import "./scrolling.js";
import { moveInGrid } from "../grid.js";
import { ARROWS, onKey } from "../keys.js";
import { spendClick } from "../presses.js";
import { game } from "../queue.js";
import { explain } from "./paint.js";
import { press } from "./pointing.js";
import { formRequest, isAwaitingAnswer, send } from "./sending.js";
import { sendAside, table } from "./updates.js";

const BUTTONS = { p: "power", d: "draw", e: "end", c: "confirm", Escape: "cancel" };

function requestOf(button) {
  if (!button?.form) return null;
  button.classList.add("pressed");
  const values = button.name ? { [button.name]: button.value } : {};
  return formRequest(button.form, values, button.getAttribute("formaction") ?? undefined);
}

/** While a live clock runs, no step may wait in the queue behind a remark or an offer. */
const isAside = (button) =>
  ["phrase", "ask", "offer"].includes(button.name) && game.querySelector(".clock.running[data-seconds]");

function submit(button) {
  button.classList.add("pressed");
  if (isAside(button)) sendAside(requestOf(button)).then(() => button.classList.remove("pressed"));
  // An answer names its offer. It is sent even if that has gone meanwhile, so that the server says so.
  else if (button.name === "offer") send(requestOf(button));
  else send(() => requestOf(document.getElementById(button.id)));
}

game.addEventListener("click", (event) => {
  const column = event.target.closest(".column");
  if (column) explain(column.firstElementChild.textContent, "");
  const button = event.target.closest("button:is([form], [data-point]):not([data-plain])");
  if (!button) return;
  event.preventDefault();
  // The second half of a double click would undo a choice, or send whatever has taken its place.
  if (event.detail > 1 && button.matches(".button, .chosen, .pressed")) return;
  // A quick player taps a ship again as soon as it has moved, and a square holds nothing else to press.
  if (!button.matches(".square")) spendClick();
  if (!button.dataset.point) return submit(button);
  if (isAwaitingAnswer()) button.classList.add("pressed");
  press(button.dataset.point);
});

game.addEventListener("settled", () => {
  for (const button of game.querySelectorAll(".pressed")) button.classList.remove("pressed");
});

function goToNextChoice() {
  const choices = [...table().querySelectorAll("button.ready, button.lit, #prompt button")];
  const follows = (one) => document.activeElement.compareDocumentPosition(one) & Node.DOCUMENT_POSITION_FOLLOWING;
  (choices.find(follows) ?? choices[0])?.focus();
}

function neighbour(held, way) {
  const hand = [...table().querySelectorAll(".held")];
  return hand[hand.indexOf(held) + way];
}

onKey((key, { target }) => {
  const held = /^[1-9]$/.test(key) && table().querySelectorAll(".held")[key - 1];
  if (held) press(held.id);
  else if (key in BUTTONS) press(BUTTONS[key]);
  else if (key === "n") goToNextChoice();
  else if (target.matches(".held") && ARROWS[key]?.[0]) neighbour(target, ARROWS[key][0])?.focus();
  else if (key in ARROWS && target.closest("#play")) table().querySelector("#fleets [tabindex='0']").focus();
  else return moveInGrid(key);
  return true;
});
