// Both games' sounds, made by oscillators. They are off until the player asks for them.

import { load, store } from "./storage.js";

const VOLUME = 0.15;

// Each note is its wave, its first and last pitch in hertz, and its start and length in seconds.
const SOUNDS = {
  turn: [["sine", 660, 660, 0, 0.5]],
  move: [["triangle", 260, 180, 0, 0.1]],
  lay: [["triangle", 200, 110, 0, 0.12]],
  draw: [["triangle", 500, 760, 0, 0.08]],
  build: [
    ["square", 190, 150, 0, 0.06],
    ["square", 230, 170, 0.12, 0.08],
  ],
  scout: [
    ["sine", 1320, 1300, 0, 0.3],
    ["sine", 1320, 1300, 0.25, 0.2],
  ],
  launch: [["sawtooth", 110, 880, 0, 0.4]],
  tow: [
    ["sawtooth", 98, 120, 0, 0.16],
    ["sawtooth", 120, 150, 0.2, 0.16],
  ],
  push: [["triangle", 420, 70, 0, 0.3]],
  recharge: [
    ["sine", 523, 523, 0, 0.12],
    ["sine", 659, 659, 0.09, 0.12],
    ["sine", 1047, 1047, 0.18, 0.25],
  ],
  drain: [["sine", 880, 110, 0, 0.5]],
  salvage: [
    ["square", 988, 940, 0, 0.05],
    ["triangle", 330, 660, 0.1, 0.25],
  ],
  block: [["square", 90, 45, 0.1, 0.35]],
  heartbeat: [
    ["sine", 90, 50, 0.3, 0.18],
    ["sine", 80, 45, 0.52, 0.25],
  ],
  broadside: [
    ["sawtooth", 140, 35, 0, 0.35],
    ["sawtooth", 110, 30, 0.12, 0.4],
  ],
  fanfare: [
    ["triangle", 392, 392, 0, 0.2],
    ["triangle", 523, 523, 0.18, 0.2],
    ["triangle", 784, 784, 0.36, 0.6],
  ],
};

const isOn = () => load("sound") === "on";

let audio = null;

/** It begins after `wait` seconds. */
export function playSound(name, wait = 0) {
  if (!isOn() || !(name in SOUNDS)) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [type, frequency, lastFrequency, delay, length] of SOUNDS[name]) {
    const start = audio.currentTime + wait + delay;
    const tone = new OscillatorNode(audio, { type, frequency });
    const volume = new GainNode(audio);
    tone.frequency.setValueAtTime(frequency, start);
    tone.frequency.exponentialRampToValueAtTime(lastFrequency, start + length);
    volume.gain.setValueAtTime(VOLUME, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

function showSwitch() {
  const box = document.getElementById("sound");
  if (box) box.checked = isOn();
}

document.addEventListener("change", ({ target }) => {
  if (target.id !== "sound") return;
  store("sound", target.checked ? "on" : "off");
  playSound("turn");
});
document.addEventListener("htmx:afterSwap", showSwitch);
showSwitch();
