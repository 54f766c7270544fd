"""Plans whole turns by the network, and plays the best few on over guesses of the hidden cards."""

from random import Random

from ..engine.steps import Step
from ..engine.view import View
from .analysis import best_turns
from .old_admiral import play_on
from .planning import END, up_to_a_scout

__all__ = ["WORK", "choose", "plan_turn", "play_on", "up_to_a_scout"]

WORK = 9_000
"""How many positions it judges for a turn's first step. Later steps get a third of that."""


def choose(view: View, random: Random, work: int = WORK) -> Step:
    return next(iter(plan_turn(view, random, work)), END)


def plan_turn(view: View, random: Random, work: int) -> tuple[Step, ...]:
    if view.table.turn_markers:
        work //= 3
    return best_turns(view, random, work, count=1)[0].steps
