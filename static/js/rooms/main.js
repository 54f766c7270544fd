// Keeps a room's page up to date, and takes its visitor to their table, board or next room.

import { listen } from "../stream.js";
import "./clocks.js";

const room = () => document.getElementById("room");
const refresh = () => htmx.trigger(room(), "changed");

// A room that had been run again before this page opened is being looked back at.
const knownSequel = room().dataset.sequel;
let isLeaving = false;

function go(url) {
  if (!isLeaving) location.assign(url);
  isLeaving = true;
}

function moveOn() {
  const { go: destination, sequel } = room().dataset;
  const isCountingDown = Boolean(room().querySelector(".countdown"));
  if (sequel && sequel !== knownSequel) go(sequel);
  else if (destination && !isCountingDown) go(destination);
}

document.addEventListener("run-out", () => (room().dataset.go ? go(room().dataset.go) : refresh()));
document.addEventListener("htmx:afterSwap", moveOn);

// What is being typed outlasts a change in the room.
Idiomorph.defaults.callbacks.beforeNodeMorphed = (node) => node.dataset?.typed === undefined;

if (room().dataset.events) {
  listen(room().dataset.events, (version) => {
    if (version > Number(room().dataset.version)) refresh();
  });
}
moveOn();
