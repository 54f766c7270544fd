"""What to tell a player who is stuck."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from .challenge import Challenge, Clue
from .errors import GaveUp
from .position import Budget, Flaw, Position
from .solver import Solution
from .techniques import BUDGET, Deduction, deduce, what_if
from .tiles import Laid


class Stage(StrEnum):
    WHERE = "where"
    WHY = "why"
    MOVE = "move"


class Mistake(NamedTuple):
    """A laid tile that must come back, with the reason if there is a short one."""

    laid: Laid
    others: tuple[Laid, ...]  # the tiles that are right, on which the reason stands
    missed_clue: Clue | None = None
    flaw: Flaw | None = None


class Unexplained(NamedTuple):
    """A tile of the stored solution, for a board on which reasoning gave up."""

    place: Laid


Hint = Mistake | Deduction | Unexplained


def wrong_tiles(challenge: Challenge, placement: Sequence[Laid], solution: Solution) -> list[Laid]:
    return [laid for laid in placement if challenge.tileset.canonical(laid) not in solution]


def hint(
    challenge: Challenge, placement: Sequence[Laid], solution: Solution, budget: int = BUDGET
) -> Hint | None:
    """A wrong tile first, or else the next move. Reasoning never sees the solution."""
    wrong = wrong_tiles(challenge, placement, solution)
    right = tuple(laid for laid in placement if laid not in wrong)
    if len(right) == len(solution):
        return None
    try:
        return (
            _plainest(challenge, right, wrong, budget)
            if wrong
            else deduce(challenge, right, budget)
        )
    except GaveUp:
        unlaid = set(solution).difference(map(challenge.tileset.canonical, right))
        return Mistake(wrong[0], right) if wrong else Unexplained(min(unlaid))


def followed(placement: Sequence[Laid], given: Hint) -> list[Laid]:
    """The tiles once the player has done as the hint says."""
    if isinstance(given, Mistake):
        return [laid for laid in placement if laid != given.laid]
    return [*placement, given.place]


def _plainest(
    challenge: Challenge, right: tuple[Laid, ...], wrong: list[Laid], budget: int
) -> Mistake:
    for laid in wrong:
        pieces = challenge.tileset.pieces(laid)
        for clue in challenge.clues:
            if clue.cell in pieces and pieces[clue.cell].side is not clue.side:
                return Mistake(laid, right, missed_clue=clue)
    position = Position.of(challenge, right, Budget(budget))
    for find_flaw in (Position.glance, what_if):
        for laid in wrong:
            if flaw := find_flaw(
                position, position.options.number[challenge.tileset.canonical(laid)]
            ):
                return Mistake(laid, right, flaw=flaw)
    return Mistake(wrong[0], right)
