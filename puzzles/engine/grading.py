"""The level of a path of `techniques`, kept for programs. The site uses `reasoning.grading`."""

from collections.abc import Sequence

from .challenge import Level
from .position import Fault
from .reasoning.grading import Grade as Grade
from .techniques import Deduction

STARTER_MOST_A_MOVE = 4
JUNIOR_MOST_A_MOVE = 8
WIZARD_LEAST_A_TILE = 17


def level_of(deduction: Deduction) -> Level:
    """The lowest level whose techniques make this move."""
    if deduction.count(Fault.SEARCH):
        return Level.WIZARD
    if deduction.count(Fault.WHAT_IF):
        return Level.MASTER
    if deduction.effort > JUNIOR_MOST_A_MOVE:
        return Level.EXPERT
    return Level.JUNIOR if deduction.effort > STARTER_MOST_A_MOVE else Level.STARTER


def grade(path: Sequence[Deduction]) -> Grade:
    level = max(map(level_of, path), key=lambda level: level.rank)
    effort = sum(deduction.effort for deduction in path)
    if level is Level.MASTER and effort >= WIZARD_LEAST_A_TILE * len(path):
        level = Level.WIZARD
    return Grade(level, effort)
