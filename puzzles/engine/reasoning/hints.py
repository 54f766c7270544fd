"""What to tell a player who is stuck. The solution says which tiles are wrong, but never why."""

from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from ..challenge import Challenge, Clue
from ..errors import Budget, GaveUp
from ..marks import Mark
from ..solver import Solution
from ..tiles import Laid
from .cases import rule_out
from .knowledge import Knowledge
from .planner import BUDGET, WHAT_IF_BUDGET, next_step, steps_from
from .steps import LONG, Case, Step
from .survey import Survey
from .what_if import WhatIfs


class Stage(StrEnum):
    WHERE = "where"
    WHY = "why"
    MOVE = "move"


class Unexplained(NamedTuple):
    """A tile of the stored solution, for a board on which reasoning gave up."""

    place: Laid


class Mistake(NamedTuple):
    """A laid tile that must come back, with the reason, unless reasoning gave up."""

    laid: Laid
    others: tuple[Laid, ...]  # the tiles that are right, on which the reason stands
    marks: tuple[Mark, ...] = ()  # and the marks, if it needs them
    missed: Clue | Mark | Laid | None = None  # what the tile is at odds with
    case: Case | None = None
    steps: tuple[Step, ...] = ()  # those that must be taken first, with the tile set aside


Hint = Mistake | Step | Unexplained


def wrong_tiles(challenge: Challenge, placement: Sequence[Laid], solution: Solution) -> list[Laid]:
    return [laid for laid in placement if challenge.tileset.canonical(laid) not in solution]


def hint(
    challenge: Challenge,
    placement: Sequence[Laid],
    solution: Solution,
    budget: int = BUDGET,
    marks: Sequence[Mark] = (),
) -> Hint | None:
    """A wrong tile first, or else the next step. The marks must be right."""
    wrong = wrong_tiles(challenge, placement, solution)
    right = tuple(laid for laid in placement if laid not in wrong)
    if len(right) == len(solution):
        return None
    if wrong:
        return (
            _at_once(challenge, right, wrong, tuple(marks))
            or _after_steps(challenge, right, wrong, tuple(marks), Budget(budget))
            or Mistake(wrong[0], right)
        )
    try:
        return next_step(challenge, right, marks, budget)
    except GaveUp:
        return Unexplained(min(set(solution).difference(map(challenge.tileset.canonical, right))))


def followed(placement: Sequence[Laid], given: Hint) -> list[Laid]:
    """The tiles once the player has done as the hint says."""
    if isinstance(given, Mistake):
        return [laid for laid in placement if laid != given.laid]
    return [*placement, given.place] if given.place else list(placement)


def established(given: Hint) -> tuple[Mark, ...]:
    """The marks that the hint leaves on the board."""
    return given.marks if isinstance(given, Step) else ()


def _at_once(
    challenge: Challenge, right: tuple[Laid, ...], wrong: list[Laid], marks: tuple[Mark, ...]
) -> Mistake | None:
    """The plainest reason that the board gives as it lies."""
    for laid in wrong:
        pieces = challenge.tileset.pieces(laid)
        for clue in challenge.clues:
            if clue.cell in pieces and pieces[clue.cell].side is not clue.side:
                return Mistake(laid, right, missed=clue)
    bare = Knowledge.of(challenge, right)
    if found := _at_a_glance(bare, wrong):
        return Mistake(found[0], right, case=found[1])
    for laid in wrong:
        if mark := _mark_against(bare, marks, laid):
            return Mistake(laid, right, marks, missed=mark)
    known = bare.with_marks(marks)
    if found := _at_a_glance(known, wrong) or _by_what_if(known, wrong, Budget(WHAT_IF_BUDGET)):
        return Mistake(found[0], right, marks, case=found[1])
    return None


def _after_steps(
    challenge: Challenge,
    right: tuple[Laid, ...],
    wrong: list[Laid],
    marks: tuple[Mark, ...],
    budget: Budget,
) -> Mistake | None:
    """The ordinary steps, until they rule out a wrong tile. The last of them is sure to."""
    known = Knowledge.of(challenge, right, marks)
    steps: tuple[Step, ...] = ()
    what_if_budget = Budget(WHAT_IF_BUDGET)  # for all the steps, as it only shortens the way
    with suppress(GaveUp):
        for step in steps_from(challenge, known, budget):
            before, known, steps = known, known.after(step), (*steps, step)
            for laid in wrong:
                if not _allows(known, laid):
                    missed = step.place or _mark_against(before, step.marks, laid)
                    return Mistake(laid, right, marks, missed=missed, steps=steps)
            if found := _at_a_glance(known, wrong) or _by_what_if(known, wrong, what_if_budget):
                return Mistake(found[0], right, marks, case=found[1], steps=steps)
    return None


def _allows(known: Knowledge, laid: Laid) -> bool:
    return bool(known.live & known.options([laid]))


def _mark_against(known: Knowledge, marks: Sequence[Mark], laid: Laid) -> Mark | None:
    """One that rules the tile out alone, or else the last of several that do so together."""
    for mark in marks:
        if not _allows(known.with_marks([mark]), laid):
            return mark
    for mark in marks:
        known = known.with_marks([mark])
        if not _allows(known, laid):
            return mark
    return None


def _at_a_glance(known: Knowledge, wrong: list[Laid]) -> tuple[Laid, Case] | None:
    survey = Survey(known, Budget(WHAT_IF_BUDGET))  # far more than a glance at each tile takes
    for laid in wrong:
        if cases := rule_out(survey, known.options([laid]), 1):
            return laid, cases[0]
    return None


def _by_what_if(known: Knowledge, wrong: list[Laid], budget: Budget) -> tuple[Laid, Case] | None:
    what_ifs = WhatIfs(Survey(known, budget))
    with suppress(GaveUp):
        for laid in wrong:
            group = what_ifs.refute(known.options([laid]), LONG)
            if group and group.case:
                return laid, group.case
    return None
