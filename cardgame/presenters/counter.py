"""The battle counter. The page's address holds all the ships that someone has entered.

A place is a seat's initial and a column, as `sb`. A ship is a look and a firepower, as `25`.
`sb25 na03` is two ships in their places.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from .. import words
from ..deck_file import PLAIN_CARD
from ..engine import battle
from ..engine.cards import Rules
from ..engine.table import Seat, Ship, Table

FIREPOWERS = range(10)
LONGEST_ENTRY = 1000  # the largest grids, both full, take 540 characters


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


@dataclass
class Counter:
    """What cannot be entered is left out, and `fault` says why."""

    rules: Rules
    colours: Mapping[int, str]  # by look
    ships: list[str] = field(default_factory=list)
    fault: str = ""

    @cached_property
    def places(self) -> dict[str, tuple[Seat, str]]:
        letters = self.rules.letters
        return {seat.word[0] + column: (seat, column) for seat in Seat for column in letters}

    @cached_property
    def kinds(self) -> set[str]:
        return {f"{suit}{firepower}" for suit in self.colours for firepower in FIREPOWERS}

    def read(self, text: str) -> None:
        if len(text) > LONGEST_ENTRY:
            self.fault = _("That is more ships than a table holds.")
            return
        for ship in text.split():
            self.add(ship[:2], ship[2:])

    def add(self, place: str, kind: str) -> None:
        if place not in self.places or kind not in self.kinds:
            unknown = _("“%(ship).20s” is not a ship in a column, so it is left out.")
            self.fault = unknown % {"ship": place + kind}
        elif len(self.at(place)) >= self.rules.rows:
            full = ngettext(
                "Column %(letter)s is full: it holds %(count)s ship a side.",
                "Column %(letter)s is full: it holds %(count)s ships a side.",
                self.rules.rows,
            )
            self.fault = full % {"letter": place[1], "count": self.rules.rows}
        else:
            self.ships.append(place + kind)

    def remove_last(self, place: str) -> None:
        indexes = [index for index, ship in enumerate(self.ships) if ship[:2] == place]
        if indexes:
            del self.ships[indexes[-1]]
        else:
            self.fault = _("That side has no ship. Choose the one to remove a ship from.")

    def at(self, place: str) -> list[tuple[int, int]]:
        """Each ship there, as its look and its firepower."""
        return [(int(ship[2]), int(ship[3])) for ship in self.ships if ship[:2] == place]

    def table(self) -> Table:
        """For the engine to judge. Only colour and firepower count in a battle."""
        table = Table(self.rules, {}, supply=0)
        for place, (seat, column) in self.places.items():
            for row, (suit, firepower) in enumerate(self.at(place), 1):
                card = replace(PLAIN_CARD, colour=self.colours[suit], firepower=firepower)
                table.fleets[seat][f"{column}{row}"] = Ship(card)
        return table
