"""Where a turn could have been played clearly better, knowing only what the player knew."""

from collections.abc import Sequence
from math import sqrt
from operator import sub
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from ..engine.steps import Step
from ..engine.view import View
from .analysis import best_turns, turn_scores
from .known import is_known
from .planning import up_to_a_scout

WORK = 0
"""For finding the rival turn. The time goes on comparing it with the turn that was played."""

GUESSES = 16
CLEAR_GAIN = 0.08


class Better(NamedTuple):
    steps: tuple[Step, ...]
    gain: float  # in expected score


def better_turn(view: View, played: Sequence[Step], random: Random) -> Better | None:
    """Both turns are tried on guesses that the search did not see. The gain must beat chance."""
    if not all(map(is_known, played)):
        return None  # the network cannot judge it
    theirs = up_to_a_scout([step for step in played if step.verb != "end"])
    ours = best_turns(view, random, WORK, count=1)[0].steps
    if ours == theirs:
        return None
    gains = list(map(sub, *turn_scores(view, (ours, theirs), random, GUESSES)))
    gain = fmean(gains)
    is_clear = gain >= max(CLEAR_GAIN, 2 * stdev(gains) / sqrt(GUESSES))
    return Better(ours, round(gain, 2)) if is_clear else None
