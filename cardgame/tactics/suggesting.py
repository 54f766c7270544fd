"""Which tactic suits a player next: one that they should solve unaided about three times in four.

Tactics and players are on one scale, on which the first tactic is 0.
"""

from collections.abc import Sequence
from math import exp, log
from typing import NamedTuple

from .tactic import Kind, Tactic

AIM = 0.75
SLOPE = 1.5
"""How fast the odds of a solve fall: by e to this power for each level."""

KIND_LEVELS = {Kind.LEAD: 0.0, Kind.HOLD: 0.7, Kind.ENDING: 0.7, Kind.SETUP: 0.7}
LEVELS_A_STEP, LEVELS_A_POWER = 0.6, 0.25

FIRST_STRIDE, LEAST_STRIDE, SETTLING = 2.0, 0.8, 10
"""How far a surprise moves a level: far at first, and half as far after `SETTLING` results."""

REACH = 0.5
"""Tactics this near to the best fit are as good as it."""

RECENT = 12
"""The results by which the kinds take turns."""


class Result(NamedTuple):
    tactic: Tactic
    score: float  # 1 for a solve at the first try, and 0 for a miss


def difficulty(tactic: Tactic) -> float:
    steps = sum(step != "end" for step in tactic.solution)
    return (
        KIND_LEVELS[tactic.kind] + LEVELS_A_STEP * (steps - 1) + LEVELS_A_POWER * len(tactic.powers)
    )


def chance(level: float, tactic: Tactic) -> float:
    """Of a solve at the first try."""
    return 1 / (1 + exp(SLOPE * (difficulty(tactic) - level) - log(AIM / (1 - AIM))))


def level_after(results: Sequence[Result]) -> float:
    """By Elo's rule, oldest result first. It never falls far below the easiest tactic."""
    level = 0.0
    for count, (tactic, score) in enumerate(results):
        stride = max(FIRST_STRIDE / (1 + count / SETTLING), LEAST_STRIDE)
        level = max(level + stride * (score - chance(level, tactic)), -REACH)
    return level


def suggest(results: Sequence[Result], tactics: Sequence[Tactic]) -> Tactic:
    """Of those that fit, the first of the kind in which the player has had least success lately."""
    level = level_after(results)
    gaps = {tactic: abs(difficulty(tactic) - level) for tactic in tactics}
    widest = min(gaps.values()) + REACH
    success = dict.fromkeys(Kind, 0.0)
    for tactic, score in results[-RECENT:]:
        success[tactic.kind] += score
    fitting = (tactic for tactic in tactics if gaps[tactic] <= widest)
    return min(fitting, key=lambda tactic: (success[tactic.kind], tactic.number))
