// An editor's state is in its form. So a save waits for the last answer, and leaving asks first.

import { game, queue } from "../queue.js";

const form = game.closest("form");
const state = () => JSON.stringify([...new FormData(form)].filter(([name]) => !PASSING.test(name)));
const PASSING = /^(history|backwards|wanted|brush|chosen|card-.*)$/;
const saved = document.querySelector(".errornote") ? null : state();
let isSaving = false;

form.addEventListener("submit", (event) => {
  isSaving = !queue.length;
  if (isSaving) return;
  event.preventDefault();
  const again = () => setTimeout(() => form.requestSubmit(event.submitter));
  game.addEventListener("settled", again, { once: true });
});

window.addEventListener("beforeunload", (event) => {
  if (!isSaving && state() !== saved) event.preventDefault();
});
