// The battle, column by column. The style sheet plays it while the game has the class "fighting".

import { game } from "../queue.js";
import { playSound } from "../sound.js";
import { isStill } from "./flights.js";
import { byId } from "./places.js";
import { showTable } from "./scrolling.js";

const BEAT_MILLISECONDS = 900;

let timers = [];
let hasFought = false;

const columns = () => [...document.querySelectorAll(".column")];

function showScore(fought) {
  for (const [side, leader] of Object.entries({ ours: "near", theirs: "far" })) {
    const won = fought.filter((column) => column.dataset.leader === leader);
    document.querySelector(`#score .${side}`).textContent = won.length;
  }
}

function end() {
  if (!game.matches(".fighting")) return;
  timers.forEach(clearTimeout);
  if (document.activeElement === byId("skip")) byId("play").focus({ preventScroll: true });
  game.classList.remove("fighting");
  showScore(columns());
  playSound("fanfare");
}

function fight() {
  if (hasFought || !byId("battle")) return;
  hasFought = true;
  if (isStill()) return;
  game.style.setProperty("--beat", `${BEAT_MILLISECONDS}ms`);
  game.classList.add("fighting");
  showTable();
  showScore([]);
  timers = columns().map((_column, index) => {
    const clash = () => {
      playSound("broadside");
      showScore(columns().slice(0, index + 1));
    };
    return setTimeout(clash, (index + 1.3) * BEAT_MILLISECONDS);
  });
  timers.push(setTimeout(end, (columns().length + 1.2) * BEAT_MILLISECONDS));
}

// A hidden tab keeps its battle until it is looked at.
const fightInView = () => document.hidden || fight();

game.addEventListener("click", ({ target }) => target.closest("#skip, #sky") && end());
document.addEventListener("keydown", ({ key }) => key === "Escape" && end());
document.addEventListener("visibilitychange", fightInView);
game.addEventListener("htmx:afterSwap", fightInView);
fightInView();
