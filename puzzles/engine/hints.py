"""Hints by whole tiles, kept for programs. The site's own come from `reasoning.hints`."""

from collections.abc import Sequence
from typing import NamedTuple

from .challenge import Challenge, Clue
from .errors import GaveUp
from .position import Budget, Flaw, Position
from .reasoning.hints import Stage as Stage
from .reasoning.hints import Unexplained as Unexplained
from .reasoning.hints import wrong_tiles as wrong_tiles
from .solver import Solution
from .techniques import BUDGET, Deduction, deduce, what_if
from .tiles import Laid


class Mistake(NamedTuple):
    """A laid tile that must come back, with the reason if there is a short one."""

    laid: Laid
    others: tuple[Laid, ...]  # the tiles that are right, on which the reason stands
    missed_clue: Clue | None = None
    flaw: Flaw | None = None


Hint = Mistake | Deduction | Unexplained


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
