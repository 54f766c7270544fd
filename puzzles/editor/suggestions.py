"""The solver's help to an author. Each search stops after a few seconds."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from random import Random
from time import monotonic
from typing import NamedTuple

from django.utils.translation import gettext as _

from crossfire_site.core.http import Refusal

from .. import words
from ..engine.challenge import Challenge as Puzzle
from ..engine.challenge import Level, Mode
from ..engine.cluing import Clued, fewest_clues, reclued
from ..engine.errors import GaveUp
from ..engine.making import generator
from ..engine.making.generator import Graded
from ..engine.reasoning.grading import Grade
from ..engine.solver import Solution, solve
from ..engine.tiles import TileSet
from ..selectors.challenges import twins_of
from ..selectors.reasoning import grade_of, solutions_of

SECONDS = 3.0


class Suggestion(NamedTuple):
    puzzle: Puzzle
    said: str


def _within(seconds: float, work: Iterable[Graded | None]) -> Iterator[Graded]:
    deadline = monotonic() + seconds
    for made in work:
        if made:
            yield made
        if monotonic() > deadline:
            return


def _new(work: Iterable[Graded | None], seconds: float) -> Iterator[Graded]:
    return (made for made in _within(seconds, work) if not twins_of(made.challenge).exists())


def unique(puzzle: Puzzle, solution: Solution) -> Clued:
    """The puzzle, with as few more clues as leave only this solution."""
    try:
        clued = fewest_clues(puzzle, solution)
    except GaveUp:
        raise Refusal(_("The solver gave up, even with a clue on every ship.")) from None
    if clued is None:
        raise Refusal(
            _("No clues can single this solution out: another has its ships on the same cells.")
        )
    return clued


def suggest(tileset: TileSet, mode: Mode, level: Level) -> Suggestion:
    """A new challenge of this mode and level, or failing that the nearest thing found."""
    random = Random()
    for made in _new(generator.attempts(tileset, mode, level, random), 2 * SECONDS):
        return Suggestion(made.challenge, _("Here is a new challenge."))
    for other in sorted(Mode, key=lambda other: other is not mode):
        if found := list(_new(_of_any_level(tileset, other, random), SECONDS / len(Mode))):
            made = min(found, key=lambda one: abs(one.grade.level.rank - level.rank))
            text = _("None of that mode and level turned up in time. This is the nearest.")
            is_as_asked = (other, made.grade.level) == (mode, level)
            return Suggestion(
                made.challenge, _("Here is a new challenge.") if is_as_asked else text
            )
    raise Refusal(_("No new challenge turned up on this tile set. Try again, or change its tiles."))


def _of_any_level(tileset: TileSet, mode: Mode, random: Random) -> Iterator[Graded | None]:
    while True:
        yield None
        if (islands := generator.random_islands(tileset, random)) is not None:
            bare = Puzzle(tileset, mode, islands)
            with suppress(GaveUp, Refusal):
                if found := solve(bare, 20, generator.SEARCH_BUDGET):
                    clued = unique(bare, solution := random.choice(found)).challenge
                    yield Graded(clued, solution, grade_of(clued))


def regrade(puzzle: Puzzle | None, way: int) -> Suggestion:
    """Harder for a `way` of 1, and easier for -1. It keeps the solution if it can."""
    found = (solutions_of(puzzle) or []) if puzzle else []
    if not puzzle or len(found) != 1:
        raise Refusal(_("A challenge has a level only once it has exactly one solution."))
    now = grade_of(puzzle)

    def is_further(made: Graded) -> bool:
        return made.grade != now and (made.grade.order > now.order) == (way > 0)

    def distance(made: Graded) -> tuple[int, int]:
        """The next level is best, and failing that, the most effort within this one."""
        levels = abs(made.grade.level.rank - now.level.rank)
        return (levels, 0) if levels else (len(Level), -way * made.grade.effort)

    kept = []
    for made in filter(is_further, _within(SECONDS, reclued(puzzle, found[0]))):
        kept.append(made)
        if distance(made)[0] == 1:
            break
    if kept:
        made = min(kept, key=distance)
        return Suggestion(made.challenge, _("The clues have changed.") + _change(now, made.grade))
    level = list(Level)[min(max(now.level.rank + way, 0), len(Level) - 1)]
    others = generator.attempts(puzzle.tileset, puzzle.mode, level, Random())
    for made in filter(is_further, _new(others, 2 * SECONDS)):
        text = _("No change of clues did it, so the islands have moved too.")
        return Suggestion(made.challenge, text + _change(now, made.grade))
    raise Refusal(_("No harder one turned up.") if way > 0 else _("No easier one turned up."))


def _change(before: Grade, after: Grade) -> str:
    text = _("It was %(old)s with an effort of %(less)s, and is now %(new)s with %(more)s.")
    old, new = words.LEVELS[before.level], words.LEVELS[after.level]
    return " " + text % {"old": old, "less": before.effort, "new": new, "more": after.effort}
