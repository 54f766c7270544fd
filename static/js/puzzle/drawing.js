// Draws a board that the server has not yet seen, as its templates would.

import { judge, parseCell, seaOf, shipTiles, sideOf } from "./judge.js";
import { cellsOf, same, waysIn } from "./sheet.js";
import { describe, faultInWords, puzzle } from "./spoken.js";
import { SVG, Tile, trace, UNIT } from "./tiles.js";

const MUZZLE = 26;
const ASIDE = 12;
const LINE_OFFSET = 33;

const find = (selector) => document.querySelector(selector);
const middle = (cell) => parseCell(cell).map((value) => (value + 0.5) * UNIT);

function svg(name, attributes, ...children) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes))
    if (value) element.setAttribute(key, value);
  element.append(...children.filter(Boolean));
  return element;
}

const seaArt = (name) => find("#board .rose").getAttribute("href").replace(/#.*/, `#${name}`);
const use = (name, kind) => svg("use", { class: kind, href: seaArt(name) });
const at = ([x, y], child, more = "") =>
  svg("g", { transform: `translate(${x} ${y})${more}` }, child);

function rim({ tile, at: corner, turn }) {
  const path = svg("path", {});
  trace(path, Object.assign(new Tile(tile), { turn }), parseCell(corner));
  return path;
}

function shot({ ship, end, hits }, isFull) {
  const [[fromX, fromY], [toX, toY]] = [middle(ship), middle(end)];
  const [dx, dy] = [Math.sign(toX - fromX), Math.sign(toY - fromY)];
  const [x, y] = [fromX + dx * MUZZLE - dy * ASIDE, fromY + dy * MUZZLE + dx * ASIDE];
  const length = Math.abs(toX - fromX + toY - fromY) - 2 * MUZZLE;
  const d = `M${x} ${y}l${dx * length} ${dy * length}`;
  return svg(
    "g",
    { "data-from": ship },
    svg("path", { class: hits ? "shot hits" : "shot", pathLength: hits && 1, d }),
    isFull && at([x + dx * 14, y + dy * 14], use("smoke", "smoke")),
    hits && at([x + dx * length, y + dy * length], use("hit", "burst"), " scale(.62)"),
  );
}

/** A solved board's ships, afloat or sunk. */
function fleet(sea, shots) {
  const ships = [...sea].filter(([, piece]) => sideOf(piece)).sort();
  const isHit = (cell) => shots.some(({ end, hits }) => hits && end === cell);
  const ship = ([cell, piece]) => {
    const across = "np".includes(piece) ? "-across" : "";
    const hull = [use(sideOf(piece) + across), isHit(cell) && use(`flood${across}`, "flood")];
    return at(middle(cell), svg("g", { class: isHit(cell) ? "sunk" : "afloat" }, ...hull));
  };
  const sunk = ships.filter(([cell]) => isHit(cell));
  return [...sunk.map(([cell]) => at(middle(cell), use("ripples", "ripples"))), ...ships.map(ship)];
}

function drawFire(sea, { verdict, shots, faults }) {
  const rings = [...new Set(faults.map(([, cell]) => cell))].sort().map(middle);
  const fire = [
    ...(verdict === "solved" ? fleet(sea, shots) : []),
    ...shots.map((one) => shot(one, verdict !== "incomplete")),
    ...rings.map(([cx, cy]) => svg("circle", { class: "fault", cx, cy, r: 45 })),
  ];
  const badges = Object.entries(puzzle.clues)
    .flatMap(([side, cells]) => cells.map((cell) => [cell, side]))
    .filter(([cell]) => sea.has(cell))
    .sort()
    .map(([cell, side]) => {
      const [x, y] = middle(cell);
      const transform = `translate(${x - 31} ${y - 31}) scale(.44)`;
      return svg("use", { href: seaArt(`clue-${side}`), transform });
    });
  const group = fire.length ? [svg("g", { class: "fire" }, ...fire)] : [];
  find("#picture > g.overlay").replaceChildren(...group, ...badges);
}

function frame({ tile, outline, proven }) {
  const tiles = tile ? [tile] : shipTiles(puzzle.tileset);
  const ways = tiles.flatMap((id) => waysIn(puzzle.tileset, id, outline).slice(0, 1));
  const [x, y] = outline.map(middle).sort((one, other) => one[1] - other[1])[0];
  const letters = svg("text", { x: x - 39, y: y - 22 }, ways.map((way) => way.tile).join("/"));
  const data = { "data-outline": tile, "data-cells": outline.join(" ") };
  return svg("g", { class: proven ? "frame proven" : "frame", ...data }, rim(ways[0]), letters);
}

function line({ side, among }, art) {
  const offset = side === "pirate" ? LINE_OFFSET : -LINE_OFFSET;
  const isColumn = among.every((cell) => cell[0] === among[0][0]);
  const beads = among.map(middle).map(([x, y]) => (isColumn ? [x + offset, y] : [x, y + offset]));
  return svg(
    "g",
    { class: "somewhere proven" },
    svg("path", { d: `M${beads.map((bead) => bead.join(" ")).join("L")}` }),
    ...beads.map(([x, y]) => svg("use", { href: `${art}#bead-${side}`, x, y })),
  );
}

function glyph({ at: cell, content, heading, proven }, art) {
  const [x, y] = middle(cell);
  const href = `${art}#${content}${heading ? `-${heading}` : ""}`;
  return svg("use", { class: proven ? "glyph proven" : "glyph", href, x, y, "data-cell": cell });
}

function drawMarks(sea, { marks, placement, trial_start: start }) {
  const { art } = find("#marks").dataset;
  const isOpen = (mark) =>
    cellsOf(mark).some((cell) => !sea.has(cell)) &&
    !cellsOf(mark).some((cell) => sideOf(sea.get(cell)) === mark.side);
  find("#marks").replaceChildren(
    ...marks.filter(({ outline }) => outline).map(frame),
    ...marks.filter((mark) => mark.among && isOpen(mark)).map((mark) => line(mark, art)),
    ...marks.filter((mark) => mark.at).map((mark) => glyph(mark, art)),
  );
  const tried = placement.filter(
    (laid) => start && !start.placement.some((one) => same(one, laid)),
  );
  find("#board .tried-tiles")?.remove();
  const rims = svg("g", { class: "tried-tiles" }, ...tried.map(rim));
  if (tried.length) find("#picture > g.overlay").before(rims);
}

function drawTools({ sheet, history, future }, isSolved) {
  const isEmpty = !sheet.placement.length && !sheet.marks.length;
  const isOnTrial = Boolean(sheet.trial_start);
  const set = (ids, change) => {
    for (const button of document.querySelectorAll(ids)) Object.assign(button, change);
  };
  set("#undo", { disabled: !history.length });
  set("#redo", { disabled: !future.length });
  set("#restart, #check", { disabled: isEmpty });
  set("#hint", { disabled: isSolved });
  set("#keep, #back", { hidden: !isOnTrial });
  set("#restart", { hidden: isOnTrial });
  set("#try", { hidden: isOnTrial || isSolved });
  set("#pencil, .more > .heading", { hidden: isSolved });
  set("#how", { hidden: sheet.placement.length > 0 });
}

/** Put away a hint, and tell the verdict. */
export function drawNews({ verdict, shots, faults }) {
  find("#board .advice")?.remove();
  for (const name of ["supposing", "faded", "advised"]) {
    for (const element of document.querySelectorAll(`.${name}`)) element.classList.remove(name);
  }
  const news = find("#news");
  news.replaceChildren();
  if (verdict === "incomplete") return;
  news.append(find(verdict === "solved" ? "#news-solved" : "#news-faults").content.cloneNode(true));
  for (const fault of faults) {
    const item = news.querySelector("ul").appendChild(document.createElement("li"));
    item.textContent = faultInWords(fault, shots);
  }
}

/** Returns the judgement. */
export function drawBoard(board) {
  const { sheet, tray_turns: turns } = board;
  const sea = seaOf(puzzle, sheet.placement);
  const judgement = judge(puzzle, sheet.placement);
  const { verdict } = judgement;
  for (const id of shipTiles(puzzle.tileset)) {
    const laid = sheet.placement.find(({ tile }) => tile === id);
    const lying = { at: laid ? parseCell(laid.at) : null, turn: laid?.turn ?? turns[id] ?? 0 };
    Object.assign(new Tile(id), lying).show();
  }
  drawMarks(sea, sheet);
  drawFire(sea, judgement);
  drawTools(board, verdict === "solved");
  describe(board, judgement.shots);
  find("#puzzle").dataset.verdict = verdict;
  find("#puzzle").classList.toggle("full", verdict !== "incomplete");
  find("#board").classList.toggle("whole", verdict === "solved");
  return judgement;
}
