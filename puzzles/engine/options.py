"""Every way to lay a set's tiles, numbered so that a set of them is the bits of one integer."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial
from typing import NamedTuple

from .cells import DIRECTIONS, SHIPS, Cell, Direction, Piece, Side
from .challenge import Challenge, Mode
from .tiles import Laid, Tile, TileSet


class Reach(NamedTuple):
    """One cell of a ray, as sets of options."""

    ships: int  # put a ship of the kind that the ray looks for on this cell
    clear: int  # let a shot pass over this cell
    solid: int  # stop a shot on this cell


Ray = tuple[Reach, ...]


class Threat(NamedTuple):
    """A ship that must be hit: one of these rays must reach one of its ships."""

    cell: Cell
    rays: tuple[Ray, ...]


class Duties(NamedTuple):
    """What a mode asks of the cells around some ships."""

    truces: tuple[Ray, ...]  # no ray may reach one of its ships
    threats: tuple[Threat, ...]


def members(options: int) -> Iterator[int]:
    while options:
        lowest = options & -options
        yield lowest.bit_length() - 1
        options ^= lowest


def shooters(live: int, rays: tuple[Ray, ...]) -> int:
    """The options that might still hit a ship along its rays."""
    found = 0
    for ray in rays:
        for ships, clear, _ in ray:
            found |= ships
            if not live & clear:
                break
    return found & live


class Options:
    """The tables of one tile set. They know nothing of any challenge's answer."""

    def __init__(self, tileset: TileSet) -> None:
        self.tileset = tileset
        self.laid: list[Laid] = []
        self.of_tile: dict[str, int] = {}
        self.showing = {cell: dict.fromkeys(Piece, 0) for cell in tileset.cells}
        for tile in tileset.tiles:
            self._add(tile)
        self.number = {laid: number for number, laid in enumerate(self.laid)}
        self.all = (1 << len(self.laid)) - 1
        self.covering = {cell: sum(shown.values()) for cell, shown in self.showing.items()}
        # The rest is worked out as a search asks for it: most options are never tried.
        self.beside = cache(self._beside)
        self.with_ship = cache(self._with_ship)
        self.duties = {mode: cache(partial(self._duties, mode)) for mode in Mode}
        self._ship_duties = cache(self._find_ship_duties)
        self._reach = cache(self._find_reach)

    def _add(self, tile: Tile) -> None:
        first, width = len(self.laid), self.tileset.width
        shown = list(self.showing.values())
        offsets = [
            [(y * width + x, piece) for (x, y), piece in shape.pieces.items()]
            for shape in tile.shapes
        ]
        self.laid += self.tileset.positions(tile)
        for number, (_, (x, y), turn) in enumerate(self.laid[first:], first):
            bit, corner = 1 << number, y * width + x
            for offset, piece in offsets[turn]:
                shown[corner + offset][piece] |= bit
        self.of_tile[tile.id] = (1 << len(self.laid)) - (1 << first)

    def bits(self, tiles: Iterable[Laid]) -> int:
        return sum(1 << self.number[laid] for laid in tiles)

    def opening(self, challenge: Challenge) -> int:
        """The options that agree with a challenge's islands and clues."""
        live = self.all
        for island in challenge.islands:
            live &= self.beside(self.number[island])
        for cell, side in challenge.clues:
            live &= ~self.covering[cell] | self.with_ship(cell, side)
        return live

    def _beside(self, number: int) -> int:
        """The options that can share the board with this one, itself included."""
        clashing = self.of_tile[self.laid[number].tile]
        for cell in self.tileset.pieces(self.laid[number]):
            clashing |= self.covering[cell]
        return self.all ^ clashing | 1 << number

    def _with_ship(self, cell: Cell, side: Side) -> int:
        return sum(self.showing[cell][ship] for ship in SHIPS if ship.side is side)

    def _duties(self, mode: Mode, number: int) -> Duties:
        """What the mode asks once this option is laid."""
        truces: tuple[Ray, ...] = ()
        threats: tuple[Threat, ...] = ()
        for cell, piece in self.tileset.pieces(self.laid[number]).items():
            if piece in SHIPS:
                ship = self._ship_duties(mode, cell, piece)
                truces += ship.truces
                threats += ship.threats
        return Duties(truces, threats)

    def _find_ship_duties(self, mode: Mode, cell: Cell, ship: Piece) -> Duties:
        truces, rays = [], []
        for direction, forbidden, wanted in _watches(mode, ship):
            if cells := self.tileset.rays[cell, direction]:
                if forbidden:
                    truces.append(tuple([self._reach(reached, forbidden) for reached in cells]))
                if wanted:
                    rays.append(tuple([self._reach(reached, wanted) for reached in cells]))
        assert ship.side
        return Duties(tuple(truces), (Threat(cell, tuple(rays)),) if mode.sinks(ship.side) else ())

    def _find_reach(self, cell: Cell, ships: tuple[Piece, ...]) -> Reach:
        shown = self.showing[cell]
        clear = shown[Piece.WATER] | shown[Piece.LOW_ROCK]
        return Reach(sum(shown[ship] for ship in ships), clear, self.covering[cell] ^ clear)


@cache
def _watches(
    mode: Mode, ship: Piece
) -> list[tuple[Direction, tuple[Piece, ...], tuple[Piece, ...]]]:
    """Each way from a ship: the enemies that must not be first there, and those that should be."""
    assert ship.side
    doomed = mode.sinks(ship.side)
    enemies = tuple(enemy for enemy in SHIPS if enemy.side is ship.side.enemy)
    watches = []
    for direction in DIRECTIONS:
        firing = tuple(enemy for enemy in enemies if direction in enemy.broadsides)
        if direction in ship.broadsides and not mode.sinks(ship.side.enemy):
            forbidden = enemies
        else:
            forbidden = () if doomed else firing
        watches.append((direction, forbidden, firing if doomed else ()))
    return watches


@lru_cache(maxsize=32)
def options_of(tileset: TileSet) -> Options:
    return Options(tileset)
