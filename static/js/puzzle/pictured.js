// For a child who reads little: a hint's tile moves from the tray to its place, and the browser's
// own voice reads the page's few words.

import { onBoard, UNIT } from "./tiles.js";

const FLIGHT_MILLISECONDS = 2600;

const game = document.getElementById("game");
const { lang } = document.documentElement;

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return onBoard(x + width / 2, y + height / 2);
}

function flyGhost() {
  for (const animation of document.getAnimations())
    if (animation.id === "flight") animation.cancel();
  const ghost = game.querySelector(".supposed.move");
  const slot = game.querySelector(".slot.advised svg");
  if (!ghost || !slot || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [from, to] = [centreOf(slot), centreOf(ghost)];
  const start = from.map((value, axis) => `${(value - to[axis]) * UNIT}px`).join(" ");
  const frames = [
    { translate: start, opacity: 0.3, easing: "ease-in-out" },
    { translate: "0 0", opacity: 0.93, offset: 0.4 },
    { translate: "0 0", opacity: 0.93 },
  ];
  ghost.animate(frames, { id: "flight", duration: FLIGHT_MILLISECONDS, iterations: 3 });
}

/** One on the device itself, if there is one, since another sends the words away. */
function voice() {
  const voices =
    window.speechSynthesis?.getVoices().filter((one) => one.lang.startsWith(lang)) ?? [];
  return voices.find((one) => one.localService) ?? voices[0];
}

function readAloud() {
  const news = [...game.querySelectorAll("#news :is(h2, p)")];
  const parts = news.length ? news : [...game.querySelectorAll(".goal p")];
  const words = new SpeechSynthesisUtterance(
    parts.map((part) => part.textContent.trim()).join(". "),
  );
  Object.assign(words, { lang, voice: voice() });
  speechSynthesis.cancel();
  speechSynthesis.speak(words);
}

const offerVoice = () => game.classList.toggle("speaks", Boolean(voice()));

window.speechSynthesis?.addEventListener("voiceschanged", offerVoice);
game.addEventListener("click", ({ target }) => target.closest("#read-aloud") && readAloud());
game.addEventListener("htmx:afterSwap", flyGhost);
offerVoice();
flyGhost();
