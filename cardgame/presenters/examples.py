"""Cards for the home and rules pages."""

from collections.abc import Sequence
from itertools import permutations

from ..engine.battle import Force
from ..engine.cards import Card, Rules
from ..engine.table import Seat, Ship, Table
from ..engine.view import View
from .cards import Face, faces
from .names import display_names
from .table import TablePage


def showcase_hand(deck: Sequence[Card]) -> list[Face]:
    """The strongest free ship of each colour that can go forward."""
    able = (one for one in faces(deck).values() if "F" in one.card.lights and not one.card.cost)
    by_strength = sorted(able, key=lambda face: face.card.firepower)
    return sorted({face.suit: face for face in by_strength}.values(), key=lambda face: face.suit)


def example_hand(deck: Sequence[Card]) -> list[Face]:
    """A ship of each cost, in as many colours as the deck allows."""
    every = faces(deck).values()
    hand: list[Face] = []
    for cost in sorted({card.cost for card in deck}):
        suits = [face.suit for face in hand]
        at_cost = (face for face in every if face.card.cost == cost)
        hand.append(min(at_cost, key=lambda face: suits.count(face.suit)))
    return hand


def example_forces(deck: Sequence[Card]) -> list[tuple[Force, list[Face]]]:
    """Two ships of one colour, then two of the same firepower and different colours."""
    shown = faces(deck)
    first, alike, unlike = next(
        (first, alike, unlike)
        for first, alike, unlike in permutations(deck, 3)
        if first.colour == alike.colour != unlike.colour
        and first.firepower > alike.firepower == unlike.firepower
    )
    return [(Force((first, card)), [shown[first.id], shown[card.id]]) for card in (alike, unlike)]


def example_table(deck: Sequence[Card]) -> TablePage:
    rules = Rules()
    table = Table(rules, {card.id: card for card in deck}, rules.markers)
    ships = (Seat.SOUTH, "c2"), (Seat.NORTH, "c1"), (Seat.NORTH, "b3"), (Seat.SOUTH, "d1")
    for (seat, cell), face in zip(ships, showcase_hand(deck), strict=False):
        table.fleets[seat][cell] = Ship(face.card, markers=int(cell[1]) - 1)
    table.blocked[Seat.NORTH].add("e1")
    return TablePage(View(table, None, (), (4, 4), 30), display_names(("", ""), None), ())
