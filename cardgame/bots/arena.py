"""Games between players, and what their scores say."""

from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from ..engine.battle import result
from ..engine.cards import Card, Rules
from ..engine.play import play
from ..engine.state import State, shuffle
from ..engine.table import Seat
from ..engine.view import View
from .players import PLAYERS, Player


def game(state: State, players: Sequence[Player], random: Random) -> Iterator[State]:
    """Play on to the battle, yielding the position after each step."""
    while (seat := state.table.to_move) is not None:
        play(state, players[seat](View.of(state, seat), random))
        yield state


def score_of(state: State, seat: Seat) -> float:
    return {seat.word: 1.0, "draw": 0.5}.get(result(state.table) or "", 0.0)


def play_deal(
    names: tuple[str, str], rules: Rules, cards: Sequence[Card], seed: str
) -> tuple[float, float]:
    """The first player's scores on one deal: as south, then as north."""
    pile = shuffle(rules, cards, Random(seed))

    def score_as(seat: Seat) -> float:
        state = State.deal(rules, cards, pile)
        players = [PLAYERS[name] for name in (names[::-1] if seat else names)]
        for _ in game(state, players, Random(f"{seed} {seat.word}")):
            pass
        return score_of(state, seat)

    return score_as(Seat.SOUTH), score_as(Seat.NORTH)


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
