"""What games between equal players say about a deck."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ..engine.cards import Card, Rules
from ..engine.state import State, shuffle
from ..engine.steps import Step
from ..engine.table import Seat
from ..engine.view import View
from .arena import game, score_of
from .players import PLAYERS


class Game(NamedTuple):
    south_score: float
    verbs: frozenset[str]
    drawn_by: dict[str, Seat]  # each card that left the pile


def observe(level: str, rules: Rules, cards: Sequence[Card], seed: str) -> Game:
    random, verbs = Random(seed), set()

    def player(view: View, random: Random) -> Step:
        step = PLAYERS[level](view, random)
        verbs.add(step.verb)
        return step

    state = State.deal(rules, cards, shuffle(rules, cards, random))
    drawn_by = {card: seat for seat in Seat for card in state.hands[seat]}
    for _ in game(state, (player, player), random):
        drawn_by = {card: seat for seat in Seat for card in state.hands[seat]} | drawn_by
    return Game(score_of(state, Seat.SOUTH), frozenset(verbs), drawn_by)


def scores_with(card: str, games: Sequence[Game]) -> list[float]:
    """The score of whoever drew the card, in each game in which someone did."""
    drew = (one for one in games if card in one.drawn_by)
    return [1 - one.south_score if one.drawn_by[card] else one.south_score for one in drew]
