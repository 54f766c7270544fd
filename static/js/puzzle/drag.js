// Dragging a tile by mouse or finger. A press that does not move is a tap, which main.js handles.

import { game, lay, lift } from "./moves.js";
import { SVG, Tile, board, isOverBoard, onBoard, preview } from "./tiles.js";

const SLOP_PIXELS = 6;
const SNAP_CELLS = 0.8;

let drag = null;
let dropped = false;

export const isDragging = () => Boolean(drag?.ghost);

game.addEventListener("pointerdown", (event) => {
  dropped = false;
  if (isDragging()) return turnDragged(); // a second finger
  const grabbed = event.target.closest(".piece, .slot:not(.laid)");
  if (!grabbed || event.button !== 0) return;
  const art = grabbed.querySelector("use");
  const { a, b, e, f } = art.getScreenCTM();
  const scale = Math.hypot(a, b);
  drag = {
    id: grabbed.dataset.tile,
    pointer: event.pointerId,
    start: [event.clientX, event.clientY],
    reach: [(e - event.clientX) / scale, (f - event.clientY) / scale], // to the tile's middle
  };
});

function pickUp() {
  drag.tile = new Tile(drag.id);
  drag.ghost = document.createElementNS(SVG, "svg");
  drag.ghost.classList.add("ghost");
  drag.ghost.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", drag.tile.art);
  document.body.append(drag.ghost);
  game.setPointerCapture(drag.pointer);
  game.classList.add("dragging");
  game.dispatchEvent(new Event("pickup"));
}

function follow() {
  const { tile, ghost, point, reach } = drag;
  const scale = board().getScreenCTM().a;
  const middle = point.map((value, axis) => value + reach[axis] * scale);
  const transform = `translate(${middle}) scale(${scale}) rotate(${tile.turn * 90})`;
  ghost.firstChild.setAttribute("transform", transform);
  tile.mark("lifted", true);
  const places = isOverBoard(onBoard(...point), 0.3) ? tile.placesNear(onBoard(...middle)) : [];
  drag.place = places.find(({ fits, distance }) => fits && distance < SNAP_CELLS) ?? places[0];
  preview(tile, drag.place);
}

export function turnDragged() {
  drag.tile.turn = (drag.tile.turn + 1) % 4;
  drag.reach = [-drag.reach[1], drag.reach[0]];
  follow();
}

export function cancelDrag() {
  if (isDragging()) {
    drag.ghost.remove();
    drag.tile.mark("lifted", false);
    game.classList.remove("dragging");
    preview(drag.tile, null);
    dropped = true;
  }
  drag = null;
}

document.addEventListener("pointermove", (event) => {
  if (event.pointerId !== drag?.pointer) return;
  drag.point = [event.clientX, event.clientY];
  const moved = Math.hypot(drag.point[0] - drag.start[0], drag.point[1] - drag.start[1]);
  if (!drag.ghost && moved > SLOP_PIXELS) pickUp();
  if (drag.ghost) follow();
});

document.addEventListener("pointerup", (event) => {
  if (event.pointerId !== drag?.pointer) return;
  const { tile, place } = drag;
  cancelDrag();
  if (place) lay(tile, place);
  else if (tile) lift(tile);
});

document.addEventListener("pointercancel", cancelDrag);

// The click that ends a drag is not a tap.
game.addEventListener("click", (event) => dropped && event.detail && event.stopPropagation(), true);

// Browsers ignore `touch-action` on shapes inside an SVG, so a laid tile stops the scroll here.
game.addEventListener(
  "touchmove",
  (event) => drag && event.cancelable && event.preventDefault(),
  { passive: false },
);

game.addEventListener("htmx:afterSwap", () => isDragging() && follow());
