// Keeps Armada's table up to date. An event only says that something changed; the page then
// fetches its own view of the table.

import "./clocks.js";
import { listen } from "./stream.js";
import { hideTrouble, isPartial, showTrouble } from "./site.js";

const RETRY_MILLISECONDS = 2000;
const HERE_MILLISECONDS = 10_000;

const game = document.getElementById("game");
const table = () => document.getElementById("table");
const plainTitle = document.title;

let latest = 0;
let requests = 0;
let failed = false;
let shown = { ...table().dataset };

function refresh() {
  htmx.ajax("GET", game.dataset.url, { source: game, target: "#table", swap: "morph" }).catch(() => {});
}

function catchUp() {
  if (!requests && latest > Number(table().dataset.version)) refresh();
}

/** Tell the server that this player is here, and learn whether the other still is. */
async function sayHere() {
  const { presence, seated, status } = table().dataset;
  if (!seated || status === "over") return;
  const body = new FormData(document.getElementById("send"));
  const answer = await fetch(`${game.dataset.url}here/`, { method: "POST", body }).catch(() => null);
  const isChoosing = table().querySelector(".chosen");
  if (!answer?.ok) return;
  const { opponent, version } = await answer.json();
  latest = Math.max(latest, version); // so a hidden tab, which has no stream, still gets its turn
  if (opponent !== presence && !isChoosing && !requests) refresh();
  else catchUp();
}

function chime() {
  if (localStorage.getItem("sound") !== "on") return;
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: 660 });
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.addEventListener("ended", () => audio.close());
  tone.start();
  tone.stop(audio.currentTime + 0.5);
}

function showSoundSwitch() {
  const box = document.getElementById("sound");
  if (box) box.checked = localStorage.getItem("sound") === "on";
}

game.addEventListener("change", ({ target }) => {
  if (target.id !== "sound") return;
  localStorage.setItem("sound", target.checked ? "on" : "off");
  chime();
});

function showTitle() {
  const { news } = table().dataset;
  document.title = news ? `${news} · ${plainTitle}` : plainTitle;
}

game.addEventListener("htmx:beforeRequest", ({ detail: { xhr } }) => {
  requests++;
  xhr.addEventListener("loadend", () => {
    requests--;
    if (!isPartial(xhr)) {
      showTrouble(xhr, refresh);
      failed = true;
      setTimeout(catchUp, RETRY_MILLISECONDS);
      return;
    }
    hideTrouble();
    failed = false;
    showTitle();
    showSoundSwitch();
    const { status, rematch, news } = table().dataset;
    if (news && !shown.news) chime();
    if (status === "over" && shown.status !== "over") scrollTo({ top: 0 }); // to the battle
    if (rematch && !shown.rematch) location.assign(rematch);
    shown = { status, rematch, news };
    setTimeout(catchUp);
  });
});

// The second half of a double click would undo a choice, or send whatever step has taken the
// button's place. Any other press shows at once, until the answer redraws it.
game.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button[form]");
    if (event.detail > 1 && button?.matches("[form=send], .chosen, .pressed")) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      button?.classList.add("pressed");
    }
  },
  true,
);

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.getElementById("button-cancel")?.click();
});

listen(`${game.dataset.url}events`, (version) => {
  latest = version;
  if (failed) refresh();
  else catchUp();
});
window.addEventListener("pagehide", () => {
  if (!table().dataset.seated) return;
  const body = new FormData(document.getElementById("send"));
  body.set("leaving", "yes");
  navigator.sendBeacon(`${game.dataset.url}here/`, body);
});
setInterval(sayHere, HERE_MILLISECONDS);
sayHere();
showTitle();
showSoundSwitch();
