"""Where the admiral would have played a turn clearly better, knowing only what the player knew."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from ..engine.steps import Step
from ..engine.view import View
from . import admiral
from .forecast import Forecast
from .weights import WEIGHTS
from .worlds import sampled

WORK = 6_000
GUESSES = 24
CLEAR_GAIN = 0.08


class Better(NamedTuple):
    steps: tuple[Step, ...]
    gain: float  # in expected score


def better_turn(view: View, played: Sequence[Step], random: Random) -> Better | None:
    """Both turns are tried on guesses that the search did not see. The gain must beat chance."""
    theirs = admiral.up_to_a_scout([step for step in played if step.verb != "end"])
    ours = admiral.plan_turn(view, random, WORK)
    if ours == theirs:
        return None
    forecast, gains = Forecast(WEIGHTS), []
    for _ in range(GUESSES):
        world = sampled(view, random)
        scores = [admiral.play_on(world.copy(), steps, forecast) for steps in (ours, theirs)]
        gains.append(scores[0] - scores[1])
    gain = fmean(gains)
    is_clear = gain >= max(CLEAR_GAIN, 2 * stdev(gains) / sqrt(GUESSES))
    return Better(ours, round(gain, 2)) if is_clear else None
