"""The games that tactics are mined from.

Their player is not one of the bots, so that a bot can be trained again without changing a tactic.
It judges in whole numbers, so that a seed gives the same games on every machine.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from ..engine.battle import margins
from ..engine.cards import BATTLE, Card, Rules
from ..engine.legal import aims, cost
from ..engine.play import apply
from ..engine.record import Record
from ..engine.state import State, shuffle
from ..engine.steps import Step

COLUMN_WORTH = (0, 32, 58, 76, 87, 93, 96, 98, 99, 100)
"""By margin: 100 tanh(margin / 3)."""

CARD_WORTH = 10
CLEAR_EXIT_WORTH = 15
VAGUENESS = 25
"""The most that chance adds to a step's worth. Without it, few ships would ever move."""


def turns(
    rules: Rules, cards: Sequence[Card], random: Random, is_battle_last: bool = False
) -> Iterator[tuple[Record, State]]:
    """Play one game, and yield the record and the position at the start of each turn."""
    pile = shuffle(rules, cards, random)
    if is_battle_last:
        pile.sort(key=BATTLE.__eq__)
    record = Record(rules, tuple(cards), tuple(pile))
    return play_on(record, record.replay(), random)


def play_on(
    record: Record, start: State, random: Random, breadth: int | None = None
) -> Iterator[tuple[Record, State]]:
    """The same, from where a record stops. A `breadth` weighs only so many steps, taken by lot."""
    state, steps = start.copy(), list(record.steps)
    while not state.table.ending:
        if not state.table.turn_markers:
            yield replace(record, steps=tuple(steps)), state.copy()
        legal = sorted(aims(state.table, state.hand))
        if breadth and len(legal) > breadth:
            legal = random.sample(legal, breadth)
        options = [_paid(state, aim) for aim in legal]
        step = max(options, key=lambda step: _worth(state, step) + VAGUENESS * random.random())
        apply(state, step)
        steps.append(str(step))


def _paid(state: State, aim: Step) -> Step:
    """Paid for with the weakest cards."""
    if not aim.card:
        return aim
    others = [card for card in state.hand if card != aim.card]
    others.sort(key=lambda card: (state.table.cards[card].firepower, card))
    return aim._replace(payment=tuple(others[: cost(state.table, aim)]))


def _worth(state: State, step: Step) -> int:
    mover, after = state.table.mover, state.copy()
    apply(after, step)
    worth = CARD_WORTH * len(after.hands[mover])
    worth += CLEAR_EXIT_WORTH * after.table.clear_exits(mover)
    for margin in margins(after.table, mover):
        column = COLUMN_WORTH[min(abs(margin), len(COLUMN_WORTH) - 1)]
        worth += column if margin > 0 else -column
    return worth
