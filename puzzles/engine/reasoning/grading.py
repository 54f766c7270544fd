"""A challenge's level, from the steps of its reasoning."""

from collections.abc import Sequence
from typing import NamedTuple

from ..challenge import Level
from .steps import SHORT, Fault, Step

MAX_EFFORT_A_TILE = {Level.STARTER: 2.3, Level.JUNIOR: 3.55, Level.EXPERT: 5.6, Level.MASTER: 10}


class Grade(NamedTuple):
    level: Level
    effort: int

    @property
    def order(self) -> tuple[int, int]:
        return self.level.rank, self.effort


def level_of(step: Step) -> Level:
    """The lowest level that may have this step."""
    if step.count > SHORT or Fault.SEARCH in step.faults():
        return Level.WIZARD
    if Fault.WHAT_IF in step.faults():
        return Level.MASTER
    return Level.JUNIOR if step.count > 1 else Level.STARTER


def grade(steps: Sequence[Step], tiles: int) -> Grade:
    """Of a path that lays this many tiles. Of its first steps, it is the least to expect."""
    effort = sum(step.effort for step in steps)
    fitting = (level for level, most in MAX_EFFORT_A_TILE.items() if effort <= most * tiles)
    levels = [next(fitting, Level.WIZARD), *map(level_of, steps)]
    return Grade(max(levels, key=lambda level: level.rank), effort)
