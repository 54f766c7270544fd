"""Where a turn could have been played clearly better, knowing only what the player knew."""

from collections.abc import Sequence
from math import sqrt
from operator import sub
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from ...engine.steps import Step
from ...engine.view import View
from ..planning import up_to_a_scout

GUESSES = 16
CLEAR_GAIN = 0.08


class Better(NamedTuple):
    steps: tuple[Step, ...]
    gain: float  # in expected score


def better_turn(view: View, played: Sequence[Step], random: Random) -> Better | None:
    """Both turns are tried on guesses that the search did not see. The gain must beat chance."""
    from ..network.lookahead import best_turns, can_judge, turn_scores

    if not all(map(can_judge, played)):
        return None
    theirs = up_to_a_scout([step for step in played if step.verb != "end"])
    ours = best_turns(view, random)[0].steps  # a quick search: the time goes on comparing the two
    if ours == theirs:
        return None
    gains = list(map(sub, *turn_scores(view, (ours, theirs), random, GUESSES).tolist()))
    gain = fmean(gains)
    is_clear = gain >= max(CLEAR_GAIN, 2 * stdev(gains) / sqrt(GUESSES))
    return Better(ours, round(gain, 2)) if is_clear else None
