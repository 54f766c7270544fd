"""What the studio shows an author: the board in hand, and what the solver makes of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..engine.challenge import Challenge
from ..engine.cutting import Cutting
from ..engine.rules import judge
from ..engine.sketch import Sketch
from ..engine.solver import Solution
from ..engine.tiles import Tile
from ..words import PIECES
from .board import UNIT, Board, Layout, Mark, TileArt, board
from .play import Movable, movables, tray_box, with_fire
from .spoken import Square, squares

MAX_COUNTED = 200
MAX_PICTURED = 6


class Bench(NamedTuple):
    """Stands in for a `Play` in `puzzles/board.html`."""

    board: Board
    movables: list[Movable]
    tray_box: str
    squares: list[tuple[Square, ...]]
    island_cells: str = ""


def bench(sketch: Sketch, is_backwards: bool) -> Bench:
    tileset = sketch.tileset
    tiles = (*tileset.islands, *(tileset.ship_tiles if is_backwards else ()))
    drawn = board(Layout(tileset, (), () if is_backwards else sketch.clues))
    if is_backwards and (puzzle := sketch.challenge):
        fire = with_fire(puzzle, sketch.ships, judge(puzzle, sketch.ships))
        fired = board(puzzle, sketch.ships, fire)
        drawn = replace(drawn, shots=fired.shots, hits=fired.hits)
    spoken = squares(tileset, sketch.laid, sketch.clues)
    return Bench(drawn, movables(tiles, sketch.laid, sketch.tray_turns), tray_box(tiles), spoken)


def soundness(challenge: Challenge, found: Sequence[Solution] | None) -> str:
    """How many solutions there are, in words."""
    if not challenge.unclued_ships and (found is None or len(found) > 1):
        return _(
            "Every ship has a clue, and still no single solution stands out. "
            "Move an island or change the mode."
        )
    if found is None:
        return _("The solver gave up before it could count the solutions. Add clues.")
    if not found:
        return _("It has no solution. Remove a clue, move an island or change the mode.")
    if len(found) > MAX_COUNTED:
        return _("It has more than %(count)s solutions. Add clues, or keep one of these.") % {
            "count": MAX_COUNTED
        }
    return ngettext(
        "It has exactly %(count)s solution.",
        "It has %(count)s solutions. Add clues, or keep one of these.",
        len(found),
    ) % {"count": len(found)}


def compared(challenge: Challenge, found: Sequence[Solution]) -> list[Board]:
    """The first few. Each tile that does not lie so in all of them is marked."""
    shown = found[:MAX_PICTURED]
    shared = set.intersection(*map(set, shown)) if shown else set()
    return [
        replace(
            board(challenge, one, judge(challenge, one) if len(found) == 1 else None),
            marked=[
                TileArt.of(challenge.tileset.pieces(laid)) for laid in one if laid not in shared
            ],
        )
        for one in shown
    ]


def cut_board(cutting: Cutting) -> Board:
    parts = cutting.parts()
    arts = {name: TileArt.of(part) for name, part in parts.items()}
    return Board(
        cutting.width * UNIT,
        cutting.height * UNIT,
        islands=[art for name, art in arts.items() if name.startswith("I")],
        tiles=[art for name, art in arts.items() if not name.startswith("I")],
        names=[Mark.on(next(iter(part)), name) for name, part in parts.items()],
    )


def cut_squares(cutting: Cutting) -> list[list[Square]]:
    """By row, with what is drawn on each in words."""
    said = {
        cell: f"{PIECES[piece]}, " + _("tile %(tile)s") % {"tile": name}
        for name, part in cutting.parts().items()
        for cell, piece in part.items()
    }
    empty = _("empty")
    rows: list[list[Square]] = [[] for _row in range(cutting.height)]
    for cell in cutting.board:
        label = f"{cell.name}, {said.get(cell, empty)}"
        rows[cell.row].append(Square(cell.name, cell.column * UNIT, cell.row * UNIT, label))
    return rows


def loose_tiles(tiles: Sequence[Tile]) -> dict[str, object]:
    return {"movables": movables(tiles, (), {}), "tray_box": tray_box(tiles)}
