"""A tile set as an author draws it: a board, cut into tiles, with a piece on each cell."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import Any

from .cells import DIRECTIONS, Cell, Piece
from .errors import InvalidInput
from .options import members, options_of
from .tiles import GAP, SIZES, Laid, Tile, TileSet

TILING_BUDGET = 200_000

Part = dict[Cell, Piece]


@dataclass(frozen=True)
class Cutting:
    width: int
    height: int
    cells: Mapping[Cell, tuple[int, Piece]]
    """For each cell that is drawn, a number that its tile's cells share, and what it shows."""

    @classmethod
    def of(cls, tileset: TileSet) -> "Cutting | None":
        """One way in which the set fills its board, if one is found."""
        if (tiles := _tiling(tileset)) is None:
            return None
        return cls.from_tiles(tileset, tiles)

    @classmethod
    def from_tiles(cls, tileset: TileSet, tiles: Sequence[Laid]) -> "Cutting":
        parts = enumerate(tileset.pieces(laid) for laid in tiles)
        cells = {cell: (n, piece) for n, part in parts for cell, piece in part.items()}
        return cls(tileset.width, tileset.height, cells)

    @classmethod
    def read(cls, width: int, height: int, value: Any) -> "Cutting":
        """Cells off the board are kept, so that making it smaller by mistake loses nothing."""
        try:
            cells = {Cell.parse(name): (int(n), Piece(mark)) for name, (n, mark) in value.items()}
        except (ValueError, TypeError, AttributeError, OverflowError):
            raise InvalidInput("this is not a drawing") from None
        return cls(width, height, {at: it for at, it in cells.items() if max(at) < SIZES[-1]})

    def write(self) -> dict[str, Any]:
        return {cell.name: [n, piece.value] for cell, (n, piece) in sorted(self.cells.items())}

    @property
    def board(self) -> list[Cell]:
        return [Cell(x, y) for y in range(self.height) for x in range(self.width)]

    @property
    def bare(self) -> list[Cell]:
        return [cell for cell in self.board if cell not in self.cells]

    def draw_tile(self, stroke: Sequence[Cell]) -> "Cutting":
        """A stroke that starts on a tile adds to it. Any other makes a new one."""
        fresh = max((number for number, _ in self.cells.values()), default=0) + 1
        number = self.cells.get(stroke[0], (fresh,))[0]
        drawn = {cell: (number, self.cells.get(cell, (0, Piece.WATER))[1]) for cell in stroke}
        return replace(self, cells={**self.cells, **drawn})

    def paint(self, stroke: Sequence[Cell], piece: Piece) -> "Cutting":
        painted = {cell: (self.cells[cell][0], piece) for cell in stroke if cell in self.cells}
        return replace(self, cells={**self.cells, **painted})

    def erase(self, stroke: Sequence[Cell]) -> "Cutting":
        return replace(self, cells={at: it for at, it in self.cells.items() if at not in stroke})

    def parts(self) -> dict[str, Part]:
        """The tiles in reading order, by id: islands are I1, I2…, and ship tiles have letters."""
        letters = [*ascii_uppercase.replace("I", ""), *(f"Z{n}" for n in range(SIZES[-1] ** 2))]
        islands = (f"I{n}" for n in range(1, SIZES[-1] ** 2 + 1))
        ships = iter(letters)
        return {
            next(ships if any(piece.side for piece in part.values()) else islands): part
            for part in self._connected()
        }

    def _connected(self) -> Iterator[Part]:
        left = {cell: self.cells[cell] for cell in self.board if cell in self.cells}
        while left:
            first = next(iter(left))
            number, part, frontier = left[first][0], {}, [first]
            while frontier:
                cell = frontier.pop()
                if cell in left and left[cell][0] == number:
                    part[cell] = left.pop(cell)[1]
                    frontier += (cell.shifted(way) for way in DIRECTIONS)
            yield part

    def tileset(self, name: str, reach: int) -> TileSet:
        tiles = tuple(Tile(tile, drawing(part)) for tile, part in self.parts().items())
        return TileSet(name, self.width, self.height, reach, tiles)


def drawing(part: Mapping[Cell, str]) -> tuple[str, ...]:
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*part, strict=True))
    return tuple("".join(part.get(Cell(x, y), GAP) for x in columns) for y in rows)


def _tiling(tileset: TileSet) -> list[Laid] | None:
    options, tried = options_of(tileset), 0

    def extend(live: int, laid: int) -> int:
        nonlocal tried
        open_cells = [ways & live for ways in options.covering.values() if not ways & laid]
        if not open_cells:
            return laid
        for number in members(min(open_cells, key=int.bit_count)):
            if (tried := tried + 1) > TILING_BUDGET:
                break
            if found := extend(live & options.beside(number), laid | 1 << number):
                return found
        return 0

    return [options.laid[number] for number in members(extend(options.all, 0))] or None
