// When a move fills the board, its ships fire in turn. css/solve.css does the drawing.
// A page that is loaded full plays nothing, and any press or key skips to the end.

import { playSound } from "./sound.js";

const game = document.getElementById("game");

/** In seconds: between two ships, and for the whole fleet. A board that fails is told so sooner. */
const SOLVED = { gap: 0.3, fleet: 2.1 };
const FAILED = { gap: 0.06, fleet: 0.4 };
const FLIGHT = 0.35;

/** Where the tiles lie, if that is all of them. */
function fullBoard() {
  if (!game.querySelector("#puzzle.full")) return "";
  const pieces = [...game.querySelectorAll(".piece")];
  return pieces.map(({ dataset }) => `${dataset.at}/${dataset.turn}`).join();
}

function fire() {
  const shots = [...game.querySelectorAll("#board [data-from]")];
  const ships = [...new Set(shots.map(({ dataset }) => dataset.from))];
  const pace = game.querySelector("#board.whole") ? SOLVED : FAILED;
  const gap = Math.min(pace.gap, pace.fleet / ships.length);
  for (const shot of shots) {
    shot.style.setProperty("--fires", `${gap * ships.indexOf(shot.dataset.from)}s`);
  }
  game.style.setProperty("--fired", `${gap * ships.length + FLIGHT}s`);
  game.classList.add("firing");
  playSound("broadside");
  if (pace === SOLVED) playSound("fanfare", gap * ships.length + FLIGHT);
}

const skip = () => game.classList.remove("firing");

let before = fullBoard();

game.addEventListener("htmx:beforeSwap", skip);
game.addEventListener("htmx:afterSwap", () => {
  const now = fullBoard();
  if (now && now !== before) fire();
  before = now;
});
game.addEventListener("pointerdown", skip);
document.addEventListener("keydown", skip);
