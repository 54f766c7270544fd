"""Choosing the clues for a solution: the fewest that make it unique, or others for a grade."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from .challenge import Challenge, Clue
from .errors import GaveUp
from .making.generator import Graded, graded
from .options import members
from .solver import Solution, solve

RIVALS_AT_ONCE = 30
SEARCH_BUDGET = 20_000
MAX_SEARCHES = 40
MAX_CHOICES = 50_000


class Clued(NamedTuple):
    challenge: Challenge
    is_fewest: bool  # if not, the proof was too long, though each clue is needed or unproved


def true_clues(challenge: Challenge, solution: Solution) -> list[Clue]:
    pieces = sorted(challenge.tileset.pieces(*solution).items())
    return [Clue(cell, piece.side) for cell, piece in pieces if piece.side]


def fewest_clues(challenge: Challenge, solution: Solution) -> Clued | None:
    """Add as few as make this the only solution. None if a rival has its ships on the same cells.

    Each rival that a search finds must be ruled out by some clue, so the smallest set that rules
    out all those found so far is tried next.
    """
    clues = [clue for clue in true_clues(challenge, solution) if clue not in challenge.clues]

    def clued(chosen: int) -> Challenge:
        return replace(challenge, clues=(*challenge.clues, *(clues[n] for n in members(chosen))))

    def rivals(chosen: int) -> list[int]:
        """For each, the clues that would rule it out."""
        found = solve(clued(chosen), RIVALS_AT_ONCE, SEARCH_BUDGET)
        shown = (set(true_clues(challenge, one)) for one in found if set(one) != set(solution))
        return [sum(1 << n for n, clue in enumerate(clues) if clue not in has) for has in shown]

    chosen = (1 << len(clues)) - 1
    if rivals(chosen):
        return None
    try:
        trial, known = 0, set[int]()
        for _ in range(MAX_SEARCHES):
            if not (more := rivals(trial)):
                return Clued(clued(trial), True)
            known.update(more)
            trial = _smallest_cover(sorted(known, key=int.bit_count), trial.bit_count())
    except GaveUp:
        pass
    for number in range(len(clues)):
        try:
            chosen ^= 0 if rivals(chosen ^ 1 << number) else 1 << number
        except GaveUp:
            break
    return Clued(clued(chosen), False)


def _smallest_cover(needs: Sequence[int], size: int) -> int:
    """The fewest bits, and at least `size`, that meet every one of these sets."""
    tried = 0

    def cover(chosen: int, left: int) -> int | None:
        nonlocal tried
        if (tried := tried + 1) > MAX_CHOICES:
            raise GaveUp("too many sets of clues to try")
        if (need := next((need for need in needs if not need & chosen), None)) is None:
            return chosen
        found = (cover(chosen | 1 << number, left - 1) for number in members(need) if left)
        return next((one for one in found if one is not None), None)

    while (found := cover(0, size)) is None:
        size += 1
    return found


def reclued(challenge: Challenge, solution: Solution) -> Iterator[Graded | None]:
    """The same solution under every other set of clues, the least changed first.

    A set that is not fair to play gives None, so that a caller can stop in time.
    """
    clues = true_clues(challenge, solution)
    for count in range(1, len(clues) + 1):
        for changed in combinations(clues, count):
            yield graded(replace(challenge, clues=tuple({*challenge.clues} ^ {*changed})))
