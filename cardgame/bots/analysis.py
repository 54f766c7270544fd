"""What a position and a turn are worth, for bots, reviews, advice and charts.

A score is from 0 to 1, and a draw is a half.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ..engine.state import State
from ..engine.steps import Step
from ..engine.view import View
from .forecast import Forecast, phase_of
from .old_admiral import play_on, up_to_a_scout
from .planning import forecast_plans
from .weights import WEIGHTS
from .worlds import sampled, typical


class Turn(NamedTuple):
    steps: tuple[Step, ...]  # without a closing `end`, and no further than a scout
    value: float  # the mover's expected score


def expected_scores(states: Sequence[State]) -> list[float]:
    """The score that `table.mover` can expect in each position, from what they can see."""
    forecast = Forecast(WEIGHTS)
    return [forecast.score(one, one.table.mover, phase_of(one), len(one.pile)) for one in states]


def best_turns(view: View, random: Random, work: int = 0, count: int = 3) -> list[Turn]:
    """Up to `count` ways to finish the mover's turn, best first."""
    found: dict[tuple[Step, ...], float] = {}
    for plan in forecast_plans(typical(view), Forecast(WEIGHTS), 3):
        found.setdefault(up_to_a_scout(plan.steps), plan.value)
    return [Turn(*pair) for pair in found.items()][:count]


def turn_scores(
    view: View, turns: Sequence[Sequence[Step]], random: Random, guesses: int
) -> list[list[float]]:
    """For each turn, the mover's score in each of the same guesses of the hidden cards."""
    forecast, worlds = Forecast(WEIGHTS), [sampled(view, random) for _ in range(guesses)]
    cut = [up_to_a_scout([step for step in turn if step.verb != "end"]) for turn in turns]
    return [[play_on(world.copy(), steps, forecast) for world in worlds] for steps in cut]
