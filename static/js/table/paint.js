// Shows the draft: what is lit and chosen, the question and its buttons. With no script, the server
// draws the same from `?draft=`.

import { chosen, draft, isChoice, isFreshStart, isWhole, node, owed } from "./draft.js";
import { preview, showPromises } from "./outlook.js";
import { byId, create } from "./places.js";

const LOOKS = ["ready", "lit", "chosen"];

function lookOf(name) {
  if (isChoice(name)) return draft.path.length ? "lit" : "ready";
  return chosen().includes(name) ? "chosen" : "";
}

function setFlag(element, name, isSet) {
  if (isSet) element.setAttribute(name, "true");
  else element.removeAttribute(name);
}

function paintThing(thing) {
  const name = thing.dataset.point;
  const look = lookOf(name);
  const isPointable = Boolean(look) || isFreshStart(name);
  const isPaying = draft.payment.includes(name);
  for (const one of LOOKS) thing.classList.toggle(one, one === look);
  thing.classList.toggle("pointable", isPointable);
  thing.classList.toggle("paying", isPaying);
  setFlag(thing, "aria-disabled", !isPointable);
  setFlag(thing, "aria-pressed", look === "chosen");
  thing.querySelector(".paid")?.remove();
  if (isPaying) thing.append(create("span", "paid", draft.choices.labels.payment));
}

function buttonLabels() {
  if (!draft.choices) return {};
  const { confirm, cancel } = draft.choices.labels;
  const labels = { ...node().buttons };
  if (isWhole()) labels.confirm = confirm;
  if (draft.path.length) labels.cancel = cancel;
  return labels;
}

function paintButtons() {
  const labels = buttonLabels();
  const row = document.querySelector("#prompt .row");
  const buttons = [...row.querySelectorAll("[data-point]")];
  const shown = buttons.map((button) => button.textContent);
  if (shown.join() === Object.values(labels).join()) return;
  const hadFocus = buttons.includes(document.activeElement);
  for (const button of buttons) button.remove();
  for (const [name, label] of Object.entries(labels)) {
    const button = create("button", "button", label);
    button.classList.toggle("primary", name === "power" || name === "confirm");
    button.id = `button-${name}`;
    button.dataset.point = name;
    row.append(button);
  }
  if (hadFocus) byId("prompt").focus({ preventScroll: true });
}

function question() {
  const { question, questions } = node();
  return question ?? questions[owed()];
}

/** Put a reason in place of the question, until the next press. */
export function explain(reason, look = "reason") {
  const line = byId("question") ?? byId("waiting");
  if (!line || !reason) return;
  line.textContent = reason;
  line.className = look;
}

export function paint() {
  if (!byId("question")) return;
  for (const thing of document.querySelectorAll(".square, .held")) paintThing(thing);
  paintButtons();
  byId("question").textContent = draft.choices ? question() : "…";
  byId("question").className = "";
  byId("table").dataset.draft = chosen().join(" ");
  byId("sky").classList.toggle("drafting", draft.path.length > 0);
  showPromises();
  preview();
}
