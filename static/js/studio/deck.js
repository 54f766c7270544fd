// Choosing a card, and redrawing it as its fields change.
//
// The fields turn to a card at once, and each request carries them as they were when it was made.
// So what is typed goes to the card that was chosen, however late the answers come.

import { enqueue, game, queue } from "../queue.js";
import { form } from "./form.js";
import { keepAsTyped, open } from "./saving.js";

const PREFIX = "card-";
const chosen = form.elements.chosen;
const fields = () => [...game.querySelectorAll(`[name^=${PREFIX}]`)];
const drawnCards = () => new Map(JSON.parse(form.elements.cards.value).map((card) => [card.id, card]));
let cards = drawnCards();

function readFields() {
  const card = { lights: [] };
  for (const { name, type, value, checked } of fields()) {
    if (type !== "checkbox") card[name.slice(PREFIX.length)] = value;
    else if (checked) card.lights.push(value);
  }
  return card;
}

function show(id) {
  chosen.value = id;
  markChosen();
  const card = cards.get(id);
  for (const field of card ? fields() : []) {
    if (field.type === "checkbox") field.checked = card.lights.includes(field.value);
    else field.value = card[field.name.slice(PREFIX.length)];
  }
}

function markChosen() {
  for (const button of game.querySelectorAll("[data-send=choose]")) {
    button.setAttribute("aria-pressed", button.value === chosen.value);
  }
}

function send(action, target, value = "") {
  const card = readFields();
  if (cards.has(chosen.value)) cards.set(chosen.value, card);
  const values = { chosen: chosen.value, value };
  for (const [name, typed] of Object.entries(card)) values[PREFIX + name] = [typed].flat().join(" ");
  enqueue({ verb: "POST", url: `${game.dataset.url}${action}/`, target, values });
}

/** Each gives the card that the server will choose. If it chooses another, the page follows. */
const ACTIONS = {
  choose: (id) => id,
  add() {
    let number = 1;
    const id = () => `S${String(number).padStart(2, "0")}`;
    while (cards.has(id())) number++;
    cards.set(id(), cards.get(chosen.value));
    return id();
  },
  remove() {
    cards.delete(chosen.value);
    const ids = [...cards.keys()].sort();
    return ids.find((id) => id > chosen.value) ?? ids[0] ?? "";
  },
};

game.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-send]");
  if (!button || (button.value && !cards.has(button.value))) return;
  send(button.dataset.send, "#deck", button.value);
  show(ACTIONS[button.dataset.send](button.value));
});

game.addEventListener("input", () => {
  if (queue.length > 1 && queue.at(-1).target === "#pictures") queue.pop(); // this one carries it too
  send("edit", "#pictures");
});

game.addEventListener("htmx:afterSwap", () => queue.length > 1 && markChosen());

// The server stays on a card whose fields have a fault.
game.addEventListener("settled", () => {
  const id = game.querySelector("[data-send=choose][aria-pressed=true]")?.value ?? "";
  const typed = cards.get(id);
  cards = drawnCards();
  if (typed) cards.set(id, typed);
  if (id !== chosen.value) show(id);
});

keepAsTyped(`[name=chosen], [name^=${PREFIX}]`);
open(() => {
  cards = drawnCards();
  send("choose", "#deck", chosen.value);
});
