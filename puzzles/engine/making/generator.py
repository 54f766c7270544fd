"""Makes challenges of a given level, each with a short path of reasoning."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple, cast

from ..challenge import Challenge, Clue, Level, Mode
from ..errors import GaveUp
from ..options import members, options_of
from ..reasoning.grading import Grade, grade
from ..reasoning.planner import short_path
from ..reasoning.steps import Step
from ..solver import Solution, solve
from ..tiles import Laid, TileSet

SEARCH_BUDGET = 3_000
REASONING_BUDGET = 30_000
"""Small budgets: a board that needs more is dropped, and another is tried."""

MAX_EFFORT_A_TILE = 18
MAX_WAYS = 24
"""A step with more ways to go through than this is drudgery, however few cases they make."""
STARTER_SHARE_OF_CLUES = 0.7

Work = Generator[None, None, "Graded | None"]
"""It yields after each small piece of work, so that a caller can stop in time."""

Begin = Callable[[TileSet, Mode, Random], tuple[Challenge, Solution] | None]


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


def scattered_solution(
    tileset: TileSet, mode: Mode, random: Random
) -> tuple[Challenge, Solution] | None:
    """As `random_solution`, with one ship tile laid by chance too.

    That gives a set with few islands, or none, more than the few solutions that are found first.
    """
    islands = random_islands(tileset, random)
    if islands is None:
        return None
    options, bare = options_of(tileset), Challenge(tileset, mode, islands)
    places = list(members(options.opening(bare) & ~options.bits(islands)))
    if not places:
        return None
    try:
        found = solve(bare, 1, SEARCH_BUDGET, [options.laid[random.choice(places)]])
    except GaveUp:
        return None
    return (bare, found[0]) if found else None


def graded(
    challenge: Challenge, ceiling: Level = Level.WIZARD, most_ways: int = MAX_WAYS
) -> Graded | None:
    """The challenge's grade, if it has one solution and a short path, at most of this level."""
    work = _grading(challenge, ceiling, most_ways)
    try:
        while True:
            next(work)
    except StopIteration as done:
        return cast(Graded | None, done.value)


def _only_solution(challenge: Challenge) -> Solution | None:
    try:
        found = solve(challenge, 2, SEARCH_BUDGET)
    except GaveUp:
        return None
    return found[0] if len(found) == 1 else None


def _grading(challenge: Challenge, ceiling: Level, most_ways: int = MAX_WAYS) -> Work:
    if not (solution := _only_solution(challenge)):
        return None
    steps: list[Step] = []
    try:
        for step in short_path(challenge, ceiling, REASONING_BUDGET):
            steps.append(step)
            level, effort = grade(steps, len(solution))
            is_too_hard = level.rank > ceiling.rank or effort > MAX_EFFORT_A_TILE * len(solution)
            if is_too_hard or sum(len(case.ways) for case in step.cases) >= most_ways:
                return None
            yield None
    except GaveUp:
        return None
    if sum(step.place is not None for step in steps) < len(solution):
        return None
    return Graded(challenge, solution, grade(steps, len(solution)))


def attempts(
    tileset: TileSet, mode: Mode, level: Level, random: Random, begin: Begin = random_solution
) -> Iterator[Graded | None]:
    """Challenges without end. It yields None after each small piece of work that has made none,
    so that a caller can stop in time."""
    while True:
        made = None
        if start := begin(tileset, mode, random):
            find_clues = _thin_out if level.rank < Level.MASTER.rank else _build_up
            made = yield from find_clues(*start, level, random)
        yield made if made and made.grade.level is level else None


def challenges(tileset: TileSet, mode: Mode, level: Level, random: Random) -> Iterator[Graded]:
    """Only for a tile set that is known to have such challenges: otherwise it never yields."""
    return filter(None, attempts(tileset, mode, level, random))


def _shuffled_clues(bare: Challenge, solution: Solution, random: Random) -> list[Clue]:
    pieces = bare.tileset.pieces(*solution).items()
    clues = [Clue(cell, piece.side) for cell, piece in pieces if piece.side]
    random.shuffle(clues)
    return clues


def _without(challenge: Challenge, clue: Clue) -> Challenge:
    return replace(challenge, clues=tuple(other for other in challenge.clues if other != clue))


def _thin_out(bare: Challenge, solution: Solution, level: Level, random: Random) -> Work:
    """Start with a clue on every ship, and take away each that the level can do without."""
    clues = _shuffled_clues(bare, solution, random)
    best = yield from _grading(replace(bare, clues=tuple(clues)), level)
    if best is None:
        return None
    if level is Level.STARTER:
        clues = clues[: random.randint(0, int(len(clues) * (1 - STARTER_SHARE_OF_CLUES)))]
    for clue in clues:
        best = (yield from _grading(_without(best.challenge, clue), level)) or best
    return best


def _build_up(bare: Challenge, solution: Solution, level: Level, random: Random) -> Work:
    """Start with just the clues that leave one solution, and add others until it is easy enough.

    Hard boards are slow to grade, and this grades far fewer of them than thinning out would.
    """
    clues = _shuffled_clues(bare, solution, random)
    challenge, spare = replace(bare, clues=tuple(clues)), []
    if not _only_solution(challenge):
        return None
    for clue in clues:
        if _only_solution(_without(challenge, clue)):
            challenge = _without(challenge, clue)
            spare.append(clue)
        yield None
    while not (made := (yield from _grading(challenge, level))) and spare:
        challenge = replace(challenge, clues=(*challenge.clues, spare.pop()))
    return made
