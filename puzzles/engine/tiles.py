"""Tiles, their turns, and the sets that they come in."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from .cells import DIRECTIONS, Cell, Direction, Piece, Side
from .errors import InvalidInput, quoted

SIZES = range(2, 9)
MAX_TILES = 20
TURNS = range(4)
GAP = "."


class Laid(NamedTuple):
    """A tile turned clockwise by quarter turns, with its bounding box's top left corner on `at`."""

    tile: str
    at: Cell
    turn: int


@dataclass(frozen=True)
class Shape:
    """A tile's drawing at one turn."""

    rows: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def pieces(self) -> dict[Cell, Piece]:
        return {
            Cell(x, y): Piece(mark)
            for y, row in enumerate(self.rows)
            for x, mark in enumerate(row)
            if mark != GAP
        }

    def turned(self) -> "Shape":
        """The drawing after a quarter turn clockwise."""
        columns = zip(*reversed(self.rows), strict=True)
        return Shape(tuple("".join(map(_turned_mark, column)) for column in columns))


def _turned_mark(mark: str) -> str:
    return mark if mark == GAP else Piece(mark).turned()


@dataclass(frozen=True)
class Tile:
    id: str
    rows: tuple[str, ...]

    def __post_init__(self) -> None:
        for fault in _drawing_faults(quoted(self.id), self.rows):
            raise fault

    @cached_property
    def shapes(self) -> tuple[Shape, ...]:
        """The drawing at each of the four turns."""
        shapes = [Shape(self.rows)]
        while len(shapes) < len(TURNS):
            shapes.append(shapes[-1].turned())
        return tuple(shapes)

    @cached_property
    def sides(self) -> frozenset[Side]:
        return frozenset(piece.side for piece in self.shapes[0].pieces.values() if piece.side)

    @property
    def is_island(self) -> bool:
        return not self.sides

    def lowest_turn(self, turn: int) -> int:
        """The lowest turn that looks like this one."""
        return self.shapes.index(self.shapes[turn])


def _drawing_faults(tile: str, rows: Sequence[str]) -> Iterator[InvalidInput]:
    if not rows or not rows[0]:
        yield InvalidInput("tile %(tile)s has an empty drawing", tile=tile)
    if len(rows) > SIZES[-1] or len(rows[0]) > SIZES[-1]:
        yield InvalidInput(
            "tile %(tile)s is more than %(most)s cells long", tile=tile, most=SIZES[-1]
        )
    if any(len(row) != len(rows[0]) for row in rows):
        yield InvalidInput(
            "tile %(tile)s has rows of different lengths: fill them out with %(gap)s",
            tile=tile,
            gap=quoted(GAP),
        )
    if unknown := set("".join(rows)) - {GAP, *Piece}:
        yield InvalidInput(
            "tile %(tile)s has the character %(value)s: use only %(choices)s and %(gap)s",
            tile=tile,
            value=quoted(min(unknown)),
            choices=" ".join(Piece),
            gap=GAP,
        )
    edges = rows[0], rows[-1], [row[0] for row in rows], [row[-1] for row in rows]
    if any(set(edge) == {GAP} for edge in edges):
        yield InvalidInput("tile %(tile)s is drawn with an empty outer row or column", tile=tile)
    if not _connected(set(Shape(tuple(rows)).pieces)):
        yield InvalidInput("tile %(tile)s is not in one piece", tile=tile)


def _connected(cells: set[Cell]) -> bool:
    frontier = [cells.pop()]
    while frontier:
        cell = frontier.pop()
        reached = cells & {cell.shifted(direction) for direction in DIRECTIONS}
        cells -= reached
        frontier += reached
    return not cells


@dataclass(frozen=True)
class TileSet:
    """A board and the tiles that fill it. Sets that play alike are equal, whatever their names."""

    name: str = field(compare=False)
    width: int
    height: int
    range: int
    tiles: tuple[Tile, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "tiles", tuple(sorted(self.tiles, key=lambda tile: tile.id)))
        for fault in self._faults():
            raise fault

    def _faults(self) -> Iterator[InvalidInput]:
        if self.width not in SIZES or self.height not in SIZES:
            yield InvalidInput(
                "the board must be %(least)s to %(most)s cells each way",
                least=SIZES[0],
                most=SIZES[-1],
            )
        if self.range < 1:
            yield InvalidInput("the range must be at least 1")
        if len(self.tiles) > MAX_TILES:
            yield InvalidInput(
                "there are %(count)s tiles, and at most %(most)s are allowed",
                count=len(self.tiles),
                most=MAX_TILES,
            )
        if not any(Side.NAVY in tile.sides for tile in self.tiles):
            yield InvalidInput("no tile has a navy ship")
        if not any(Side.PIRATE in tile.sides for tile in self.tiles):
            yield InvalidInput("no tile has a pirate ship")
        area = sum(len(tile.shapes[0].pieces) for tile in self.tiles)
        if area != self.width * self.height:
            yield InvalidInput(
                "the tiles cover %(count)s cells, but the board has %(cells)s",
                count=area,
                cells=self.width * self.height,
            )
        seen: dict[Shape, str] = {}
        for tile in self.ship_tiles:
            if twin := seen.get(tile.shapes[0]):
                yield InvalidInput(
                    "tiles %(other)s and %(tile)s look alike",
                    other=quoted(twin),
                    tile=quoted(tile.id),
                )
            seen |= dict.fromkeys(tile.shapes, tile.id)

    @cached_property
    def by_id(self) -> dict[str, Tile]:
        return {tile.id: tile for tile in self.tiles}

    @cached_property
    def islands(self) -> tuple[Tile, ...]:
        return tuple(tile for tile in self.tiles if tile.is_island)

    @cached_property
    def ship_tiles(self) -> tuple[Tile, ...]:
        return tuple(tile for tile in self.tiles if not tile.is_island)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell of the board, in reading order."""
        return tuple(Cell(x, y) for y in range(self.height) for x in range(self.width))

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell.column < self.width and 0 <= cell.row < self.height

    @property
    def rays(self) -> Mapping[tuple[Cell, Direction], tuple[Cell, ...]]:
        """The cells that a shot from each cell could reach each way, nearest first."""
        return _rays(self.width, self.height, self.range)

    def pieces(self, *tiles: Laid) -> dict[Cell, Piece]:
        """What these laid tiles put on each cell that they cover."""
        return {
            Cell(left + x, top + y): piece
            for tile, (left, top), turn in tiles
            for (x, y), piece in self.by_id[tile].shapes[turn].pieces.items()
        }

    def canonical(self, laid: Laid) -> Laid:
        return laid._replace(turn=self.by_id[laid.tile].lowest_turn(laid.turn))

    def positions(self, tile: Tile) -> Iterator[Laid]:
        """Every way to lay a tile on the empty board, with look-alike turns counted once."""
        for turn, shape in enumerate(tile.shapes):
            if tile.lowest_turn(turn) == turn:
                for y in range(self.height - shape.height + 1):
                    first = y * self.width
                    for cell in self.cells[first : first + max(self.width - shape.width + 1, 0)]:
                        yield Laid(tile.id, cell, turn)


@lru_cache(maxsize=64)
def _rays(width: int, height: int, reach: int) -> dict[tuple[Cell, Direction], tuple[Cell, ...]]:
    cells = {Cell(x, y) for x in range(width) for y in range(height)}
    distances = range(1, min(reach, SIZES[-1]) + 1)
    return {
        (cell, way): tuple(filter(cells.__contains__, (cell.shifted(way, n) for n in distances)))
        for cell in cells
        for way in DIRECTIONS
    }
