// On every page of a pupil or of a class's tablet. It takes a pupil to a race or a round that
// starts, and takes a tablet back to the names once it has been left alone.

import { jsonOf } from "../site.js";
import { listen } from "../stream.js";

const WARNING_SECONDS = 30;
const PATIENCE_IN_PLAY = 4; // times as long, for one who waits for a start or for an opponent
const FORM_MILLISECONDS = 30_000; // a form that has not left the page by then is taken not to

const { dataset } = document.getElementById("device");
const isTablet = "idle" in dataset;
let lastTouch = Date.now();
let isLeaving = false;
let formUnderWay = null;

function leave(how) {
  if (!isLeaving) how();
  isLeaving = true;
}

async function answerCall() {
  const call = await jsonOf(await fetch(`${dataset.url}call.json`).catch(() => null));
  if (!call || formUnderWay) return;
  const isSomeoneElse = call.sitting !== dataset.sitting || call.is_pupil !== "pupil" in dataset;
  if (isSomeoneElse || call.is_tablet !== isTablet) leave(() => location.replace(dataset.url));
  else if (call.go && call.go !== location.pathname && !("atNames" in dataset)) {
    leave(() => location.assign(call.go));
  }
}

// To go elsewhere would cut short the answer to a form, which may bring the next pupil's cookie.
window.addEventListener("submit", ({ defaultPrevented }) => {
  if (defaultPrevented) return;
  clearTimeout(formUnderWay);
  formUnderWay = setTimeout(() => {
    formUnderWay = null;
    answerCall();
  }, FORM_MILLISECONDS);
});

function watchIdleness() {
  const isInPlay = document.querySelector(
    "#room[data-waiting], #table[data-status=playing], #summons",
  );
  const limit = dataset.idle * (isInPlay ? PATIENCE_IN_PLAY : 1);
  const idle = (Date.now() - lastTouch) / 1000;
  document.getElementById("dozing").hidden = idle < limit - WARNING_SECONDS;
  if (idle >= limit) leave(() => document.getElementById("next-pupil").requestSubmit());
}

listen(`${dataset.url}events`, () => {
  answerCall();
  if (document.getElementById("desk")) htmx.trigger("#desk", "changed");
});
document.addEventListener("visibilitychange", () => document.hidden || answerCall());

if (isTablet) setInterval(() => document.hidden || answerCall(), dataset.beat * 1000);
if (isTablet && !("atNames" in dataset)) {
  setInterval(watchIdleness, 1000);
  for (const name of ["pointerdown", "keydown", "wheel"]) {
    document.addEventListener(
      name,
      () => {
        watchIdleness(); // the touch that wakes it may be the next pupil's
        lastTouch = Date.now();
      },
      true,
    );
  }
}
