// The step that the player is putting together. It is a walk down the tree of choices that came
// with the position (`presenters/choices.py`), so nothing here knows a rule.

import { byId, readData } from "./places.js";

export const draft = {
  choices: null,
  path: [], // the names chosen so far
  payment: [], // the names of the cards that pay
};

let source = null;

/** Take up the table's choices. What is chosen stays chosen for as long as they are the same. */
export function load() {
  const text = byId("choices")?.textContent;
  if (text === source && draft.choices) return;
  source = text;
  draft.choices = readData("choices");
  clear();
}

export function clear() {
  draft.path = [];
  draft.payment = [];
}

/** Once a step is sent, nothing can be chosen until the answer brings the next choices. */
export function close() {
  clear();
  draft.choices = null;
}

export const node = () => draft.path.reduce((at, name) => at.next[name], draft.choices?.tree);

export const chosen = () => [...draft.path, ...draft.payment];

export const owed = () => (node()?.cost ?? 0) - draft.payment.length;

export const isWhole = () => Boolean(node()?.step) && owed() === 0;

/** Whether this can be chosen next. */
export function isChoice(name) {
  if (!draft.choices) return false;
  if (!node().step) return Object.hasOwn(node().next, name);
  return owed() > 0 && name.startsWith("card:") && !chosen().includes(name);
}

/** Whether another step can be begun with this, in place of the one just begun. */
export const isFreshStart = (name) =>
  draft.path.length === 1 && Boolean(draft.choices.tree.next[name]?.next);

/** Choose it, or take it back if it is chosen. Say whether that changed anything. */
export function point(name) {
  if (isChoice(name)) {
    (node().step ? draft.payment : draft.path).push(name);
  } else if (draft.payment.includes(name)) {
    draft.payment = draft.payment.filter((paid) => paid !== name);
  } else if (draft.path.includes(name)) {
    draft.path.length = draft.path.lastIndexOf(name);
    draft.payment = [];
  } else if (isFreshStart(name)) {
    draft.path = [name];
  } else {
    return false;
  }
  return true;
}

/** Why pointing at this does nothing. */
export function obstacle(name) {
  if (!draft.choices) return "";
  const { obstacles, labels } = draft.choices;
  if (node().step) return name.startsWith("card:") ? labels.paid : "";
  const isOwn = !name.startsWith("enemy:");
  if (!draft.path.length || (draft.path.length === 1 && isOwn && name in obstacles)) {
    return obstacles[name] ?? "";
  }
  return node().wrong;
}

export const paidCards = () => draft.payment.map((name) => name.replace("card:", ""));

export const stepText = () => [node().step, ...paidCards()].join(" ");
