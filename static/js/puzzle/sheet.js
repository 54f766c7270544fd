// What a move does to the tiles, the marks and the undo list, until the server has its say.
// It follows services/progress.py and marking.py, and a test plays the two side by side.

import { cellName, judge, misfit, parseCell, piecesOf, rowsOf, seaOf } from "./judge.js";
import { notesAfter } from "./notes.js";

const MAX_UNDOS = 100;
const EMPTY = { placement: [], marks: [], trial_start: null };

export const cellsOf = (mark) => mark.outline ?? mark.among ?? [mark.at];
const cover = (tileset, laid) =>
  piecesOf(tileset, laid)
    .map(([cell]) => cell)
    .sort();

// PostgreSQL gives an object's keys back in an order of its own.
const KEYS = "placement marks trial_start tile at turn content heading outline side among proven";
const textOf = (value) => JSON.stringify(value, KEYS.split(" "));
export const same = (one, other) => textOf(one) === textOf(other);

/** One with only tiles is stored as a list. */
function readSheet(stored) {
  if (Array.isArray(stored)) return { ...EMPTY, placement: stored };
  return { ...stored, trial_start: stored.trial_start && readSheet(stored.trial_start) };
}

export const readState = (state) => ({
  ...state,
  sheet: readSheet(state.sheet),
  history: state.history.map(readSheet),
  future: state.future.map(readSheet),
});

/** Every way to lay a tile at these turns, in reading order, whether it fits or not. */
function places({ width, height }, tile, turns) {
  const cells = Array.from({ length: width * height }, (_, at) => [at % width, (at / width) | 0]);
  return turns.flatMap((turn) => cells.map((cell) => ({ tile, at: cellName(cell), turn })));
}

export const waysIn = (tileset, tile, cells) =>
  places(tileset, tile, [0, 1, 2, 3]).filter((laid) => same(cover(tileset, laid), cells));

/** Where a laid tile goes when it is turned: on in its outline, or to the nearest place that fits. */
export function turned(puzzle, { placement, marks }, laid) {
  const { tileset } = puzzle;
  const cells = cover(tileset, laid);
  const look = (turn) => rowsOf(tileset, laid.tile, turn).join();
  const isOwn = ({ tile, outline }) => same(outline, cells) && (tile ?? laid.tile) === laid.tile;
  const ways = marks.some(isOwn) ? waysIn(tileset, laid.tile, cells) : [];
  const looks = [...new Set(ways.map(({ turn }) => look(turn)))];
  const next = looks[(looks.indexOf(look(laid.turn)) + 1) % looks.length];
  if (looks.length > 1) return ways.find(({ turn }) => look(turn) === next);

  const others = placement.filter(({ tile }) => tile !== laid.tile);
  const sum = (names, axis) => names.reduce((total, name) => total + parseCell(name)[axis], 0);
  const drift = (moved) =>
    [0, 1].reduce(
      (all, axis) => all + (sum(cover(tileset, moved), axis) - sum(cells, axis)) ** 2,
      0,
    );
  for (const turn of [1, 2, 3].map((quarters) => (laid.turn + quarters) % 4)) {
    const fitting = places(tileset, laid.tile, look(turn) === look(laid.turn) ? [] : [turn])
      .filter((moved) => cover(tileset, moved).some((cell) => cells.includes(cell)))
      .filter((moved) => !misfit(puzzle, [...others, moved]));
    if (fitting.length) return fitting.sort((one, other) => drift(one) - drift(other))[0];
  }
  return null;
}

const overlap = (mark, cells) => cellsOf(mark).some((cell) => cells.includes(cell));

function areRivals(one, other) {
  if (one.outline && other.outline) {
    return (one.tile && one.tile === other.tile) || overlap(one, other.outline);
  }
  return one.at ? one.at === other.at : same(one, other);
}

function withMark(marks, added) {
  const all = [...marks.filter((mark) => !areRivals(mark, added)), added];
  return [...all.filter(({ proven }) => proven), ...all.filter(({ proven }) => !proven)];
}

function noted(marks, at, note, isOn) {
  const old = marks.find((mark) => mark.at === at);
  const [content, heading] = notesAfter([old?.content, old?.heading], note, isOn);
  if (content === old?.content && heading === old?.heading) return marks;
  if (!content) return marks.filter((mark) => mark !== old);
  return withMark(marks, { at, content, heading: heading || undefined });
}

/** The cells' own marks go first. If they have none, the outlines and lines through them go. */
function rubbedOut(marks, cells) {
  const touched = marks.filter((mark) => overlap(mark, cells));
  const own = touched.filter(({ at }) => at);
  return marks.filter((mark) => !(own.length ? own : touched).includes(mark));
}

/** A change that can be undone. */
function record(board, change) {
  const sheet = { ...board.sheet, ...change };
  if (same(sheet, board.sheet)) return board;
  return {
    ...board,
    sheet,
    history: [...board.history, board.sheet].slice(-MAX_UNDOS),
    future: [],
  };
}

const onTrialFrom = (start) => (sheet) => ({ ...sheet, trial_start: start });
const without = ({ sheet }, id) => sheet.placement.filter(({ tile }) => tile !== id);
const inTray = (board, tile, turn) => ({
  ...board,
  tray_turns: { ...board.tray_turns, [tile]: turn },
});

function marking(isOn) {
  return (board, { at, mark }, puzzle) => {
    const [cells, { marks, placement }] = [at.split(" "), board.sheet];
    if (cells.some((cell) => seaOf(puzzle, placement).has(cell))) return board;
    const note = (all, cell) => noted(all, cell, mark, isOn);
    return record(board, { marks: mark ? cells.reduce(note, marks) : rubbedOut(marks, cells) });
  };
}

const MOVES = {
  lay(board, { tile, at, turn, pencil }, puzzle) {
    const [others, { marks }] = [without(board, tile), board.sheet];
    const placement = [...others, { tile, at, turn }].sort((a, b) => (a.tile < b.tile ? -1 : 1));
    if (misfit(puzzle, placement)) return board;
    if (!pencil) return place(board, placement, puzzle);
    const outline = cover(puzzle.tileset, { tile, at, turn });
    const isMarked = marks.some((mark) => mark.tile === tile && same(mark.outline, outline));
    const change = {
      placement: others,
      marks: isMarked ? marks : withMark(marks, { tile, outline }),
    };
    return record(inTray(board, tile, turn), change);
  },
  lift: (board, { tile, turn }, puzzle) =>
    place(inTray(board, tile, turn), without(board, tile), puzzle),
  mark: marking(true),
  unmark: marking(false),
  undo({ sheet, history, future, ...rest }) {
    if (!history.length) return { ...rest, sheet, history, future };
    return {
      ...rest,
      sheet: history.at(-1),
      history: history.slice(0, -1),
      future: [...future, sheet],
    };
  },
  redo({ sheet, history, future, ...rest }) {
    if (!future.length) return { ...rest, sheet, history, future };
    return {
      ...rest,
      sheet: future.at(-1),
      history: [...history, sheet],
      future: future.slice(0, -1),
    };
  },
  restart: (board) => record(board, EMPTY),
  dismiss: (board) => board,
  try(board) {
    const begin = onTrialFrom(board.sheet);
    if (board.sheet.trial_start) return board;
    return { ...board, sheet: begin(board.sheet), future: board.future.map(begin) };
  },
  keep(board) {
    const { sheet, history, future } = board;
    if (!sheet.trial_start) return board;
    const end = onTrialFrom(null);
    const begun = [...history, sheet].findLastIndex((one) => same(one.trial_start, end(one)));
    const kept = history.map((one, index) => (index < begun ? one : end(one)));
    return { ...board, sheet: end(sheet), history: kept, future: future.map(end) };
  },
  back(board) {
    const { marks, trial_start: start } = board.sheet;
    if (!start) return board;
    const facts = marks.filter(
      (mark) => mark.proven && !start.marks.some((one) => same(one, mark)),
    );
    return record(board, { ...start, marks: facts.reduce(withMark, start.marks) });
  },
};

/** A tile that is laid away from its pencilled outline has moved, so the outline goes. */
function place(board, placement, { tileset }) {
  const isLeft = (mark) =>
    placement.some((laid) => laid.tile === mark.tile && !same(cover(tileset, laid), mark.outline));
  return record(board, {
    placement,
    marks: board.sheet.marks.filter((one) => one.proven || !isLeft(one)),
  });
}

export const isMove = (action) => action in MOVES;

/** A move that cannot be made changes nothing. */
export function afterMove(puzzle, before, { action, values }) {
  let board = MOVES[action](before, values, puzzle);
  const { placement, trial_start: start } = board.sheet;
  if (same(placement, before.sheet.placement)) return board;
  if (!before.sheet.placement.length && placement.length === 1 && !board.is_running) {
    board = { ...board, is_running: true };
    if (board.was_solved) {
      // Or else undo, redo or going back could finish the new run at once.
      const sheet = start?.placement.length ? onTrialFrom(null)(board.sheet) : board.sheet;
      board = { ...board, sheet, history: [onTrialFrom(null)(before.sheet)], future: [] };
    }
  }
  if (judge(puzzle, placement).verdict !== "solved") return board;
  return { ...board, sheet: { ...EMPTY, placement }, is_running: false, was_solved: true };
}
