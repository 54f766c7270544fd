"""A deck and its rules as lookup tables.

Cards are numbered from 1, the least missed first. A spot is a cell of either grid: south's in the
order of `Rules.cells`, then north's, then one more that stands for all that is off the grid.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...engine.cards import LIGHTS, Card, Power, Rules
from ...engine.table import Seat, Table, lit_cells
from ..planning import worth

Array = NDArray[Any]

EMPTY = 0
POWERS = (
    Power.SCOUT,
    Power.LAUNCH,
    Power.TOW,
    Power.PUSH,
    Power.RECHARGE,
    Power.DRAIN,
    Power.SALVAGE,
    Power.BLOCK,
)
"""Those that the network was trained with. It treats a ship with any other as having none."""
NO_POWER = len(POWERS)


class Equipment:
    def __init__(self, rules: Rules, cards: Iterable[Card]) -> None:
        self.rules = rules
        self.cards = sorted(cards, key=lambda card: (worth(card), card.id))
        self.numbers = {card.id: number for number, card in enumerate(self.cards, 1)}
        self.blank = len(self.cards) + 1  # the number of what covers a blocked cell
        self.places = [(seat, cell) for seat in Seat for cell in rules.cells]
        self.spots = {place: spot for spot, place in enumerate(self.places)}
        self.off_grid = len(self.places)
        self._tabulate_cards()
        self._tabulate_spots()

    def _tabulate_cards(self) -> None:
        def by_number(values: Iterable[int], dtype: type, no_card: int = 0) -> Array:
            return np.array([no_card, *values, no_card], dtype)

        cards = self.cards
        colours = sorted({card.colour for card in cards})
        self.cost = by_number((card.cost for card in cards), np.int8)
        self.firepower = by_number((card.firepower for card in cards), np.int8)
        self.energy = by_number((card.energy for card in cards), np.int8)
        powers = (POWERS.index(card.power) if card.power in POWERS else NO_POWER for card in cards)
        self.power = by_number(powers, np.int8, NO_POWER)
        self.colour_bit = by_number((1 << colours.index(card.colour) for card in cards), np.uint8)
        self.light_bits = by_number((light_bits(card.lights) for card in cards), np.uint8)

    def _tabulate_spots(self) -> None:
        exit_cells = self.rules.exit_cells
        self.owner = np.array([seat for seat, _ in self.places] + [-1])
        self.column = np.array([ord(cell[0]) - ord("a") for _, cell in self.places] + [-1])
        self.is_exit = np.array([cell in exit_cells for _, cell in self.places] + [False])
        self.exits = np.flatnonzero(self.is_exit).reshape(len(Seat), -1)
        self.neighbours = np.array(
            [[self._neighbour(*place, light) for light in LIGHTS] for place in self.places]
        )

    def _neighbour(self, seat: Seat, cell: str, light: str) -> int:
        reached = lit_cells(self.rules.columns, self.rules.rows, seat, cell, (light,))
        return self.spots[seat, reached[0]] if reached else self.off_grid


def light_bits(lights: tuple[str, ...]) -> int:
    return sum(1 << index for index, light in enumerate(LIGHTS) if light in lights)


_cached = lru_cache(maxsize=16)(Equipment)


def equipment_of(table: Table) -> Equipment:
    return _cached(table.rules, tuple(table.cards.values()))
