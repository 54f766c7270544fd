// What a tap, a key or a drag does to the draft. None of them needs a request until a step is whole.

import { game, queue } from "../queue.js";
import { clear, draft, isChoice, isWhole, load, node, obstacle, point } from "./draft.js";
import { endPreview, preview } from "./outlook.js";
import { explain, paint } from "./paint.js";
import { byId } from "./places.js";
import { isScreened, veil } from "./screen.js";
import { isAwaitingAnswer, send, stepRequest } from "./sending.js";

let peeked = null;

/**
 * Run a judge, which may give a request. Behind an unanswered step it waits, and then sees the table
 * as it has come to be, so a quick run of presses on a slow link does what it would on a fast one.
 */
function whenReady(judge) {
  if (isScreened()) return;
  if (isAwaitingAnswer()) veil();
  if (isAwaitingAnswer() || (queue.length && !draft.choices)) return send(judge);
  const request = judge();
  if (request) send(request);
}

function whyNot(name) {
  if (draft.choices) return obstacle(name);
  return byId(name)?.querySelector(".card") ? byId("hand")?.dataset.waiting : "";
}

function choose(name, dropped) {
  if (name === "confirm") return isWhole() ? stepRequest() : null;
  if (name === "cancel") clear();
  const isDone = name === "cancel" || point(name);
  if (isWhole() && !node().questions) return stepRequest(dropped);
  paint();
  if (!isDone && byId(name)) explain(whyNot(name));
  return null;
}

export function press(name) {
  whenReady(() => choose(name));
}

/** A drag begins. It goes on with the draft if it can, and else starts another. */
export function pickUp(name) {
  whenReady(() => {
    if (node()?.step && isChoice(name)) return null; // it may be on its way to pay
    if (draft.path.at(-1) === name) return null;
    if (!isChoice(name) || node().next[name].step) clear();
    return choose(name);
  });
}

/** A drag ends on a square, on the discard pile, or nowhere. It is told when it is judged. */
export function drop(name, target, dropped, onJudged) {
  if (isScreened()) onJudged();
  whenReady(() => {
    onJudged();
    if (target === "discard" && isChoice(name)) return choose(name);
    if (draft.path.at(-1) !== name || target === name) return null;
    if (target && isChoice(target)) return choose(target, dropped);
    const reason = target?.includes(":") && node().wrong;
    choose(name); // takes it back
    explain(reason);
    return null;
  });
}

/** Show what choosing this would do. */
export function peek(name) {
  peeked = name;
  if (draft.choices) preview(name);
}

function peekAt(element) {
  const name = element?.closest("[data-point]")?.dataset.point;
  if (name !== peeked) peek(name);
}

game.addEventListener("pointerover", ({ target }) => peekAt(target));
game.addEventListener("pointerleave", () => peekAt(null));
game.addEventListener("focusin", ({ target }) => peekAt(target));

game.addEventListener("htmx:beforeSwap", endPreview);
game.addEventListener("htmx:afterSwap", () => {
  load();
  paint();
  peek(peeked);
});

load();
for (const name of byId("table").dataset.draft?.split(" ") ?? []) point(name);
paint();
