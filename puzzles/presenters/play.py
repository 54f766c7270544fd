"""The page on which a challenge is played."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from .. import words
from ..engine.cells import Cell, Side
from ..engine.challenge import Challenge, Mode
from ..engine.marks import Marks
from ..engine.notation import USUAL_RANGE
from ..engine.pencil import open_marks
from ..engine.rules import Judgement, Verdict, broadsides, judge, misfit
from ..engine.tiles import Laid, Tile
from .board import UNIT, Board, Mark, TileArt, board
from .marks import Layer, open_layer
from .spoken import Square, shape_in_words, squares


class Movable(NamedTuple):
    """A ship tile, drawn unturned about its middle so that the page can turn and move it."""

    tile: Tile
    at: Cell | None
    turn: int

    @property
    def art(self) -> TileArt:
        return TileArt.of(self.tile.shapes[0].pieces)

    @property
    def centring(self) -> str:
        shape = self.tile.shapes[0]
        return f"translate({-shape.width * UNIT // 2} {-shape.height * UNIT // 2})"

    @property
    def angle(self) -> int:
        return self.turn * 90

    @property
    def position(self) -> str:
        shape, at = self.tile.shapes[self.turn], self.at or Cell(0, 0)
        x, y = (2 * at.column + shape.width) * UNIT // 2, (2 * at.row + shape.height) * UNIT // 2
        return f"translate({x} {y}) rotate({self.angle})"

    @property
    def spoken(self) -> str:
        return shape_in_words(self.tile.shapes[self.turn])

    @property
    def handle(self) -> Mark:
        """Its first cell in reading order, as it is turned, from its middle."""
        shape = self.tile.shapes[self.turn]
        _kind, x, y = Mark.on(next(iter(shape.pieces)), "")
        return Mark("", x - shape.width * UNIT // 2, y - shape.height * UNIT // 2)

    @property
    def cells(self) -> str:
        return cell_names(self.tile.shapes[0].pieces)


def movables(
    tiles: Sequence[Tile], placement: Sequence[Laid], tray_turns: Mapping[str, int]
) -> list[Movable]:
    lying = {laid.tile: (laid.at, laid.turn) for laid in placement}
    return [Movable(one, *lying.get(one.id, (None, tray_turns.get(one.id, 0)))) for one in tiles]


def tray_box(tiles: Sequence[Tile]) -> str:
    span = UNIT * max([3, *(shape.width for tile in tiles for shape in tile.shapes)])
    return f"{-span // 2} {-span // 2} {span} {span}"


def cell_names(cells: Mapping[Cell, object]) -> str:
    return " ".join(cell.name for cell in cells)


class Goal(NamedTuple):
    name: str
    text: str
    navy_sinks: bool
    pirate_sinks: bool

    @classmethod
    def of(cls, mode: Mode, shot_range: int = USUAL_RANGE) -> "Goal":
        name = str(words.MODES[mode])
        text = f"{words.GOALS[mode]} {words.odd_range(shot_range)}".strip()
        return cls(name, text, mode.sinks(Side.NAVY), mode.sinks(Side.PIRATE))


class Tools(NamedTuple):
    """What the toolbar offers."""

    can_undo: bool
    can_redo: bool
    can_restart: bool
    has_pencils: bool  # and Redo and the trial
    is_on_trial: bool
    is_solved: bool
    pencil: str  # the one in hand, with no JavaScript


@dataclass(frozen=True)
class Play:
    goal: Goal
    board: Board
    movables: list[Movable]
    squares: list[tuple[Square, ...]]
    island_cells: str
    tray_box: str
    tiles_left: int
    verdict: Verdict
    faults: list[str]
    marks: Layer


def play(
    challenge: Challenge,
    placement: Sequence[Laid],
    tray_turns: Mapping[str, int],
    marks: Marks | None = None,
) -> Play:
    marks = marks or Marks()
    in_sight = open_marks(challenge, marks, placement)
    tileset = challenge.tileset
    judgement = judge(challenge, placement)
    return Play(
        goal=Goal.of(challenge.mode, tileset.range),
        board=board(challenge, placement, with_fire(challenge, placement, judgement)),
        movables=movables(tileset.ship_tiles, placement, tray_turns),
        squares=squares(tileset, (*challenge.islands, *placement), challenge.clues, in_sight),
        island_cells=cell_names(tileset.pieces(*challenge.islands)),
        tray_box=tray_box(tileset.ship_tiles),
        tiles_left=len(tileset.ship_tiles) - len(placement),
        verdict=judgement.verdict,
        faults=list(_faults(challenge, placement, judgement)),
        marks=open_layer(challenge, marks, placement),
    )


def places(challenge: Challenge, placement: Sequence[Laid], chosen: Movable) -> list[Mark]:
    """Each `at` where the tile fits, marked on the cell that its first would cover."""
    others = [laid for laid in placement if laid.tile != chosen.tile.id]
    tried = (Laid(chosen.tile.id, cell, chosen.turn) for cell in challenge.tileset.cells)
    fitting = (laid for laid in tried if not misfit(challenge, [*others, laid]))
    return [Mark.on(next(iter(challenge.tileset.pieces(one))), one.at.name) for one in fitting]


def with_fire(challenge: Challenge, placement: Sequence[Laid], judgement: Judgement) -> Judgement:
    """The judgement, with the lines of fire so far if the board is not full."""
    sea = challenge.tileset.pieces(*challenge.islands, *placement)
    return replace(judgement, broadsides=tuple(broadsides(challenge.tileset, sea)))


def _faults(challenge: Challenge, placement: Sequence[Laid], judgement: Judgement) -> Iterator[str]:
    sea = challenge.tileset.pieces(*placement)
    for fault, cell, side in [
        *(("missed", *clue) for clue in judgement.missed_clues),
        *(("hit", cell, sea[cell].side) for cell in judgement.wrongly_hit),
        *(("spared", cell, sea[cell].side) for cell in judgement.wrongly_spared),
    ]:
        shooters = ", ".join(ship.name for ship, target in judgement.shots if target == cell)
        yield str(words.FAULTS[fault, side]) % {"cell": cell.name, "shooters": shooters}


def judged_board(challenge: Challenge, placement: Sequence[Laid]) -> Board:
    return board(challenge, placement, judge(challenge, placement))
