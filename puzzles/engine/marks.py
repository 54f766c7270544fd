"""What is noted on a board short of laying a tile: by the player's pencil, or by a hint."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from .cells import Cell, Piece, Side
from .tiles import Laid, TileSet


class Content(StrEnum):
    NAVY = "navy"
    PIRATE = "pirate"
    SHIP = "ship"  # of either side
    NO_SHIP = "no_ship"


class Heading(StrEnum):
    NORTH_SOUTH = "north_south"
    EAST_WEST = "east_west"


_CHARACTERS = {
    Content.NAVY: "Nn",
    Content.PIRATE: "Pp",
    Content.SHIP: "NnPp",
    Content.NO_SHIP: "~^o",
    Heading.NORTH_SOUTH: "NP",
    Heading.EAST_WEST: "np",
}


@dataclass(frozen=True)
class CellMark:
    """What stands on a cell: "no ship on d2", "a pirate on b3, lying east-west"."""

    cell: Cell
    content: Content
    heading: Heading | None = None

    @property
    def cells(self) -> frozenset[Cell]:
        return frozenset([self.cell])

    @property
    def pieces(self) -> frozenset[Piece]:
        """Those that it allows on its cell."""
        allowed = set(_CHARACTERS[self.content])
        if self.heading:
            allowed &= set(_CHARACTERS[self.heading])
        return frozenset(map(Piece, allowed))

    def is_shown_by(self, tileset: TileSet, tiles: Sequence[Laid]) -> bool:
        return tileset.pieces(*tiles).get(self.cell) in self.pieces

    @classmethod
    def allowing(cls, cell: Cell, pieces: Iterable[Piece]) -> "CellMark | None":
        """The mark that says most, and allows all of these. None if no mark allows them all."""
        wanted = set(pieces)
        marks = (cls(cell, content, heading) for content in Content for heading in (None, *Heading))
        fitting = [mark for mark in marks if mark.pieces and mark.pieces >= wanted]
        return min(fitting, key=lambda mark: len(mark.pieces), default=None)


@dataclass(frozen=True)
class Outline:
    """A tile covers just these cells, at one turn or another."""

    tile: str
    cells: frozenset[Cell]

    @classmethod
    def of(cls, tileset: TileSet, laid: Laid) -> "Outline":
        return cls(laid.tile, frozenset(tileset.pieces(laid)))

    def ways(self, tileset: TileSet) -> list[Laid]:
        """Each way to lay its tile in it, with look-alike turns counted once."""
        places = tileset.positions(tileset.by_id[self.tile])
        return [laid for laid in places if tileset.pieces(laid).keys() == self.cells]

    def is_shown_by(self, tileset: TileSet, tiles: Sequence[Laid]) -> bool:
        return any(Outline.of(tileset, laid) == self for laid in tiles)


@dataclass(frozen=True)
class Berth:
    """One tile covers just these cells, but which of those with that shape is left open."""

    cells: frozenset[Cell]

    def is_shown_by(self, tileset: TileSet, tiles: Sequence[Laid]) -> bool:
        return any(tileset.pieces(laid).keys() == self.cells for laid in tiles)


@dataclass(frozen=True)
class Somewhere:
    """A ship of this side stands on one of these cells: "a pirate must be in row 4"."""

    side: Side
    cells: frozenset[Cell]

    def is_shown_by(self, tileset: TileSet, tiles: Sequence[Laid]) -> bool:
        sea = tileset.pieces(*tiles)
        return any(sea[cell].side is self.side for cell in self.cells & sea.keys())


Mark = CellMark | Outline | Berth | Somewhere
"""A mark is right if the solution's tiles, with the islands, show it."""


def _is_rival(one: Mark, other: Mark) -> bool:
    """Whether a board has room for only one of the two."""
    if isinstance(one, CellMark) and isinstance(other, CellMark):
        return one.cell == other.cell
    if isinstance(one, Outline) and isinstance(other, Outline):
        return one.tile == other.tile or bool(one.cells & other.cells)
    if isinstance(one, Outline | Berth) and isinstance(other, Outline | Berth):
        return bool(one.cells & other.cells)
    return one == other


@dataclass(frozen=True)
class Marks:
    """A board's marks, oldest first: at most one on a cell, and one outline for a tile."""

    pencilled: tuple[Mark, ...] = ()
    proven: tuple[Mark, ...] = ()  # by hints

    @property
    def all(self) -> tuple[Mark, ...]:
        return self.proven + self.pencilled

    def on(self, cell: Cell) -> CellMark | None:
        on_cells = (mark for mark in self.all if isinstance(mark, CellMark))
        return next((mark for mark in on_cells if mark.cell == cell), None)

    @property
    def outlines(self) -> dict[str, Outline]:
        return {mark.tile: mark for mark in self.all if isinstance(mark, Outline)}

    def without(self, *gone: Mark) -> "Marks":
        return Marks(
            tuple(mark for mark in self.pencilled if mark not in gone),
            tuple(mark for mark in self.proven if mark not in gone),
        )

    def with_pencilled(self, new: Mark) -> "Marks":
        rest = self._making_room(new)
        return Marks((*rest.pencilled, new), rest.proven)

    def with_proven(self, new: Mark) -> "Marks":
        """What was already noted on its cell is kept, if the two agree."""
        if isinstance(new, CellMark) and (old := self.on(new.cell)):
            both = old.pieces & new.pieces
            new = (CellMark.allowing(new.cell, both) if both else None) or new
        rest = self._making_room(new)
        return Marks(rest.pencilled, (*rest.proven, new))

    def _making_room(self, new: Mark) -> "Marks":
        return self.without(*(mark for mark in self.all if _is_rival(mark, new)))
