"""What a position and a turn are worth, for bots, reviews, advice and charts.

A score is from 0 to 1, and a draw is a half. Each function imports the network as it is called,
so that a process that never asks does not load numpy.
"""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ..engine.state import State
from ..engine.steps import Step
from ..engine.view import View


class Turn(NamedTuple):
    steps: tuple[Step, ...]  # without a closing `end`, and no further than a scout
    value: float  # the mover's expected score


def expected_scores(states: Sequence[State]) -> list[float]:
    """The score that `table.mover` can expect in each position, from what they can see."""
    from .learned import lookahead, network

    batches = defaultdict(list)
    for index, state in enumerate(states):
        table = state.table
        batches[table.rules, tuple(table.cards.values()), table.mover].append(index)
    scores: dict[int, float] = {}
    for indexes in batches.values():
        found = lookahead.expected_scores(network.shipped(), [states[n] for n in indexes])
        scores.update(zip(indexes, found.tolist(), strict=True))
    return [scores[index] for index in range(len(states))]


def single_steps(view: View) -> list[Turn]:
    """Every step, best first, valued as if the turn ended with it."""
    from .learned import lookahead, network

    return [Turn(*pair) for pair in lookahead.single_steps(network.shipped(), view)]


def best_turns(view: View, random: Random, work: int = 0, count: int = 3) -> list[Turn]:
    """Up to `count` ways to finish the mover's turn, best first.

    `work` is about how many positions it may judge in playing them on. With 0 it plays none on.
    """
    from .learned import lookahead, network

    found = lookahead.best_turns(network.shipped(), view, random, work, count)
    return [Turn(*pair) for pair in found]


def turn_scores(
    view: View, turns: Sequence[Sequence[Step]], random: Random, guesses: int
) -> list[list[float]]:
    """For each turn, the mover's score in each of the same guesses of the hidden cards."""
    from .learned import lookahead, network

    scores = lookahead.turn_scores(network.shipped(), view, turns, random, guesses)
    return [row.tolist() for row in scores]
