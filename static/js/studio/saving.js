// An editor's state is in its form. So a save waits for the last answer, and leaving asks first.

import { game, queue } from "../queue.js";
import { dropFaults, form } from "./form.js";

const state = () => JSON.stringify([...new FormData(form)].filter(([name]) => !PASSING.test(name)));
const PASSING = /^(csrfmiddlewaretoken|history|backwards|wanted|brush|chosen|card-.*)$/;
const opened = state();
const isUnsaved = Boolean(document.querySelector(".errornote"));
let isSaving = false;
let waiting = null; // the last press of a save button

form.addEventListener("submit", (event) => {
  isSaving = !queue.length;
  if (isSaving) return;
  event.preventDefault();
  waiting = event;
});

game.addEventListener("settled", () => {
  dropOutdatedFaults();
  const pressed = waiting;
  waiting = null;
  if (pressed) setTimeout(() => form.requestSubmit(pressed.submitter));
});

function dropOutdatedFaults() {
  const faults = form.querySelector(".editor-faults");
  if (!faults?.firstElementChild || state() === opened) return;
  const top = game.offsetTop;
  dropFaults(faults);
  faults.style.height = `${top - game.offsetTop}px`; // so that the board stays under the pointer
}

form.addEventListener("input", dropOutdatedFaults);

window.addEventListener("beforeunload", (event) => {
  if (!isSaving && (isUnsaved || state() !== opened)) event.preventDefault();
});

/** An answer leaves these fields alone: the author may have changed them since it was asked for. */
export function keepAsTyped(selector) {
  Idiomorph.defaults.callbacks.beforeNodeMorphed = (node) => !node.matches?.(selector);
}

/** Until its script listens, an editor is dimmed and takes no press, since it would lose it. */
export function open() {
  game.classList.remove("loading");
}
