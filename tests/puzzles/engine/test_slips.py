from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from puzzles.engine import notation
from puzzles.engine.cells import Cell, Side
from puzzles.engine.challenge import Challenge, Clue, Mode
from puzzles.engine.cluing import true_clues
from puzzles.engine.making.generator import random_solution, scattered_solution
from puzzles.engine.rules import Verdict, judge
from puzzles.engine.slips import Kind, carried_over, possible_slips, telling_cells
from puzzles.engine.solver import solve
from puzzles.engine.tiles import Tile
from tests.boxes import PRINTED, TILES, campaign

RIGHT = campaign(7)


def with_clues(*clues):
    return replace(RIGHT, clues=clues)


def with_tile(tile, *rows):
    others = [one for one in RIGHT.tileset.tiles if one.id != tile]
    return replace(RIGHT, tileset=replace(RIGHT.tileset, tiles=(*others, Tile(tile, rows))))


def with_island(**change):
    first, second = RIGHT.islands
    return replace(RIGHT, islands=(first, second._replace(**change)))


FIRST, *REST = RIGHT.clues
MISTAKES = {
    Kind.MODE: replace(RIGHT, mode=Mode.WAR),
    Kind.COLOURS: with_clues(*(Clue(cell, side.enemy) for cell, side in RIGHT.clues)),
    Kind.COLOUR: with_clues(Clue(FIRST.cell, FIRST.side.enemy), *REST),
    Kind.CLUE_MOVED: with_clues(Clue(FIRST.cell.shifted((0, 1)), FIRST.side), *REST),
    Kind.EXTRA_CLUE: with_clues(*RIGHT.clues, Clue(Cell.parse("e5"), Side.NAVY)),
    Kind.ISLAND_TURNED: with_island(turn=(RIGHT.islands[1].turn + 2) % 4),
    Kind.ISLAND_MOVED: with_island(at=RIGHT.islands[1].at.shifted((1, 0))),
    Kind.HEADING: with_tile("C", "~n"),
    Kind.SIDE: with_tile("C", "~P"),
    Kind.ROCK: with_tile("I2", "~^^"),
    Kind.MIRRORED: with_tile("E", "~n", ".~"),
    Kind.PIECE_MOVED: with_tile("B", "N~~"),
}


@pytest.mark.parametrize("kind", Kind)
def test_each_kind_of_slip_leads_back_to_the_printed_challenge(kind):
    slips = possible_slips(MISTAKES[kind], doubts_tiles=True)
    assert [slip.kind for slip in slips if slip.meant == RIGHT] == [kind]


def test_tiles_that_are_known_to_be_right_are_left_alone():
    assert {slip.meant.tileset for slip in possible_slips(RIGHT, False)} == {RIGHT.tileset}


def test_the_telling_cells_are_those_where_one_clue_leaves_one_solution():
    bare = replace(RIGHT, clues=())
    clues = [Clue(cell, side) for cell in bare.tileset.cells for side in Side]
    enough = {clue.cell for clue in clues if len(solve(replace(bare, clues=(clue,)))) == 1}
    assert enough
    assert set(telling_cells(bare, solve(bare))) == enough


def test_a_challenge_is_carried_to_the_same_tiles_under_other_names():
    assert RIGHT.tileset != TILES
    assert TILES.pieces(*PRINTED.islands) == RIGHT.tileset.pieces(*RIGHT.islands)
    assert true_clues(PRINTED, solve(PRINTED)[0]) == true_clues(RIGHT, solve(RIGHT)[0])


def test_an_island_whose_shape_has_gone_is_left_off():
    tiles = {"I": ["^"], "A": ["N~"], "B": ["P"]}
    small = notation.read_tileset({"width": 2, "height": 2, "tiles": tiles})
    sketch = carried_over(RIGHT, small)
    assert (sketch.laid, sketch.clues) == ((), (FIRST,))


def test_a_set_with_no_islands_still_gives_many_solutions():
    tiles = {"A": ["N~~"], "B": ["p~~"], "C": ["~n~"]}
    tileset = notation.read_tileset({"width": 3, "height": 3, "tiles": tiles})
    bare, random = Challenge(tileset, Mode.PEACE, ()), Random(1)

    def found_by(begin):
        starts = (begin(tileset, Mode.PEACE, random) for _ in range(200))
        return {solution for _bare, solution in islice(filter(None, starts), 50)}

    scattered = found_by(scattered_solution)
    assert len(found_by(random_solution)) == 1 < 10 < len(scattered)
    assert {judge(bare, one).verdict for one in scattered} == {Verdict.SOLVED}
