"""Small boards for the home and rules pages. The engine works out their shots."""

from dataclasses import replace

from ..builtin import tilesets
from ..engine.cells import Cell, Side
from ..engine.challenge import Challenge, Clue, Mode
from ..engine.rules import judge
from ..engine.tiles import Laid, Shape, Tile, TileSet
from .board import Board, TileArt, board
from .play import with_fire

MODE_EXAMPLES = {
    Mode.PEACE: ("N^P", "~~~", "n~p"),
    Mode.PIRATES: ("n~P", "~~~", "noP"),
    Mode.NAVY: ("N~p", "~~~", "Nop"),
    Mode.WAR: ("N~P", "~^~", "NoP"),
}


def sketch(*rows: str, clues: tuple[Clue, ...] = (), mode: Mode | None = None) -> Board:
    """A board drawn as one tile, with its broadsides. With no mode, no ship can be at fault."""
    tileset = TileSet("", len(rows[0]), len(rows), range=4, tiles=(Tile("A", rows),))
    fired = _fired(Challenge(tileset, mode or Mode.WAR, (), clues), (Laid("A", Cell(0, 0), 0),))
    return fired if mode else replace(fired, rings=[])


def _fired(challenge: Challenge, placement: tuple[Laid, ...]) -> Board:
    return board(challenge, placement, with_fire(challenge, placement, judge(challenge, placement)))


def fire_examples() -> dict[str, Board]:
    return {
        "broadside": sketch("~~P~~", "p~N~p", "~~~~~"),
        "rocks": sketch("N~^~p", "~~~~~", "N~o~p"),
        "shield": sketch("~~~~~", "N~n~p", "~~~~~"),
    }


def clue_example() -> Board:
    """Two clues still bare, above two that a tile has met."""
    ends = (0, Side.NAVY), (2, Side.PIRATE)
    clues = tuple(Clue(Cell(x, y), side) for x, side in ends for y in (0, 1))
    bare = replace(sketch("n~p", "n~p", clues=clues), shots=[], hits=[])
    lower = {cell.shifted((0, 1)): piece for cell, piece in Shape(("n~p",)).pieces.items()}
    return replace(bare, tiles=[TileArt.of(lower)], covered_clues=bare.clues[1::2])


def showcase_board() -> Board:
    """A classic board part of the way through."""

    def laid(tile: str, at: str, turn: int) -> Laid:
        return Laid(tile, Cell.parse(at), turn)

    islands = laid("I1", "c1", 0), laid("I2", "b4", 0)
    clues = Clue(Cell.parse("e4"), Side.NAVY), Clue(Cell.parse("c5"), Side.PIRATE)
    placement = laid("A", "a1", 0), laid("B", "b2", 0), laid("C", "a3", 1), laid("D", "b3", 0)
    return _fired(Challenge(tilesets()["classic"], Mode.WAR, islands, clues), placement)
