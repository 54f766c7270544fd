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
from .planner import BUDGET, WHAT_IF_BUDGET, next_step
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
    """A laid tile that must come back, with the reason if there is a short one."""

    laid: Laid
    others: tuple[Laid, ...]  # the tiles that are right, on which the reason stands
    marks: tuple[Mark, ...] = ()  # and the marks, if it needs them
    missed: Clue | Mark | None = None  # what the tile is at odds with
    case: Case | None = None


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
        return _plainest(challenge, right, wrong, tuple(marks))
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


def _plainest(
    challenge: Challenge, right: tuple[Laid, ...], wrong: list[Laid], marks: tuple[Mark, ...]
) -> Mistake:
    for laid in wrong:
        pieces = challenge.tileset.pieces(laid)
        for clue in challenge.clues:
            if clue.cell in pieces and pieces[clue.cell].side is not clue.side:
                return Mistake(laid, right, missed=clue)
    bare = Knowledge.of(challenge, right)
    options = {laid: 1 << bare.number(laid) for laid in wrong}
    budget = Budget(WHAT_IF_BUDGET)  # far more than a glance at each tile takes
    for used in dict.fromkeys([(), marks]):
        survey = Survey(bare.with_marks(used), budget)
        for laid, option in options.items():
            for mark in used:
                if not bare.with_marks([mark]).live & option:
                    return Mistake(laid, right, used, missed=mark)
            if survey.known.live & option and (cases := rule_out(survey, option, 1)):
                return Mistake(laid, right, used, case=cases[0])
    with suppress(GaveUp):
        for laid, option in options.items():
            if survey.known.live & option and (found := WhatIfs(survey).refute(option, LONG)):
                return Mistake(laid, right, marks, case=found.case)
    return Mistake(wrong[0], right)
