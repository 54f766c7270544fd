"""Games between players, and what their scores say."""

from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from ...engine.battle import result
from ...engine.cards import Card, Rules
from ...engine.legal import aims, cost
from ...engine.play import play
from ...engine.state import State, shuffle
from ...engine.steps import Step
from ...engine.table import Seat
from ...engine.view import View
from ..levels.cadet import rated_steps
from ..levels.ladder import LEVELS, Bot


def at_random(view: View, random: Random) -> Step:
    aim = random.choice(sorted(aims(view.table, view.hand)))
    others = [card for card in view.hand if card != aim.card]
    return aim._replace(payment=tuple(random.sample(others, cost(view.table, aim))))


def greedy(view: View, random: Random) -> Step:
    """The one step that looks best by the cadet's rule of thumb."""
    values = rated_steps(view)
    best = max(values.values())
    return random.choice([step for step in values if values[step] == best])


PLAYERS: dict[str, Bot] = {"random": at_random, "greedy": greedy, **LEVELS}
"""The levels, and two simple players to measure them against."""


def game(state: State, players: Sequence[Bot], random: Random) -> Iterator[State]:
    """Play on to the battle, yielding the position after each step."""
    while (seat := state.table.to_move) is not None:
        play(state, players[seat](View.of(state, seat), random))
        yield state


def score_of(state: State, seat: Seat) -> float:
    return {seat.word: 1.0, "draw": 0.5}.get(result(state.table) or "", 0.0)


def play_game(
    pair: Sequence[Bot], rules: Rules, cards: Sequence[Card], seed: str, seat: Seat
) -> float:
    """The first player's score from this seat. The seed alone gives the deal."""
    state = State.deal(rules, cards, shuffle(rules, cards, Random(seed)))
    for _ in game(state, pair[::-1] if seat else pair, Random(f"{seed} {seat.word}")):
        pass
    return score_of(state, seat)


def play_deal(
    names: tuple[str, str], rules: Rules, cards: Sequence[Card], seed: str
) -> tuple[float, float]:
    """The first player's scores on one deal: as south, then as north."""
    pair = [PLAYERS[name] for name in names]
    south, north = (play_game(pair, rules, cards, seed, seat) for seat in Seat)
    return south, north


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:.1%} (95% interval {self.low:.1%} to {self.high:.1%})"


def estimate(scores: Sequence[float]) -> Estimate:
    """The mean of independent scores from 0 to 1, with a 95% interval.

    The spread is taken with one win and one loss added, so a clean sweep still has an interval.
    """
    mean, half = fmean(scores), 1.96 * stdev([*scores, 0, 1]) / sqrt(len(scores))
    return Estimate(mean, max(mean - half, 0), min(mean + half, 1))
