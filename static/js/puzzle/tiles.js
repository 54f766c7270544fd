// The tiles as the page shows them, and the geometry of moving one. `fits` only colours the preview.

import { cellName, parseCell } from "./judge.js";

export const UNIT = 100;
export const SVG = "http://www.w3.org/2000/svg";

export const board = () => document.getElementById("board");
export const pieces = () => [...board().querySelectorAll(".piece")];
const find = (selector, id) =>
  [...document.querySelectorAll(selector)].find((element) => element.dataset.tile === id);

export { cellName, parseCell };
const parseCells = (names) => names.split(" ").filter(Boolean).map(parseCell);
export const boardSize = () => [board().dataset.width / UNIT, board().dataset.height / UNIT];

export class Tile {
  constructor(id) {
    this.id = id;
    const { at, turn, cells } = this.piece.dataset;
    this.at = at ? parseCell(at) : null;
    this.turn = Number(turn);
    this.unturned = parseCells(cells);
  }

  get piece() {
    return find(".piece", this.id);
  }

  get slot() {
    return find(".slot", this.id);
  }

  get art() {
    return this.piece.querySelector("use").getAttribute("href");
  }

  get cells() {
    let cells = this.unturned;
    for (let done = 0; done < this.turn; done++) {
      const bottom = Math.max(...cells.map(([, y]) => y));
      cells = cells.map(([x, y]) => [bottom - y, x]);
    }
    return cells;
  }

  get size() {
    return [0, 1].map((axis) => 1 + Math.max(...this.cells.map((cell) => cell[axis])));
  }

  covering(at) {
    return this.cells.map(([x, y]) => cellName([at[0] + x, at[1] + y]));
  }

  middle(at) {
    return this.size.map((length, axis) => at[axis] + length / 2);
  }

  transform(at) {
    return `translate(${this.middle(at).map((value) => value * UNIT)}) rotate(${this.turn * 90})`;
  }

  /** Every place that keeps the tile on the board, nearest to this point first. */
  placesNear([px, py]) {
    const [columns, rows] = boardSize();
    const [width, height] = this.size;
    const taken = coveredCells(this.id);
    const places = [];
    for (let y = 0; y + height <= rows; y++) {
      for (let x = 0; x + width <= columns; x++) {
        const fits = !this.covering([x, y]).some((name) => taken.has(name));
        const distance = Math.hypot(x + width / 2 - px, y + height / 2 - py);
        places.push({ at: [x, y], fits, distance });
      }
    }
    return places.sort((one, other) => one.distance - other.distance);
  }

  /** Draw the tile where it now is, without waiting for the server. */
  show() {
    Object.assign(this.piece.dataset, { at: this.at ? cellName(this.at) : "", turn: this.turn });
    if (this.at) this.piece.setAttribute("transform", this.transform(this.at));
    this.slot.querySelector("use").setAttribute("transform", `rotate(${this.turn * 90})`);
    this.mark("laid", Boolean(this.at));
  }

  mark(name, on) {
    for (const element of [this.piece, this.slot]) element.classList.toggle(name, on);
  }
}

/** The cells under the islands and the laid tiles, but for this one. */
export function coveredCells(exceptId) {
  const tiles = pieces().map(({ dataset }) => new Tile(dataset.tile));
  return new Set([
    ...board().dataset.islands.split(" "),
    ...tiles.flatMap((tile) => (tile.at && tile.id !== exceptId ? tile.covering(tile.at) : [])),
  ]);
}

/** A point of the screen, in cells from the board's top left corner. */
export function onBoard(x, y) {
  const point = new DOMPoint(x, y).matrixTransform(board().getScreenCTM().inverse());
  return [point.x / UNIT, point.y / UNIT];
}

export function isOverBoard(point, margin = 0) {
  return boardSize().every((size, axis) => point[axis] > -margin && point[axis] < size + margin);
}

/** Outline where a tile would land, or nothing if there is no place. */
export function preview(tile, place) {
  const landing = document.getElementById("landing");
  landing.classList.toggle("shown", Boolean(place));
  if (!place) return;
  landing.classList.toggle("misfit", !place.fits);
  trace(landing, tile, place.at);
}

export function trace(path, tile, at) {
  const art = document.querySelector(tile.art);
  path.setAttribute("d", art.querySelector("path").getAttribute("d"));
  path.setAttribute("transform", `${tile.transform(at)} ${art.getAttribute("transform")}`);
}

const frames = () => [...board().querySelectorAll("#marks .frame")];

/** The tile whose outline holds this cell, turned to fill it, and its place there. */
export function outlinedOn(cell) {
  const frame = frames().find(({ dataset }) => dataset.outline && dataset.cells.split(" ").includes(cell));
  if (!frame) return null;
  const cells = frame.dataset.cells.split(" ");
  const tile = new Tile(frame.dataset.outline);
  for (let tried = 0; tried < 4; tried++) {
    const place = tile.placesNear([0, 0]).find(({ at }) => tile.covering(at).every((one) => cells.includes(one)));
    if (place) return { tile, place };
    tile.turn = (tile.turn + 1) % 4;
  }
  return null;
}
