"""A challenge: islands, a mode and clues."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .cells import Cell, Side
from .errors import InvalidInput, quoted
from .tiles import Laid, TileSet


class Mode(StrEnum):
    PEACE = "peace"
    PIRATES = "pirates"
    NAVY = "navy"
    WAR = "war"

    def sinks(self, side: Side) -> bool:
        """Whether all of this side's ships must be hit. If not, none of them may be."""
        return self is Mode.WAR or self is (Mode.PIRATES if side is Side.NAVY else Mode.NAVY)


class Level(StrEnum):
    STARTER = "starter"
    JUNIOR = "junior"
    EXPERT = "expert"
    MASTER = "master"
    WIZARD = "wizard"

    @property
    def rank(self) -> int:
        return list(Level).index(self)


class Clue(NamedTuple):
    cell: Cell
    side: Side


@dataclass(frozen=True)
class Challenge:
    """Always valid, and kept in one canonical form, so that equal challenges compare equal."""

    tileset: TileSet
    mode: Mode
    islands: tuple[Laid, ...]
    clues: tuple[Clue, ...] = ()

    def __post_init__(self) -> None:
        for fault in self._faults():
            raise fault
        islands = sorted(map(self.tileset.canonical, self.islands))
        object.__setattr__(self, "islands", tuple(islands))
        object.__setattr__(self, "clues", tuple(sorted(set(self.clues))))

    @property
    def unclued_ships(self) -> int:
        """How many more clues it could take."""
        pieces = (piece for tile in self.tileset.tiles for piece in tile.shapes[0].pieces.values())
        return max(sum(1 for piece in pieces if piece.side) - len(self.clues), 0)

    def _faults(self) -> Iterator[InvalidInput]:
        unlaid = {tile.id for tile in self.tileset.islands}
        covered: dict[Cell, str] = {}
        for laid in self.islands:
            if laid.tile in covered.values():
                yield InvalidInput("island %(tile)s is laid twice", tile=quoted(laid.tile))
            if laid.tile not in unlaid:
                yield InvalidInput(
                    "%(tile)s is not an island of this tile set", tile=quoted(laid.tile)
                )
            unlaid.remove(laid.tile)
            for cell in self.tileset.pieces(laid):
                if not self.tileset.holds(cell):
                    yield InvalidInput(
                        "island %(tile)s at %(cell)s sticks out of the board",
                        tile=quoted(laid.tile),
                        cell=laid.at.name,
                    )
                if cell in covered:
                    yield InvalidInput(
                        "islands %(other)s and %(tile)s overlap at %(cell)s",
                        other=quoted(covered[cell]),
                        tile=quoted(laid.tile),
                        cell=cell.name,
                    )
                covered[cell] = laid.tile
        if unlaid:
            yield InvalidInput("island %(tile)s is not laid", tile=quoted(min(unlaid)))
        for clue in self.clues:
            if not self.tileset.holds(clue.cell):
                yield InvalidInput(
                    "the %(side)s clue at %(cell)s is off the board",
                    side=clue.side,
                    cell=clue.cell.name,
                )
