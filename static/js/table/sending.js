// Sends a step, and shows it at once. The answer redraws the table, so a refused ship goes back.

import { enqueue, game, queue } from "../queue.js";
import { skipAnswersWhile } from "../site.js";
import { close, node, paidCards, stepText } from "./draft.js";
import { flourishEarly } from "./flourish.js";
import { animate } from "./motion.js";
import { keepStrengths } from "./outlook.js";
import { paint } from "./paint.js";
import { byId, cardNamed } from "./places.js";
import { screenIfLast } from "./screen.js";

let isChanging = false;

game.addEventListener("settled", () => {
  isChanging = false;
});

/** Whether a request that changes the table is on its way. */
export const isAwaitingAnswer = () => isChanging;

export function send(request) {
  isChanging = true;
  enqueue(request);
}

export function formRequest(form, values, url = form.getAttribute("action")) {
  const verb = form.id === "send" ? "POST" : "GET";
  const fields = Object.fromEntries(new FormData(form));
  return { verb, url, values: { ...fields, ...values }, target: "#table" };
}

function put(id, place) {
  const card = cardNamed(id);
  const home = place === "discard" ? document.querySelector("#discard ul") : byId(place);
  if (!card || !home) return; // what comes into a hand waits for the answer
  card.closest(".hand li")?.remove();
  card.classList.toggle("tall", place === "discard");
  home.append(card);
}

/** The request for the draft's step, which is drawn as played. A dragged card is `dropped`. */
export function stepRequest(dropped) {
  const { motion, outlook, step } = node();
  const request = formRequest(byId("send"), { step: stepText() });
  const paid = paidCards();
  close();
  paint();
  keepStrengths(outlook);
  flourishEarly(motion);
  animate(() => {
    for (const card of paid) put(card, "discard");
    for (const [card, , place] of motion.flights) put(card, place);
  }, dropped);
  screenIfLast(step);
  return request;
}

// A look at the table that was asked for before the step would put the ship back for a moment.
skipAnswersWhile(() => queue[0]?.verb === "GET" && queue[1]?.values?.step);
