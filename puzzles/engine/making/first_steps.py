"""Small boards that lead from the lesson to the campaign."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from ..challenge import Challenge, Level, Mode
from ..notation import read_tileset
from ..reasoning.planner import path
from ..symmetry import all_turns
from ..tiles import TileSet
from .generator import Graded, attempts, scattered_solution

STRETCHES = (
    (Mode.PEACE, "CEF", 6),
    (Mode.PIRATES, "ACF", 2),
    (Mode.PIRATES, "ABCF", 4),
    (Mode.NAVY, "BCEF", 4),
    (Mode.NAVY, "ABCEF", 2),
    (Mode.WAR, "ABCEF", 6),
)
"""A goal, its tiles and how many boards. The goal and the number of tiles never change together."""

SHIPS = {"A": ["~p", "P."], "B": ["~N~"], "C": ["~N"], "E": ["n~", "~."], "F": ["~~", "~p"]}
"""Tiles of the 5 × 5 set, so that the campaign's look familiar."""
SEAS = {
    3: (4, 3, {"I1": ["^o"], "I2": ["^"]}),
    4: (4, 4, {"I1": ["~^"], "I2": ["^o"]}),
    5: (5, 4, {"I1": ["~^o"], "I2": ["~^"]}),
}
"""By the number of tiles: the width, the height and the islands."""


def _tileset(letters: str) -> TileSet:
    width, height, islands = SEAS[len(letters)]
    about = {"name": f"lesson-steps-{letters.lower()}", "width": width, "height": height}
    tiles = islands | {letter: SHIPS[letter] for letter in letters}
    return read_tileset(about | {"range": 4, "tiles": tiles})


def first_steps(random: Random) -> Iterator[Graded]:
    for mode, letters, count in STRETCHES:
        made = islice(_plain_boards(_tileset(letters), mode, random), count)
        yield from sorted(made, key=lambda one: one.grade.effort)


def _plain_boards(tileset: TileSet, mode: Mode, random: Random) -> Iterator[Graded]:
    """Each step lays a whole tile, so no pencil is needed. No two have their islands alike."""
    seen: set[object] = set()
    for one in filter(None, attempts(tileset, mode, Level.STARTER, random, scattered_solution)):
        if _islands(one.challenge) not in seen and all(step.place for step in path(one.challenge)):
            seen.update(map(_islands, all_turns(one.challenge)))
            yield one


def _islands(challenge: Challenge) -> object:
    return frozenset(challenge.tileset.pieces(*challenge.islands))
