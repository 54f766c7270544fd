// Telling the player what has happened: in the tab's title, by a chime, and to a screen reader.

import { game } from "../queue.js";
import { announce } from "../site.js";
import { table } from "./updates.js";

const plainTitle = document.title.replace(`${table().dataset.news} · `, "");
const sayings = () => [...game.querySelectorAll("[data-say]")].map(({ textContent }) => textContent.trim());
let said = sayings();
let shown = { ...table().dataset };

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

game.addEventListener("htmx:afterSwap", () => {
  const { status, rematch, news, number } = table().dataset;
  showTitle();
  showSoundSwitch();
  for (const line of [...game.querySelectorAll("[data-line]")].reverse()) {
    if (Number(line.dataset.line) > Number(shown.number)) announce(line.textContent.replace(/^\S+ /, ""));
  }
  if (news && !shown.news) chime();
  if (status !== shown.status) {
    announce(game.querySelector("#result, #prompt p")?.textContent);
    scrollTo({ top: 0 }); // to the battle
  }
  const fresh = sayings().filter((text) => !said.includes(text));
  for (const text of fresh) announce(text);
  // On a phone, the button that asks for advice is far below the board that the advice is about.
  if (fresh.length && document.getElementById("advice")) scrollTo({ top: 0 });
  said = sayings();
  if (rematch && !shown.rematch) location.assign(rematch);
  shown = { status, rematch, news, number };
});

showTitle();
showSoundSwitch();
