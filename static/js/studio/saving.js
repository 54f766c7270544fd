// An editor's state is in its form. So a save waits for the last answer, and leaving asks first.

import { game, queue } from "../queue.js";
import { discardDraft, keepDraft, restoreDraft } from "./drafts.js";
import { dropFaults, form } from "./form.js";

const state = () => JSON.stringify([...new FormData(form)].filter(([name]) => !PASSING.test(name)));
const PASSING = /^(csrfmiddlewaretoken|history|backwards|wanted|brush|chosen|card-.*)$/;
const notice = document.getElementById("draft");
const opened = state();
const isUnsaved = Boolean(document.querySelector(".errornote"));
let sent = null; // the form as it was saved, when Back has led to it again
let isLeaving = false;
let waiting = null; // the last press of a save button

const isChanged = () => state() !== (sent ?? opened);
const keep = () => keepDraft({ isSent: state() === sent });

form.addEventListener("submit", (event) => {
  isLeaving = !queue.length;
  if (isLeaving) return keepDraft({ isSent: true });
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
form.addEventListener("input", keep);
game.addEventListener("htmx:afterSwap", keep);

notice.querySelector("button").addEventListener("click", () => {
  isLeaving = true;
  discardDraft();
  location.reload();
});

window.addEventListener("beforeunload", (event) => {
  if (!isLeaving && (isUnsaved || isChanged())) event.preventDefault();
});

/** An answer leaves these fields alone: the author may have changed them since it was asked for. */
export function keepAsTyped(selector) {
  Idiomorph.defaults.callbacks.beforeNodeMorphed = (node) => !node.matches?.(selector);
}

/**
 * Until its script listens, an editor is dimmed and takes no press, since it would lose it.
 * `redraw` is given the values of a draft that has been put back in the form.
 */
export function open(redraw) {
  const draft = restoreDraft();
  if (draft) {
    if (draft.isSent) sent = state();
    notice.hidden = !isChanged();
    redraw(draft.values);
  }
  game.classList.remove("loading");
}
