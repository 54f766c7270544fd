// Armada's table: presses and keys. A press waits its turn, and is then judged on the table as it
// has come to be, so a quick run of them on a slow link does what it would on a fast one.

import "../clocks.js";
import "./motion.js";
import "./news.js";
import { moveInGrid } from "../grid.js";
import { ARROWS, onKey } from "../keys.js";
import { spendClick } from "../presses.js";
import { enqueue, game } from "../queue.js";
import { sendAside, table } from "./updates.js";

const BUTTONS = { p: "power", d: "draw", e: "end", c: "confirm", Escape: "cancel" };

function requestOf(button) {
  if (!button?.form) return null;
  const isStep = button.form.id === "send";
  const values = Object.fromEntries(new FormData(button.form));
  if (button.name) values[button.name] = button.value;
  const url = button.getAttribute("formaction") ?? button.form.getAttribute("action");
  button.classList.add("pressed");
  return { verb: isStep ? "POST" : "GET", url, values, target: "#table" };
}

const press = (id) => enqueue(() => requestOf(document.getElementById(id)));

/** While a live clock runs, no step may wait in the queue behind a remark or an offer. */
const isAside = (button) =>
  ["phrase", "ask", "offer"].includes(button.name) && game.querySelector(".clock.running[data-seconds]");

game.addEventListener("click", (event) => {
  const button = event.target.closest("button:is([form], [data-point]):not([data-plain])");
  if (!button) return;
  event.preventDefault();
  // The second half of a double click would undo a choice, or send whatever has taken its place.
  if (event.detail > 1 && button.matches("[form=send], .chosen, .pressed")) return;
  if (button.form || game.matches(".unsettled")) button.classList.add("pressed");
  // A quick player taps a ship again as soon as it has moved, and a square holds nothing else to press.
  if (!button.matches(".square")) spendClick();
  if (isAside(button)) sendAside(requestOf(button)).then(() => button.classList.remove("pressed"));
  // An answer names its offer. It is sent even if that has gone meanwhile, so that the server says so.
  else if (button.name === "offer") enqueue(requestOf(button));
  else press(button.id);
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
  else if (key in BUTTONS) press(`button-${BUTTONS[key]}`);
  else if (key === "n") goToNextChoice();
  else if (target.matches(".held") && ARROWS[key]?.[0]) neighbour(target, ARROWS[key][0])?.focus();
  else if (key in ARROWS && target.closest("#play")) table().querySelector("#fleets [tabindex='0']").focus();
  else return moveInGrid(key);
  return true;
});
