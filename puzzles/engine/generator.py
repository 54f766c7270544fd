"""Makes challenges of a given level, each solved by the techniques with no search."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from .challenge import Challenge, Clue, Level, Mode
from .errors import GaveUp
from .grading import Grade, grade
from .options import members, options_of
from .solver import Solution, solve
from .techniques import reasoned_path
from .tiles import Laid, TileSet

SEARCH_BUDGET = 3_000
REASONING_BUDGET = 30_000
"""Small budgets: a board that needs more is dropped, and another is tried."""

MOST_EFFORT_A_TILE = 80
MOST_WAYS = 12
"""A move with more ways to go through than this is drudgery, not insight."""
STARTER_SHARE_OF_CLUES = 0.7


class Graded(NamedTuple):
    challenge: Challenge
    solution: Solution
    grade: Grade


def random_islands(tileset: TileSet, random: Random) -> tuple[Laid, ...] | None:
    """None if those drawn first leave no room for the others."""
    options = options_of(tileset)
    live, islands = options.all, []
    for tile in tileset.islands:
        if not (fitting := list(members(live & options.of_tile[tile.id]))):
            return None
        number = random.choice(fitting)
        live &= options.beside(number)
        islands.append(options.laid[number])
    return tuple(islands)


def random_solution(
    tileset: TileSet, mode: Mode, random: Random, budget: int = SEARCH_BUDGET
) -> tuple[Challenge, Solution] | None:
    """One try at a board with no clues and one of its solutions."""
    islands = random_islands(tileset, random)
    if islands is None:
        return None
    bare = Challenge(tileset, mode, islands)
    try:
        found = solve(bare, 1, budget)
    except GaveUp:
        return None
    return (bare, found[0]) if found else None


def graded(
    challenge: Challenge, ceiling: Level = Level.WIZARD, most_ways: int = MOST_WAYS
) -> Graded | None:
    """The challenge's grade, if it has one solution that techniques up to `ceiling` reach."""
    try:
        found = solve(challenge, 2, SEARCH_BUDGET)
        if len(found) != 1:
            return None
        path = list(reasoned_path(challenge, REASONING_BUDGET, ceiling.rank >= Level.MASTER.rank))
    except GaveUp:
        return None
    if len(path) < len(found[0]) or any(len(move.flaws) >= most_ways for move in path):
        return None
    result = grade(path)
    is_fair = result.level.rank <= ceiling.rank and result.effort <= MOST_EFFORT_A_TILE * len(path)
    return Graded(challenge, found[0], result) if is_fair else None


def attempts(tileset: TileSet, mode: Mode, level: Level, random: Random) -> Iterator[Graded | None]:
    """Challenges without end. It yields None after each small piece of work that has made none,
    so that a caller can stop in time."""
    while True:
        if start := random_solution(tileset, mode, random):
            yield from _thin_out(*start, level, random)
        else:
            yield None


def challenges(tileset: TileSet, mode: Mode, level: Level, random: Random) -> Iterator[Graded]:
    """Only for a tile set that is known to have such challenges: otherwise it never yields."""
    return filter(None, attempts(tileset, mode, level, random))


def _thin_out(
    bare: Challenge, solution: Solution, level: Level, random: Random
) -> Iterator[Graded | None]:
    """Start with a clue on every ship, and take away each that the level can do without."""
    pieces = bare.tileset.pieces(*solution).items()
    clues = [Clue(cell, piece.side) for cell, piece in pieces if piece.side]
    best = graded(replace(bare, clues=tuple(clues)), level)
    random.shuffle(clues)
    if level is Level.STARTER:
        clues = clues[: random.randint(0, int(len(clues) * (1 - STARTER_SHARE_OF_CLUES)))]
    for clue in clues if best else ():
        assert best
        yield None
        kept = tuple(other for other in best.challenge.clues if other != clue)
        best = graded(replace(bare, clues=kept), level) or best
    yield best if best and best.grade.level is level else None
