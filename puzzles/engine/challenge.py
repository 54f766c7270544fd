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
            raise InvalidInput(fault)
        islands = sorted(map(self.tileset.canonical, self.islands))
        object.__setattr__(self, "islands", tuple(islands))
        object.__setattr__(self, "clues", tuple(sorted(set(self.clues))))

    def _faults(self) -> Iterator[str]:
        unlaid = {tile.id for tile in self.tileset.islands}
        covered: dict[Cell, str] = {}
        for laid in self.islands:
            if laid.tile in covered.values():
                yield f"island {quoted(laid.tile)} is laid twice"
            if laid.tile not in unlaid:
                yield f"{quoted(laid.tile)} is not an island of this tile set"
            unlaid.remove(laid.tile)
            for cell in self.tileset.pieces(laid):
                if not self.tileset.holds(cell):
                    yield f"island {quoted(laid.tile)} at {laid.at.name} sticks out of the board"
                if cell in covered:
                    both = f"{quoted(covered[cell])} and {quoted(laid.tile)}"
                    yield f"islands {both} overlap at {cell.name}"
                covered[cell] = laid.tile
        if unlaid:
            yield f"island {quoted(min(unlaid))} is not laid"
        for clue in self.clues:
            if not self.tileset.holds(clue.cell):
                yield f"the {clue.side} clue at {clue.cell.name} is off the board"
