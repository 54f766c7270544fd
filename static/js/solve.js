// When a move fills the board, its ships fire in turn. css/solve.css does the drawing.
// A page that is loaded full plays nothing, and any press or key skips to the end.

import { game, onRedraw } from "./puzzle/moves.js";
import { playSound } from "./sound.js";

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

/** Returns when the last shot lands. */
function timeShots() {
  const shots = [...game.querySelectorAll("#board [data-from]")];
  const ships = [...new Set(shots.map(({ dataset }) => dataset.from))];
  const pace = game.querySelector("#board.whole") ? SOLVED : FAILED;
  const gap = Math.min(pace.gap, pace.fleet / ships.length);
  for (const shot of shots) {
    shot.style.setProperty("--fires", `${gap * ships.indexOf(shot.dataset.from)}s`);
  }
  return gap * ships.length + FLIGHT;
}

function fire() {
  const fired = timeShots();
  game.style.setProperty("--fired", `${fired}s`);
  game.classList.add("firing");
  playSound("broadside");
  if (game.querySelector("#board.whole")) playSound("fanfare", fired);
}

const skip = () => game.classList.remove("firing");

let before = fullBoard();

onRedraw(({ type }) => {
  const now = fullBoard();
  if (now !== before) skip();
  if (now && now !== before) fire();
  else if (type === "drawn") skip();
  else timeShots(); // the server's drawing has taken over the script's, in mid-volley
  before = now;
});
game.addEventListener("pointerdown", skip);
document.addEventListener("keydown", skip);
