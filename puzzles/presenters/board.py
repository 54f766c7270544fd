"""A board as the shapes that `puzzles/svg.html` draws, in units of a hundredth of a cell."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..engine.cells import Cell, Piece
from ..engine.challenge import Challenge, Clue
from ..engine.rules import Broadside, Judgement, Verdict
from ..engine.tiles import Laid, TileSet

UNIT = 100
INSET = 3
RADIUS = 12

Heading = tuple[int, int]
Edge = tuple[Cell, Heading]  # a grid corner, and the way from it with the tile on the right

_SIDES = (((0, 0), (1, 0)), ((1, 0), (0, 1)), ((1, 1), (-1, 0)), ((0, 1), (0, -1)))


SYMBOLS = {
    Piece.WATER: "waves",
    Piece.HIGH_ROCK: "high-rock",
    Piece.LOW_ROCK: "low-rock",
    Piece.NAVY_NORTH_SOUTH: "navy",
    Piece.NAVY_EAST_WEST: "navy-across",
    Piece.PIRATE_NORTH_SOUTH: "pirate",
    Piece.PIRATE_EAST_WEST: "pirate-across",
}
LABEL_GAP = 15
"""From the board's edge to the foot of a letter, or the end of a number."""
MIN_LABEL_SIZE = 19
MUZZLE = 26
"""How far from a ship's middle its shots start, and land."""
ASIDE = 12
"""How far a shot keeps to its right, so that two ships' shots at each other both show."""


@lru_cache(maxsize=1024)
def outline(cells: frozenset[Cell]) -> str:
    edges = {
        (cell.shifted(corner), heading)
        for cell in cells
        for corner, heading in _SIDES
        if cell.shifted(_right(heading), -1) not in cells
    }
    path = ""
    while edges:
        loop = _loop(edges)
        edges -= set(loop)
        turns = zip(loop, [*loop[1:], loop[0]], strict=True)
        corners = [_corner(at, a, b) for (_, a), (at, b) in turns if a != b]
        path += "M" + "L".join(corners) + "Z"
    return path


def _right(heading: Heading) -> Heading:
    return -heading[1], heading[0]


def _loop(edges: Collection[Edge]) -> list[Edge]:
    loop = [min(edges)]
    while True:
        start, heading = loop[-1]
        ways = _right(heading), heading, (heading[1], -heading[0])
        following = next(edge for way in ways if (edge := (start.shifted(heading), way)) in edges)
        if following == loop[0]:
            return loop
        loop.append(following)


def _corner(at: Cell, arriving: Heading, leaving: Heading) -> str:
    tip = Cell(at.column * UNIT, at.row * UNIT)
    tip = tip.shifted(_right(arriving), INSET).shifted(_right(leaving), INSET)
    before, after = tip.shifted(arriving, -RADIUS), tip.shifted(leaving, RADIUS)
    return "{} {}Q{} {} {} {}".format(*before, *tip, *after)


class Mark(NamedTuple):
    """Something drawn on the middle of a cell."""

    kind: str
    x: int
    y: int

    @classmethod
    def on(cls, cell: Cell, kind: str) -> "Mark":
        return cls(kind, cell.column * UNIT + UNIT // 2, cell.row * UNIT + UNIT // 2)


class TileArt(NamedTuple):
    outline: str
    pieces: tuple[Mark, ...]

    @classmethod
    def of(cls, pieces: Mapping[Cell, Piece]) -> "TileArt":
        marks = [Mark.on(cell, SYMBOLS[piece]) for cell, piece in sorted(pieces.items())]
        return cls(outline(frozenset(pieces)), tuple(marks))


class Shot(NamedTuple):
    path: str
    hits: bool
    muzzle: Mark
    impact: Mark
    ship: str
    """The cell that it is fired from."""

    @classmethod
    def of(cls, shot: Broadside) -> "Shot":
        start, end = Mark.on(shot.ship, ""), Mark.on(shot.end, "")
        dx, dy = _sign(end.x - start.x), _sign(end.y - start.y)
        x, y = start.x + dx * MUZZLE - dy * ASIDE, start.y + dy * MUZZLE + dx * ASIDE
        length = abs(end.x - start.x + end.y - start.y) - 2 * MUZZLE
        return cls(
            path=f"M{x} {y}l{dx * length} {dy * length}",
            hits=shot.hits,
            muzzle=Mark("", x + dx * 14, y + dy * 14),
            impact=Mark("", x + dx * length, y + dy * length),
            ship=shot.ship.name,
        )


class Ship(NamedTuple):
    """One of a solved board's ships."""

    mark: Mark
    is_sunk: bool

    @property
    def flood(self) -> str:
        """The symbol of the sea over its stern."""
        return "flood-across" if self.mark.kind.endswith("across") else "flood"


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


class Layout(NamedTuple):
    """What a challenge shows, valid or not."""

    tileset: TileSet
    islands: tuple[Laid, ...]
    clues: tuple[Clue, ...]


@dataclass(frozen=True)
class Board:
    width: int
    height: int
    islands: Sequence[TileArt]
    tiles: Sequence[TileArt] = ()
    clues: Sequence[Mark] = ()
    covered_clues: Sequence[Mark] = ()
    shots: Sequence[Shot] = ()
    hits: Sequence[Mark] = ()
    rings: Sequence[Mark] = ()
    names: Sequence[Mark] = ()
    marked: Sequence[TileArt] = ()
    ships: Sequence[Ship] = ()
    is_judged: bool = False
    is_solved: bool = False

    @property
    def chart(self) -> "Board":
        """Only what never moves."""
        return Board(self.width, self.height, tuple(self.islands), clues=tuple(self.clues))

    @property
    def label_size(self) -> int:
        """A larger board is drawn at a smaller scale, so its labels grow with it."""
        return max(MIN_LABEL_SIZE, max(self.width, self.height) // 20)

    @property
    def view_box(self) -> str:
        """With room above and to the left for the labels."""
        margin = LABEL_GAP + self.label_size
        return f"{-margin} {-margin} {self.width + margin + 8} {self.height + margin + 8}"

    @property
    def rose(self) -> str:
        """Where the compass rose lies, and how large."""
        scale = min(self.width, self.height) / 330
        return f"translate({self.width // 2} {self.height // 2}) scale({scale:.2f})"

    @property
    def grid(self) -> str:
        across = (f"M0 {y}h{self.width}" for y in range(UNIT, self.height, UNIT))
        down = (f"M{x} 0v{self.height}" for x in range(UNIT, self.width, UNIT))
        return "".join((*across, *down))

    @property
    def labels(self) -> list[Mark]:
        columns = (Cell(x, 0) for x in range(self.width // UNIT))
        rows = (Cell(0, y) for y in range(self.height // UNIT))
        return [
            *(Mark.on(cell, cell.name[0])._replace(y=-LABEL_GAP) for cell in columns),
            *(Mark.on(cell, cell.name[1])._replace(x=-LABEL_GAP) for cell in rows),
        ]


def board(
    challenge: Challenge | Layout,
    placement: Sequence[Laid] = (),
    judgement: Judgement | None = None,
) -> Board:
    tileset = challenge.tileset
    fired = judgement.broadsides if judgement else ()
    covered = tileset.pieces(*challenge.islands, *placement)
    hit = {shot.end for shot in fired if shot.hits}
    is_solved = judgement is not None and judgement.verdict is Verdict.SOLVED
    return Board(
        width=tileset.width * UNIT,
        height=tileset.height * UNIT,
        islands=[TileArt.of(tileset.pieces(laid)) for laid in challenge.islands],
        tiles=[TileArt.of(tileset.pieces(laid)) for laid in placement],
        clues=[Mark.on(cell, side) for cell, side in challenge.clues],
        covered_clues=[Mark.on(cell, side) for cell, side in challenge.clues if cell in covered],
        shots=[Shot.of(shot) for shot in fired],
        hits=[Mark.on(cell, "hit") for cell in sorted(hit)],
        rings=_rings(judgement) if judgement else [],
        ships=_ships(covered, hit) if is_solved else [],
        is_judged=bool(fired) and len(covered) == len(tileset.cells),
        is_solved=is_solved,
    )


def _ships(sea: Mapping[Cell, Piece], hit: set[Cell]) -> list[Ship]:
    return [
        Ship(Mark.on(cell, SYMBOLS[piece]), is_sunk=cell in hit)
        for cell, piece in sorted(sea.items())
        if piece.side
    ]


def _rings(judgement: Judgement) -> list[Mark]:
    missed = (clue.cell for clue in judgement.missed_clues)
    at_fault = {*missed, *judgement.wrongly_hit, *judgement.wrongly_spared}
    return [Mark.on(cell, "fault") for cell in sorted(at_fault)]
