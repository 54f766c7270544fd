"""What one look at a hint says, and the shapes that `puzzles/hint.html` draws for it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..engine import marks as engine
from ..engine.cells import Cell
from ..engine.reasoning.fire import posts
from ..engine.reasoning.knowledge import Knowledge
from ..engine.reasoning.likeness import ships_at_fault
from ..engine.reasoning.steps import Aim, Need, Reason
from ..engine.reasoning.tables import SURE_SIDE, mark_allowing
from ..engine.rules import Broadside
from ..engine.tiles import Laid
from ..techniques import Idea
from .board import UNIT, Mark, Shot, TileArt, outline
from .marks import Layer, layer

MAX_SPARES = 6


class Ghost(NamedTuple):
    kind: str  # "tried", "forced", "found" or "move"
    art: TileArt


class Spare(NamedTuple):
    """A tile that is still to be laid, drawn small beside the words that name it."""

    letter: str
    art: TileArt
    width: int  # in cells
    height: int

    @property
    def view_box(self) -> str:
        return f"0 0 {self.width * UNIT} {self.height * UNIT}"


def points(cells: Iterable[Cell]) -> list[Mark]:
    return [Mark.on(cell, "") for cell in sorted(set(cells))]


@dataclass
class Advice:
    sentences: list[str]
    lit: list[Mark] = field(default_factory=list)
    ghosts: list[Ghost] = field(default_factory=list)
    shots: list[Shot] = field(default_factory=list)
    faults: list[Mark] = field(default_factory=list)
    posts: list[Mark] = field(default_factory=list)  # the cells from which a ship could be hit
    facts: list[Layer] = field(default_factory=list)  # marks that are not on the board yet
    tile: str = ""  # to light up in the tray
    spares: list[Spare] = field(default_factory=list)
    way: int = 0  # which of the step's cases is drawn, from 1
    ways: int = 0
    detail: int = 0  # which of that case's ways, or moments of its what-if, is drawn, from 1
    details: int = 0
    is_what_if: bool = False
    is_in_steps: bool = False  # `way` then counts the steps that rule out a wrong tile
    clues: list[Mark] = field(default_factory=list)  # those that a ghost hides
    names: list[Mark] = field(default_factory=list)  # the letters of tiles on the board
    faded: tuple[str, ...] = ()  # laid tiles that the reason leaves aside
    takes_back: bool = False
    only_marks: bool = False
    idea: Idea | None = None

    @property
    def previous_way(self) -> int:
        return self.way - 1 or self.ways

    @property
    def next_way(self) -> int:
        return self.way % self.ways + 1

    @property
    def next_detail(self) -> int:
        return (self.detail + 1) % (self.details + 1)

    def show_spares(self, known: Knowledge, ways: Iterable[Laid]) -> None:
        """All that are left if there is room, or else the tiles of these ways."""
        tables = known.tables
        letters = [tile for tile, its in tables.options.of_tile.items() if not its & known.laid]
        if len(letters) > MAX_SPARES:
            letters = sorted({way.tile for way in ways})[:MAX_SPARES]
        self.spares = []
        for letter in letters:
            flattest = min(tables.tileset.by_id[letter].shapes, key=lambda shape: shape.height)
            art = TileArt.of(flattest.pieces)
            self.spares.append(Spare(letter, art, flattest.width, flattest.height))

    def name_tile(self, known: Knowledge, laid: Laid) -> None:
        """On water if the tile has any, where the letter hides nothing."""
        pieces = known.tables.tileset.pieces(laid)
        cell = min(pieces, key=lambda cell: (pieces[cell].stops_shots, cell))
        self.names.append(Mark.on(cell, laid.tile))

    def draw_tile(self, known: Knowledge, kind: str, laid: Laid) -> None:
        self.ghosts.append(Ghost(kind, TileArt.of(known.tables.tileset.pieces(laid))))
        self.name_tile(known, laid)

    def draw_outline(self, kind: str, cells: Iterable[Cell], letters: str) -> None:
        """A tile with its turn left open, so with no ships."""
        cells = frozenset(cells)
        self.ghosts.append(Ghost(kind, TileArt(outline(cells), ())))
        self.names.append(Mark.on(min(cells), letters))

    def draw_facts(self, known: Knowledge, marks: Iterable[engine.Mark]) -> None:
        marks = list(marks)
        self.facts.append(layer(known.tables.tileset, marks, proven=marks))

    def draw_need(self, known: Knowledge, need: Need) -> None:
        self.lit = points(need.cells)
        self.tile = need.tile or self.tile
        if need.aim in (Aim.SHOOTER, Aim.SHIELD):
            self._draw_ships(known, need.cells)
        if need.aim is Aim.SHIELD:
            self.shots = [Shot.of(Broadside(need.cells[0], need.cells[1], hits=False))]

    def draw_fault(self, known: Knowledge, reason: Reason) -> None:
        """`known` has the way that fails laid on it."""
        need, ships = reason.need, ships_at_fault(reason)
        self.faults = points(ships[-1:] or (need.cells if need else reason.cells))
        self.lit = [mark for mark in self.lit if mark not in self.faults]
        self._draw_ships(known, ships)
        if len(ships) == 2:
            self.shots = [Shot.of(Broadside(ships[0], ships[1], hits=True))]
        elif ships:
            self.posts = points(post_cells(known, ships[0]))
        if need and need.tile:
            self.tile = need.tile

    def _draw_ships(self, known: Knowledge, cells: Iterable[Cell]) -> None:
        """Those that are sure only because every way to fill their outline has them."""
        for cell in cells:
            index = known.tables.index[cell]
            bits = known.view[index]
            if bits in SURE_SIDE and bits != known.noted[index]:
                self.draw_facts(known, filter(None, [mark_allowing(cell, bits)]))


def post_cells(known: Knowledge, ship: Cell) -> list[Cell]:
    """The cells in line with a ship on which an enemy could hit it, if a tile brought one."""
    tables = known.tables
    if known.view[tables.index[ship]] not in SURE_SIDE:
        return []
    found = posts(tables, known.mode, known.view, tables.index[ship])
    return [tables.cells[post.cell] for post in found]
