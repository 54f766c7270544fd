"""All that lies open on the table. Nothing here is secret."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from functools import lru_cache
from typing import NamedTuple

from .cards import LIGHTS, Card, Rules
from .steps import Step


class Seat(IntEnum):
    """Indexes every pair: [south, north]."""

    SOUTH = 0
    NORTH = 1

    @property
    def other(self) -> "Seat":
        return _OTHERS[self]

    @property
    def word(self) -> str:
        return "north" if self else "south"


_OTHERS = Seat.NORTH, Seat.SOUTH


class Ending(StrEnum):
    """What started the battle, or that the players stopped without one."""

    CARD = "card"
    STALL = "stall"
    STOPPED = "stopped"


class Ship(NamedTuple):
    card: Card
    markers: int = 0

    @property
    def has_room(self) -> bool:
        return self.markers < self.card.energy


Fleet = dict[str, Ship]


@dataclass(slots=True)
class Table:
    rules: Rules
    cards: Mapping[str, Card]
    supply: int
    fleets: tuple[Fleet, Fleet] = field(default_factory=lambda: ({}, {}))
    blocked: tuple[set[str], set[str]] = field(default_factory=lambda: (set(), set()))
    discard: list[str] = field(default_factory=list)
    mover: Seat = Seat.SOUTH
    turn_markers: tuple[str, ...] = ()  # the card that took each of this turn's markers
    quiet_turns: int = 0  # turns in a row, this one included, in which no card left the pile
    ending: Ending | None = None

    def copy(self) -> "Table":
        return Table(
            self.rules,
            self.cards,
            self.supply,
            (self.fleets[0].copy(), self.fleets[1].copy()),
            (self.blocked[0].copy(), self.blocked[1].copy()),
            self.discard.copy(),
            self.mover,
            self.turn_markers,
            self.quiet_turns,
            self.ending,
        )

    @property
    def to_move(self) -> Seat | None:
        return None if self.ending else self.mover

    def is_free(self, seat: Seat, cell: str) -> bool:
        return cell not in self.fleets[seat] and cell not in self.blocked[seat]

    def clear_exits(self, seat: Seat) -> int:
        return sum([cell not in self.fleets[seat] for cell in self.rules.exit_cells])

    def blanks_left(self, seat: Seat) -> int:
        return self.rules.blanks - len(self.blocked[seat.other])

    def destinations(self, seat: Seat, cell: str) -> list[str]:
        """The free cells to which this seat's ship on `cell` can move."""
        lights = self.fleets[seat][cell].card.lights
        lit = lit_cells(self.rules.columns, self.rules.rows, seat, cell, lights)
        fleet, blocked = self.fleets[seat], self.blocked[seat]
        return [target for target in lit if target not in fleet and target not in blocked]

    def built_over(self, step: Step) -> Ship | None:
        """The mover's ship that a build or a launch would scrap."""
        return self.fleets[self.mover].get(step.target) if step.card else None

    def move(self, seat: Seat, source: str, target: str) -> None:
        self.fleets[seat][target] = self.fleets[seat].pop(source)

    def add_markers(self, seat: Seat, cell: str, count: int) -> None:
        """Take markers from the supply onto a ship, or back if `count` is negative."""
        card, markers = self.fleets[seat][cell]
        self.fleets[seat][cell] = Ship(card, markers + count)
        self.supply -= count

    def scrap(self, seat: Seat, cell: str) -> None:
        card, markers = self.fleets[seat].pop(cell)
        self.supply += markers
        self.discard.append(card.id)


@lru_cache(maxsize=8192)
def lit_cells(
    columns: int, rows: int, seat: Seat, cell: str, lights: tuple[str, ...]
) -> tuple[str, ...]:
    rightwards = 1 if seat is Seat.SOUTH else -1
    column, row = ord(cell[0]) - ord("a"), int(cell[1])
    reached = {(column + LIGHTS[lit][0] * rightwards, row + LIGHTS[lit][1]) for lit in lights}
    return tuple(
        f"{chr(ord('a') + x)}{y}" for x, y in sorted(reached) if 0 <= x < columns and 1 <= y <= rows
    )
