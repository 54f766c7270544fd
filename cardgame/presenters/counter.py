"""The battle counter as `cardgame/counter.html` draws it."""

from collections.abc import Mapping
from typing import NamedTuple

from .. import words
from ..engine import battle
from ..engine.table import Seat, Table
from ..engine.view import View
from .table import TablePage


class Chip(NamedTuple):
    """A ship, as far as a battle cares."""

    suit: int
    colour: str
    firepower: int


class Side(NamedTuple):
    seat: Seat
    name: str
    chips: list[Chip]
    force: battle.Force
    is_winner: bool


def chip(suit: int, colour: str, firepower: int) -> Chip:
    return Chip(suit, str(words.COLOURS.get(colour, colour)), firepower)


def columns(table: Table, colours: Mapping[int, str]) -> dict[str, list[Side]]:
    """By letter, north's side and then south's, as they lie before south."""
    suits = {colour: suit for suit, colour in colours.items()}

    def side(skirmish: battle.Skirmish, seat: Seat) -> Side:
        force = skirmish.forces[seat]
        chips = [chip(suits[card.colour], card.colour, card.firepower) for card in force.cards]
        return Side(seat, str(words.SEATS[seat]), chips, force, skirmish.winner is seat)

    return {
        skirmish.column: [side(skirmish, seat) for seat in reversed(Seat)]
        for skirmish in battle.skirmishes(table)
    }


def verdict(table: Table) -> str:
    """In the words that end a match on the site."""
    names = str(words.SEATS[Seat.SOUTH]), str(words.SEATS[Seat.NORTH])
    return TablePage(View(table, None, (), (0, 0), 0), names, ()).verdict
