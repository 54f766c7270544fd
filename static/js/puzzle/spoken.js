// The board in words, for those who hear the page. The server has translated them.

import { piecesOf, rowsOf, shipTiles, sideOf } from "./judge.js";
import { cellsOf, same } from "./sheet.js";
import { Tile } from "./tiles.js";

const { puzzle, words } = JSON.parse(document.getElementById("board-data").textContent);

export { puzzle };

const fill = (text, values) => text.replace(/%\((\w+)\)s/g, (_, name) => values[name]);

export function faultInWords([kind, cell, side], shots) {
  const shooters = shots.filter(({ end, hits }) => hits && end === cell).map(({ ship }) => ship);
  return fill(words.faults[`${kind} ${side}`], { cell, shooters: shooters.join(", ") });
}

function markInWords({ content, heading, tile, outline }) {
  if (content) return words.marks[heading ? `${content}-${heading}` : content];
  return (
    tile && fill(words.marked, { mark: fill(words.outline, { tile, cells: outline.join(", ") }) })
  );
}

function shapeInWords(tile, turn) {
  const cells = (row) => [...row].map((piece) => words.pieces[piece] ?? words.gap).join(", ");
  const said = (row, index) => fill(words.row, { number: index + 1, cells: cells(row) });
  return rowsOf(puzzle.tileset, tile, turn).map(said).join(" ");
}

/** Name what is on each cell, and each tile's shape as it is turned. */
export function describe({ sheet }, shots) {
  const { tileset, islands, clues } = puzzle;
  const said = [...islands, ...sheet.placement].flatMap((laid) => {
    const name = islands.includes(laid) ? words.island : fill(words.tile, laid);
    return piecesOf(tileset, laid).map(([cell, piece]) => [
      cell,
      `${words.pieces[piece]}, ${name}`,
    ]);
  });
  const covered = new Map(said);
  for (const side in clues) said.push(...clues[side].map((cell) => [cell, words[side]]));
  for (const { ship, end, hits } of shots)
    said.push([end, hits && fill(words.hit, { cell: ship })]);
  for (const mark of sheet.marks) {
    said.push(...cellsOf(mark).map((cell) => [cell, !covered.has(cell) && markInWords(mark)]));
  }
  for (const square of document.querySelectorAll("#squares rect")) {
    const name = square.id.replace("cell-", "");
    const own = said.filter(([cell, text]) => cell === name && text).map(([, text]) => text);
    square.setAttribute("aria-label", `${name}, ${own.join(", ") || words.empty}`);
  }
  for (const { id, at, turn, slot } of shipTiles(tileset).map((one) => new Tile(one))) {
    slot.nextElementSibling.textContent = `${at ? `${words.laid} ` : ""}${shapeInWords(id, turn)}`;
  }
}

/** What a move did. The board must have been described since. */
export function moveInWords(before, { sheet }, values) {
  const lying = ({ placement }, id) => placement.find(({ tile }) => tile === id);
  const tiles = shipTiles(puzzle.tileset);
  const said = tiles
    .filter((id) => id === values.tile || !same(lying(sheet, id), lying(before.sheet, id)))
    .map((tile) => {
      const laid = lying(sheet, tile);
      if (!laid)
        return `${fill(words.lifted, { tile })} ${shapeInWords(tile, new Tile(tile).turn)}`;
      const named = ([cell, piece]) => (sideOf(piece) ? `${cell} (${words.pieces[piece]})` : cell);
      const cells = piecesOf(puzzle.tileset, laid).sort().map(named).join(", ");
      return fill(words.lies, { tile, cells });
    });
  const count = tiles.length - sheet.placement.length;
  if (said.length && count) said.push(fill(words.left[count > 1 ? 1 : 0], { count }));
  if (!sheet.trial_start !== !before.sheet.trial_start) {
    said.push(sheet.trial_start ? words.tried : words.untried);
  }
  const marked = !values.tile && document.getElementById(`cell-${values.at}`);
  return marked ? marked.getAttribute("aria-label") : said.join(" ");
}
