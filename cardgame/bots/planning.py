"""What every bot plans with: a guess of the hidden cards, and the steps to choose from."""

from collections.abc import Iterator, Sequence

from ..engine.cards import BATTLE, Card, Power
from ..engine.legal import aims
from ..engine.state import State
from ..engine.steps import Step
from ..engine.view import View

END = Step("end")


def typical(view: View) -> State:
    """The guess in which the next draws, and the other hand, are as ordinary as can be.

    The battle card lies at the very bottom, so no search can learn when it comes.
    """
    assert view.seat is not None
    table = view.table
    ships = (ship.card.id for fleet in table.fleets for ship in fleet.values())
    unseen = sorted(table.cards.keys() - {*view.hand, *table.discard, *ships})
    mean = sum(table.cards[card].firepower for card in unseen) / max(len(unseen), 1)
    unseen.sort(key=lambda card: -abs(table.cards[card].firepower - mean))
    mine = list(view.hand)
    theirs = [unseen.pop() for _ in range(view.hand_sizes[view.seat.other])]
    hands = (theirs, mine) if view.seat else (mine, theirs)
    return State(table.copy(), hands, [BATTLE, *unseen])


def worth(card: Card) -> float:
    """How much a card is missed when it goes to pay for another."""
    brings_cards = card.power in (Power.SCOUT, Power.SALVAGE)
    per_marker = 0.6 if brings_cards else 0.2
    return card.firepower - card.cost + per_marker * card.energy + 0.05 * len(card.lights)


def paid_steps(state: State) -> Iterator[Step]:
    """Every legal step but `end`, each build paid with the cards least missed, the worst on top."""
    cards = state.table.cards
    spare = sorted(state.hand, key=lambda card: (worth(cards[card]), card))
    for aim in aims(state.table, state.hand):
        if aim.card and (cost := cards[aim.card].cost):
            payment = [card for card in spare if card != aim.card][cost - 1 :: -1]
            yield Step(aim.verb, aim.ship, aim.card, "", "", aim.target, tuple(payment))
        elif aim.verb != "end" and aim.source != (aim.ship if aim.verb == "tow" else None):
            yield aim  # towing oneself is only a move


def up_to_a_scout(steps: Sequence[Step]) -> tuple[Step, ...]:
    """What follows a scout depends on the card that it draws."""
    scouts = (index + 1 for index, step in enumerate(steps) if step.verb == "scout")
    return tuple(steps[: next(scouts, None)])
