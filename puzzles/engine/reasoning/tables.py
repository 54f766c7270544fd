"""A tile set's options, grouped by outline. A cell here is its index in reading order."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from ..cells import DIRECTIONS, EAST_WEST, Cell, Piece, Side
from ..marks import CellMark
from ..options import members, options_of
from ..tiles import Tile, TileSet

# What may stand on a cell is a set of these bits.
CLEAR, ROCK = 1, 2
BITS = {
    Piece.WATER: CLEAR,
    Piece.LOW_ROCK: CLEAR,
    Piece.HIGH_ROCK: ROCK,
    Piece.NAVY_NORTH_SOUTH: 4,
    Piece.NAVY_EAST_WEST: 8,
    Piece.PIRATE_NORTH_SOUTH: 16,
    Piece.PIRATE_EAST_WEST: 32,
}


def bits_of(pieces: Iterable[Piece]) -> int:
    return sum({BITS[piece] for piece in pieces})


@cache
def mark_allowing(cell: Cell, bits: int) -> CellMark | None:
    return CellMark.allowing(cell, (piece for piece in Piece if BITS[piece] & bits))


ANYTHING = bits_of(Piece)
SHIPS_OF = {side: bits_of(piece for piece in Piece if piece.side is side) for side in Side}
SURE_SIDE = {
    bits: side for side in Side for bits in range(1, ANYTHING) if not bits & ~SHIPS_OF[side]
}
FIRING_EAST_WEST = bits_of([Piece.NAVY_NORTH_SOUTH, Piece.PIRATE_NORTH_SOUTH])
FIRING_NORTH_SOUTH = bits_of([Piece.NAVY_EAST_WEST, Piece.PIRATE_EAST_WEST])


class Ray(NamedTuple):
    firing: int  # the ships that fire along it
    cells: tuple[int, ...]  # nearest first


class Spot(NamedTuple):
    """An outline on the board, with every tile and turn that has it."""

    cells: frozenset[Cell]
    area: int  # the same cells, as bits
    options: int
    clashing: int  # the other options that cover any of its cells
    shape: int  # the same for all the spots of tiles that share a shape


def _shape_of(tile: Tile) -> frozenset[frozenset[Cell]]:
    return frozenset(frozenset(shape.pieces) for shape in tile.shapes)


class Tables:
    def __init__(self, tileset: TileSet) -> None:
        self.tileset = tileset
        self.options = options_of(tileset)
        self.cells = tileset.cells
        self.index = {cell: index for index, cell in enumerate(self.cells)}
        self.covering = [self.options.covering[cell] for cell in self.cells]
        self.rays = [self._rays(cell) for cell in self.cells]
        self.crosses = [  # each cell, and then those within a shot of it
            (cell, *(other for ray in rays for other in ray.cells))
            for cell, rays in enumerate(self.rays)
        ]
        self.read_cross = [itemgetter(*cross) for cross in self.crosses]
        self.on_ship_tiles = bits_of(
            piece
            for tile in tileset.ship_tiles
            for shape in tile.shapes
            for piece in shape.pieces.values()
        )
        self.showing = cache(self._showing)
        self.sums = cache(self._sums)
        self._group_by_shape()
        self._group_by_outline()
        self._off_west = self.area(cell for cell in self.cells if cell.column > 0)
        self._off_east = self.area(cell for cell in self.cells if cell.column < tileset.width - 1)

    def _rays(self, cell: Cell) -> list[Ray]:
        return [
            Ray(
                FIRING_EAST_WEST if direction in EAST_WEST else FIRING_NORTH_SOUTH,
                tuple(self.index[reached] for reached in self.tileset.rays[cell, direction]),
            )
            for direction in DIRECTIONS
            if self.tileset.rays[cell, direction]
        ]

    def _group_by_shape(self) -> None:
        counts = Counter(map(_shape_of, self.tileset.tiles))
        shapes = list(counts)
        self.shape_of = {tile.id: shapes.index(_shape_of(tile)) for tile in self.tileset.tiles}
        self.tiles_of_shape = tuple(counts.values())
        self.sizes = [len(next(iter(shape))) for shape in shapes]
        self.of_shape = [0] * len(shapes)
        for tile, shape in self.shape_of.items():
            self.of_shape[shape] |= self.options.of_tile[tile]

    def _group_by_outline(self) -> None:
        self.pieces: list[list[tuple[int, int]]] = []
        sharing: dict[frozenset[Cell], list[int]] = {}
        for number, laid in enumerate(self.options.laid):
            pieces = self.tileset.pieces(laid)
            self.pieces.append([(self.index[cell], BITS[piece]) for cell, piece in pieces.items()])
            sharing.setdefault(frozenset(pieces), []).append(number)
        self.spot_on: dict[frozenset[Cell], Spot] = {}
        self.spot_of: dict[int, Spot] = {}
        self.turns: dict[int, int] = {}  # for each option, those of its tile in its outline
        for cells, numbers in sharing.items():
            options, touching = sum(1 << number for number in numbers), 0
            for cell in cells:
                touching |= self.options.covering[cell]
            shape = self.shape_of[self.options.laid[numbers[0]].tile]
            spot = Spot(cells, self.area(cells), options, touching ^ options, shape)
            self.spot_on[cells] = spot
            for number in numbers:
                self.spot_of[number] = spot
                self.turns[number] = options & self.options.of_tile[self.options.laid[number].tile]

    def area(self, cells: Iterable[Cell]) -> int:
        return sum(1 << self.index[cell] for cell in cells)

    def cells_in(self, area: int) -> tuple[Cell, ...]:
        return tuple(self.cells[index] for index in members(area))

    def spots(self, options: int) -> Iterator[Spot]:
        """The outlines of these options, each once."""
        while options:
            spot = self.spot_of[options.bit_length() - 1]
            yield spot
            options &= ~spot.options

    def regions(self, area: int) -> Iterator[int]:
        """The connected parts of an area."""
        width = self.tileset.width
        while area:
            region, grown = 0, area & -area
            while grown != region:
                region = grown
                sideways = (region & self._off_east) << 1 | (region & self._off_west) >> 1
                grown = (region | sideways | region << width | region >> width) & area
            yield region
            area ^= region

    def _showing(self, cell: int, bits: int) -> int:
        """The options that put one of these things on the cell."""
        shown = self.options.showing[self.cells[cell]]
        return sum(options for piece, options in shown.items() if BITS[piece] & bits)

    def _sums(self, spare: tuple[int, ...]) -> int:
        """Bit n is set if, with so many tiles of each shape, some have n cells between them."""
        sums = 1
        for size, count in zip(self.sizes, spare, strict=True):
            for _ in range(count):
                sums |= sums << size
        return sums


@lru_cache(maxsize=32)
def tables_of(tileset: TileSet) -> Tables:
    return Tables(tileset)
