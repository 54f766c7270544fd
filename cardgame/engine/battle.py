"""The battle: one skirmish for each column."""

from operator import sub
from typing import NamedTuple

from .cards import Card
from .table import Seat, Table


class Force(NamedTuple):
    """One side's ships in one column."""

    cards: tuple[Card, ...]

    @property
    def bonus(self) -> int:
        if not self.cards:
            return 0
        return 1 if len({card.colour for card in self.cards}) == 1 else -1

    @property
    def strength(self) -> int:
        return sum(card.firepower for card in self.cards) + self.bonus


class Skirmish(NamedTuple):
    column: str
    forces: tuple[Force, Force]

    @property
    def winner(self) -> Seat | None:
        return _higher(self.forces[0].strength, self.forces[1].strength)


def _higher(south: int, north: int) -> Seat | None:
    if south == north:
        return None
    return Seat.SOUTH if south > north else Seat.NORTH


def skirmish(table: Table, column: str) -> Skirmish:
    def force(seat: Seat) -> Force:
        fleet = table.fleets[seat]
        return Force(tuple(fleet[cell].card for cell in sorted(fleet) if cell[0] == column))

    return Skirmish(column, (force(Seat.SOUTH), force(Seat.NORTH)))


def skirmishes(table: Table) -> list[Skirmish]:
    """The columns as they stand, from `a`."""
    return [skirmish(table, column) for column in table.rules.letters]


def strengths(table: Table, seat: Seat) -> list[int]:
    """The seat's strength in each column from `a`. Searches live on this."""
    found = dict.fromkeys(table.rules.letters, 0)
    colours: dict[str, str | None] = {}  # None once a column's are mixed
    for cell, (card, _) in table.fleets[seat].items():
        column = cell[0]
        gain = card.firepower
        if column not in colours:
            colours[column] = card.colour
            gain += 1
        elif colours[column] not in (card.colour, None):
            colours[column] = None
            gain -= 2
        found[column] += gain
    return list(found.values())


def margins(table: Table, seat: Seat = Seat.SOUTH) -> list[int]:
    """The seat's strength less the other's, for each column from `a`."""
    return list(map(sub, strengths(table, seat), strengths(table, seat.other)))


def score(table: Table) -> tuple[int, int]:
    """How many skirmishes each seat would win now."""
    columns = margins(table)
    return sum(margin > 0 for margin in columns), sum(margin < 0 for margin in columns)


def totals(table: Table) -> tuple[int, int]:
    """Each seat's strength over all columns."""
    return sum(strengths(table, Seat.SOUTH)), sum(strengths(table, Seat.NORTH))


def leader(table: Table) -> Seat | None:
    """Who would win if the battle came now."""
    ahead = _higher(*score(table))
    if ahead is None and table.rules.tie_break:
        return _higher(*totals(table))
    return ahead


def is_tie_broken(table: Table) -> bool:
    """Whether the count of skirmishes is level, and total strength gives a leader."""
    south, north = score(table)
    return south == north and leader(table) is not None


def result(table: Table) -> str | None:
    """The winning seat's word, or "draw", or None while the game goes on."""
    if not table.ending:
        return None
    winner = leader(table)
    return "draw" if winner is None else winner.word
