"""Every way to lay a set's tiles, numbered so that a set of them is the bits of one integer."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .cells import DIRECTIONS, SHIPS, Cell, Piece, Side
from .challenge import Challenge, Mode
from .tiles import Laid, TileSet


class Reach(NamedTuple):
    """One cell of a ray, as sets of options."""

    ships: int  # put a ship of the kind that the ray looks for on this cell
    clear: int  # let a shot pass over this cell
    solid: int  # stop a shot on this cell


Ray = tuple[Reach, ...]


class Duties(NamedTuple):
    """What a mode asks of the cells around some ships."""

    truces: tuple[Ray, ...]  # no ray may reach one of its ships
    threats: tuple[tuple[Ray, ...], ...]  # in each group, some ray must reach one of its ships


def members(options: int) -> Iterator[int]:
    while options:
        lowest = options & -options
        yield lowest.bit_length() - 1
        options ^= lowest


class Options:
    """The tables of one tile set. They know nothing of any challenge's answer."""

    def __init__(self, tileset: TileSet) -> None:
        self.tileset = tileset
        self.laid = [laid for tile in tileset.tiles for laid in tileset.positions(tile)]
        self.number = {laid: number for number, laid in enumerate(self.laid)}
        self.pieces = [tileset.pieces(laid) for laid in self.laid]
        self.all = (1 << len(self.laid)) - 1
        self.of_tile = dict.fromkeys(tileset.by_id, 0)
        self.covering = dict.fromkeys(tileset.cells, 0)
        self.showing = {cell: dict.fromkeys(Piece, 0) for cell in tileset.cells}
        for number, laid in enumerate(self.laid):
            self.of_tile[laid.tile] |= 1 << number
            for cell, piece in self.pieces[number].items():
                self.covering[cell] |= 1 << number
                self.showing[cell][piece] |= 1 << number
        self.beside = [self._beside(number) for number in range(len(self.laid))]
        self._ship_duties: dict[tuple[Mode, Cell, Piece], Duties] = {}
        self._duties: dict[Mode, dict[int, Duties]] = {mode: {} for mode in Mode}

    def _beside(self, number: int) -> int:
        """The options that can share the board with this one, itself included."""
        clashing = self.of_tile[self.laid[number].tile]
        for cell in self.pieces[number]:
            clashing |= self.covering[cell]
        return self.all & ~clashing | 1 << number

    def with_ship(self, cell: Cell, side: Side) -> int:
        return sum(self.showing[cell][ship] for ship in SHIPS if ship.side is side)

    def around(self, laid: tuple[Laid, ...]) -> int:
        """The options that can share the board with all these tiles, theirs included."""
        live = self.all
        for tile in laid:
            live &= self.beside[self.number[tile]]
        return live

    def opening(self, challenge: Challenge) -> int:
        """The options that agree with a challenge's islands and clues."""
        live = self.around(challenge.islands)
        for cell, side in challenge.clues:
            live &= ~self.covering[cell] | self.with_ship(cell, side)
        return live

    def duties(self, mode: Mode, number: int) -> Duties:
        """What the mode asks once this option is laid."""
        known = self._duties[mode]
        if number not in known:
            pieces = self.pieces[number].items()
            ships = [self.ship_duties(mode, cell, piece) for cell, piece in pieces if piece.side]
            known[number] = Duties(
                tuple(ray for ship in ships for ray in ship.truces),
                tuple(group for ship in ships for group in ship.threats),
            )
        return known[number]

    def ship_duties(self, mode: Mode, cell: Cell, ship: Piece) -> Duties:
        key = mode, cell, ship
        if key not in self._ship_duties:
            self._ship_duties[key] = self._find_duties(*key)
        return self._ship_duties[key]

    def _find_duties(self, mode: Mode, cell: Cell, ship: Piece) -> Duties:
        assert ship.side
        doomed = mode.sinks(ship.side)
        enemies = [enemy for enemy in SHIPS if enemy.side is ship.side.enemy]
        truces, threat = [], []
        for direction in DIRECTIONS:
            shooters = [enemy for enemy in enemies if direction in enemy.broadsides]
            if direction in ship.broadsides and not mode.sinks(ship.side.enemy):
                truces.append(self._ray(cell, direction, enemies))
            elif not doomed:
                truces.append(self._ray(cell, direction, shooters))
            if doomed:
                threat.append(self._ray(cell, direction, shooters))
        threats = (tuple(filter(None, threat)),) if doomed else ()
        return Duties(tuple(filter(None, truces)), threats)

    def _ray(self, start: Cell, direction: tuple[int, int], ships: list[Piece]) -> Ray:
        ray = []
        for cell in self.tileset.ray(start, direction):
            shown = self.showing[cell]
            clear = shown[Piece.WATER] | shown[Piece.LOW_ROCK]
            ray.append(
                Reach(sum(shown[ship] for ship in ships), clear, self.covering[cell] ^ clear)
            )
        return tuple(ray)


@lru_cache(maxsize=32)
def options_of(tileset: TileSet) -> Options:
    return Options(tileset)
