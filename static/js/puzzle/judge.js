// The shots and the verdict, as in engine/rules.py. Tests hold the two together.

export const parseCell = (name) => [name.charCodeAt(0) - 97, Number(name.slice(1)) - 1];
export const cellName = ([x, y]) => String.fromCharCode(97 + x) + (y + 1);

const SIDES = { N: "navy", n: "navy", P: "pirate", p: "pirate" };
const TURNED = { N: "n", n: "N", P: "p", p: "P" };
const SUNK = { peace: [], pirates: ["navy"], navy: ["pirate"], war: ["navy", "pirate"] };

export const sideOf = (piece) => SIDES[piece];
export const shipTiles = ({ tiles }) => Object.keys(tiles).filter((id) => /[np]/i.test(tiles[id]));

/** A tile's drawing after so many quarter turns. */
export function rowsOf(tileset, tile, turn) {
  if (!turn) return tileset.tiles[tile];
  const rows = [...rowsOf(tileset, tile, turn - 1)].reverse();
  return [...rows[0]].map((_, x) => rows.map((row) => TURNED[row[x]] ?? row[x]).join(""));
}

/** What a laid tile puts on each cell that it covers. */
export function piecesOf(tileset, { tile, at, turn }) {
  const [left, top] = parseCell(at);
  return rowsOf(tileset, tile, turn)
    .flatMap((row, y) => [...row].map((piece, x) => [cellName([left + x, top + y]), piece]))
    .filter(([, piece]) => piece !== ".");
}

export const seaOf = ({ tileset, islands }, placement) =>
  new Map([...islands, ...placement].flatMap((laid) => piecesOf(tileset, laid)));

const holds = ({ width, height }, [x, y]) => x >= 0 && x < width && y >= 0 && y < height;

export function misfit({ tileset, islands }, placement) {
  const ids = new Set(placement.map(({ tile }) => tile));
  if (shipTiles(tileset).filter((id) => ids.has(id)).length < placement.length) return "bad_tile";
  const cells = [...islands, ...placement].flatMap((laid) => piecesOf(tileset, laid));
  if (!cells.every(([cell]) => holds(tileset, parseCell(cell)))) return "off_board";
  return new Map(cells).size < cells.length ? "overlap" : null;
}

/** Every shot that stays on the board. One that crosses an uncovered cell is no hit yet. */
export function broadsides(tileset, sea) {
  const shots = [];
  for (const ship of [...sea.keys()].sort().filter((cell) => sideOf(sea.get(cell)))) {
    const [x, y] = parseCell(ship);
    const firesAcross = "NP".includes(sea.get(ship));
    for (const way of firesAcross ? [1, -1] : [-1, 1]) {
      let [end, isCertain] = [ship, true];
      for (let far = 1; far <= tileset.range; far++) {
        const cell = firesAcross ? [x + way * far, y] : [x, y + way * far];
        if (!holds(tileset, cell)) break;
        end = cellName(cell);
        isCertain &&= sea.has(end);
        if (sea.has(end) && !"~o".includes(sea.get(end))) break;
      }
      const struck = sideOf(sea.get(end));
      const hits = isCertain && Boolean(struck) && struck !== sideOf(sea.get(ship));
      if (end !== ship) shots.push({ ship, end, hits });
    }
  }
  return shots;
}

/** The verdict, the shots so far, and on a full board each fault as [kind, cell, side]. */
export function judge(puzzle, placement) {
  const { tileset, mode, clues } = puzzle;
  const verdict = misfit(puzzle, placement);
  if (verdict) return { verdict, shots: [], faults: [] };
  const sea = seaOf(puzzle, placement);
  const shots = broadsides(tileset, sea);
  if (placement.length < shipTiles(tileset).length) {
    return { verdict: "incomplete", shots, faults: [] };
  }
  const standing = (cell) => sideOf(sea.get(cell));
  const missed = Object.entries(clues)
    .flatMap(([side, cells]) => cells.map((cell) => ["missed", cell, side]))
    .filter(([, cell, side]) => standing(cell) !== side)
    .sort();
  const wrong = [...sea.keys()].flatMap((cell) => {
    const isHit = shots.some(({ end, hits }) => hits && end === cell);
    const isDoomed = SUNK[mode].includes(standing(cell));
    return isHit === isDoomed ? [] : [[isHit ? "hit" : "spared", cell, standing(cell)]];
  });
  const failure = missed.length ? "clue_missed" : wrong.length && "goal_missed";
  return { verdict: failure || "solved", shots, faults: [...missed, ...wrong.sort()] };
}
