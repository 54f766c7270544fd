"""States that agree with a view. The cards that it hides are guessed, never looked at.

In every guess the battle card lies at the very bottom. `battle_chance` accounts for where it
might really be, so no search can learn when the battle comes.
"""

from random import Random

from ..engine.cards import BATTLE
from ..engine.state import BATTLE_DEPTH, State
from ..engine.view import View


def unseen(view: View) -> list[str]:
    table = view.table
    ships = (ship.card.id for fleet in table.fleets for ship in fleet.values())
    return sorted(table.cards.keys() - {*view.hand, *table.discard, *ships})


def sampled(view: View, random: Random) -> State:
    cards = unseen(view)
    random.shuffle(cards)
    return _dealt(view, cards)


def typical(view: View) -> State:
    """The guess in which the next draws, and the other hand, are as ordinary as can be."""
    cards = [view.table.cards[card] for card in unseen(view)]
    mean = sum(card.firepower for card in cards) / max(len(cards), 1)
    cards.sort(key=lambda card: -abs(card.firepower - mean))
    return _dealt(view, [card.id for card in cards])


def _dealt(view: View, cards: list[str]) -> State:
    assert view.seat is not None
    mine = list(view.hand)
    theirs = [cards.pop() for _ in range(view.hand_sizes[view.seat.other])]
    hands = (theirs, mine) if view.seat else (mine, theirs)
    return State(view.table.copy(), hands, [BATTLE, *cards])


def battle_chance(pile_before: int, pile_after: int) -> float:
    """The chance that the battle card was among the cards drawn in between."""
    return 1 - min(pile_after, BATTLE_DEPTH) / min(pile_before, BATTLE_DEPTH)
