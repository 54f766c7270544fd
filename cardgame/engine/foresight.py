"""Looking past the end of a turn, from what one player can see.

Every search here starts from a view. A card that the player has not seen can fill a hand or pay
for a ship, and is never built. The opponent plays on the table: they move, and use any power that
puts down no card.
"""

from collections import deque
from collections.abc import Collection, Hashable, Iterator
from itertools import combinations, permutations

from .battle import leader
from .cards import BATTLE, BATTLE_DEPTH, Card, Power
from .legal import aims, cost
from .play import apply
from .state import State
from .steps import Step
from .table import Seat, Table
from .tactics import BLIND, UNSEEN, Way, ways
from .view import View

FROM_HAND = frozenset({"build", "launch"})

_FACE_DOWN = Card("unseen", "", "none", 0, 0, 0, Power.SCOUT, ())


def seen_cards(view: View) -> frozenset[str]:
    ships = (ship.card.id for fleet in view.table.fleets for ship in fleet.values())
    return frozenset((*view.hand, *view.table.discard, *ships))


def imagine(view: View, seen: Collection[str]) -> State:
    """A state to search in: all cards but those seen lie face down, with the battle card last."""

    def masked(cards: Collection[str]) -> list[str]:
        return [card if card in seen else UNSEEN for card in cards]

    table = view.table.copy()
    table.cards = {**table.cards, UNSEEN: _FACE_DOWN}
    table.discard = masked(table.discard)
    south, north = (
        masked(view.hand) if seat is view.seat else [UNSEEN] * view.hand_sizes[seat]
        for seat in Seat
    )
    return State(table, (south, north), [BATTLE, *[UNSEEN] * view.pile][: view.pile])


def layout(table: Table) -> Hashable:
    """The ships, their markers and the blocked cells."""
    ships = (
        frozenset([(cell, card.id, markers) for cell, (card, markers) in fleet.items()])
        for fleet in table.fleets
    )
    return *ships, frozenset(table.blocked[0]), frozenset(table.blocked[1])


def identity(state: State) -> Hashable:
    """Equal for two states of one search from which the same can follow."""
    table = state.table
    cards = tuple(sorted(state.hands[0])), tuple(sorted(state.hands[1])), tuple(table.discard)
    return layout(table), cards, len(state.pile), table.mover, table.turn_markers


def next_steps(state: State, without: Collection[str] = ()) -> Iterator[tuple[Step, State]]:
    """Each legal step with each payment that can make a difference, and the state after it."""
    table = state.table
    for aim in sorted(aims(table, state.hand)):
        if aim.verb in without or aim.card == UNSEEN:
            continue
        for payment in _payments(state, aim):
            step, after = aim._replace(payment=payment), state.copy()
            apply(after, step)
            yield step, after


def _payments(state: State, aim: Step) -> Collection[tuple[str, ...]]:
    table = state.table
    if not cost(table, aim):
        return [()]
    fleet = [table.cards[aim.card], *(ship.card for ship in table.fleets[table.mover].values())]
    # Only a salvage can tell in which order the cards were discarded.
    arrange = permutations if any(card.power is Power.SALVAGE for card in fleet) else combinations
    others = sorted(card for card in state.hand if card != aim.card)
    return dict.fromkeys(arrange(others, cost(table, aim)))


def whole_turns(state: State, without: Collection[str] = ()) -> Iterator[Way]:
    """One way to each state in which the mover's turn can end, shortest first, `end` included."""
    mover, reached = state.table.mover, set()
    # Near the battle it also matters who led at each draw, and so in which order steps came.
    is_tense = len(state.pile) <= BATTLE_DEPTH
    unfinished: deque[tuple[Way, tuple[Seat | None, ...]]] = deque([(Way((), state), ())])
    while unfinished:
        way, earlier = unfinished.popleft()
        for step, after in next_steps(way.after, without):
            is_risk = is_tense and step.verb == "scout"
            leaders = (*earlier, leader(after.table)) if is_risk else earlier
            if (key := (identity(after), leaders)) in reached:
                continue
            reached.add(key)
            longer = Way((*way.steps, step), after)
            if after.table.to_move is mover:
                unfinished.append((longer, leaders))
            else:
                yield longer


def replies(state: State) -> Iterator[Way]:
    """The mover's turns on the table. The first has no steps: it leaves the table as it is."""
    untouched = state.copy()
    untouched.end_turn()
    yield Way((), untouched)
    yield from whole_turns(state, BLIND | FROM_HAND)


def winning_ways(state: State) -> Iterator[Way]:
    """The ways to finish the turn after which the mover would win the battle, shortest first."""
    mover = state.table.mover
    return (way for way in ways(state, without=()) if leader(way.after.table) is mover)
