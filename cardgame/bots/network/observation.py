"""What the network sees: a position as its mover ends their turn, from their view alone.

The inputs are small whole numbers that describe ships, and never name cards. Every column is
described in the same terms, so one network serves any deck and any grid.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .batch import Batch, colour_bonus, planes
from .equipment import EMPTY, POWERS, Array, Equipment
from .geometry import FORWARDS, SIDEWAYS, above, below, geometry_of
from .legal import LIGHT_BITS
from .steps import MAX_COST

# The network is told whether each of these is reached.
MARGIN_MARKS = np.array([-8, -5, -3, -2, -1, 0, 1, 2, 3, 4, 6, 9], np.int8)
LEAD_MARKS = np.array([-1, 0, 1, 2], np.int8)
PILE_MARKS = np.array([2, 3, 4, 5, 6, 7, 8, 9, 11, 13, 16, 20, 25, 30, 36], np.int16)
HAND_MARKS = np.array([1, 2, 3, 4, 5, 6, 7], np.int16)


class Observation(NamedTuple):
    columns: Array  # by input, column and position
    overall: Array  # by input and position
    margins: Array  # the mover's, by column and position


def observe(batch: Batch) -> Observation:
    fleets, hand = _Fleets(batch), _Hand(batch)
    margins = fleets.strength[0] - fleets.strength[1]
    columns = [*_side_inputs(fleets), *_skirmish_inputs(fleets, hand, margins)]
    overall = [*_race_inputs(batch, margins), *_reserve_inputs(batch, fleets), *hand.inputs()]
    return Observation(_stack(columns, margins.shape), _stack(overall, (len(batch),)), margins)


def _stack(inputs: list[Array], shape: tuple[int, ...]) -> Array:
    """Each of `inputs` has this shape, or holds several that have."""
    parts = [part.reshape(-1, *shape) for part in inputs]
    return np.concatenate(parts, dtype=np.int8, casting="unsafe")


def _flag(condition: Array) -> Array:
    return condition.view(np.int8)


def _cap(values: Array, most: int) -> Array:
    capped: Array = np.minimum(values, np.full(values.shape[-1], most, values.dtype))
    return capped


def _within(values: Array, most: int) -> Array:
    return -_cap(-_cap(values, most), most)


class _Fleets:
    """Arrays by side (the mover's first), column, perhaps row, and position."""

    def __init__(self, batch: Batch) -> None:
        equipment = batch.equipment
        self.geometry = geometry = geometry_of(equipment)
        sides = slice(None, None, -1 if batch.mover else 1)
        by_seat = planes(equipment, batch.grid)
        cards = by_seat[sides].astype(np.intp)
        self.colour = equipment.colour_bit.take(cards)
        self.firepower = equipment.firepower.take(cards)
        self.lights = equipment.light_bits.take(cards)
        self.is_ship = _flag(self.colour != 0)
        self.is_blocked = _flag(by_seat[sides] == equipment.blank)
        self.energy = _cap(planes(equipment, batch.energy)[sides], 5)
        self.has_energy = _flag(self.energy > 0)

        powers = np.arange(len(POWERS), dtype=np.int8).reshape(-1, 1, 1, 1, 1)
        uses = _flag(equipment.power.take(cards) == powers) * self.energy
        self.uses = uses.sum(axis=3, dtype=np.int8)  # by power first

        self.colours = np.bitwise_or.reduce(self.colour, axis=2)
        self.bonus = colour_bonus(self.colours)
        self.strength = self.firepower.sum(axis=2, dtype=np.int8) + self.bonus

        self.down, self.up = geometry.down[sides], geometry.up[sides]
        self.ways = self.lights & _free_ways(equipment, by_seat)[sides]
        self.can_go_down = _flag((self.ways & self.down) != 0)
        self.can_go_up = _flag((self.ways & self.up) != 0)
        self.can_go_along = _flag((self.ways & geometry.along[sides]) != 0)

        # What each ship would add to the column on either side of it, if it can be moved there.
        gain_below = self.can_go_down * self._gain(below(self.colours), below(self.bonus))
        gain_above = self.can_go_up * self._gain(above(self.colours), above(self.bonus))
        self.from_above = above((gain_below * self.has_energy).max(axis=2))
        self.from_below = below((gain_above * self.has_energy).max(axis=2))
        self.by_haul = np.maximum(above(gain_below.max(axis=2)), below(gain_above.max(axis=2)))

    def _gain(self, colours: Array, bonus: Array) -> Array:
        joined = colour_bonus(colours[:, :, None] | self.colour)
        gain: Array = self.firepower + joined - bonus[:, :, None]
        return gain * _flag(gain > 0)


def _free_ways(equipment: Equipment, cards: Array) -> Array:
    """For each cell, the bits of the lights that would lead to a free cell."""
    is_free = np.zeros((equipment.off_grid + 1, cards.shape[-1]), np.uint8)
    is_free[:-1] = (cards == EMPTY).reshape(equipment.off_grid, -1)
    bits = is_free[equipment.neighbours.T] * LIGHT_BITS.astype(np.uint8)[:, None, None]
    ways: Array = np.bitwise_or.reduce(bits, axis=0).reshape(cards.shape)
    return ways


class _Hand:
    """The cards of the mover's that they have seen."""

    def __init__(self, batch: Batch) -> None:
        equipment = batch.equipment
        held = np.ascontiguousarray(batch.hands[:, batch.mover].T)
        self.counts = _cap(_card_traits(equipment) @ held.astype(np.float32), 20)
        self.colours = np.bitwise_or.reduce(held.view(np.uint8) * equipment.colour_bit[:, None])
        firepower = _flag(held) * equipment.firepower[:, None]
        costs = np.arange(MAX_COST + 1)
        self.best = np.array([firepower[equipment.cost == n].max(0, initial=0) for n in costs])
        size = batch.hand_sizes[:, batch.mover]
        next_size = size + (size < equipment.rules.hand_limit)
        self.best_build = (self.best * _flag(costs[:, None] < next_size)).max(axis=0)

    def inputs(self) -> list[Array]:
        return [self.counts, self.best, self.best_build]


@lru_cache(maxsize=16)
def _card_traits(equipment: Equipment) -> Array:
    """By trait and card. A hand is described by its sum of each."""
    is_card = equipment.colour_bit != 0
    traits = [
        *(is_card & (equipment.cost == cost) for cost in range(MAX_COST + 1)),
        *(equipment.power == power for power in range(len(POWERS))),
        *(equipment.firepower >= least for least in (3, 4, 5, 6, 7)),
        *(equipment.energy >= least for least in (2, 3, 4, 5)),
        *(equipment.firepower - equipment.cost >= least for least in (3, 4, 5)),
        (equipment.light_bits & SIDEWAYS) != 0,
        (equipment.light_bits & FORWARDS) != 0,
    ]
    return np.array(traits, np.float32)


def _side_inputs(fleets: _Fleets) -> Iterator[Array]:
    """Each side's ships in a column: what they are, where they can go, and what can join them."""
    out_and_in = fleets.geometry.out_and_in
    goes_down = fleets.can_go_down * fleets.has_energy
    goes_up = fleets.can_go_up * fleets.has_energy
    by_cell = np.array(
        [
            fleets.is_ship,
            fleets.is_blocked,
            fleets.firepower,
            fleets.energy,
            goes_down | goes_up,
            fleets.can_go_along * fleets.has_energy,
        ]
    )
    for rows in (slice(0, 1), slice(1, 2), slice(2, None)):
        yield by_cell[:, :, :, rows].sum(axis=3, dtype=np.int8)

    lit_down = _flag((fleets.lights & fleets.down) != 0)
    lit_up = _flag((fleets.lights & fleets.up) != 0)
    yield from out_and_in(lit_down[:, :, 0], lit_up[:, :, 0])
    yield _flag((fleets.lights[:, :, 0] & FORWARDS) != 0)
    yield _flag(fleets.ways[:, :, 0] != 0)
    yield fleets.has_energy[:, :, 0]

    yield _cap(fleets.uses, 6)
    yield _cap(fleets.strength, 30)
    yield _flag(fleets.bonus > 0)

    firepower = fleets.firepower
    yield from out_and_in((goes_down * firepower).max(axis=2), (goes_up * firepower).max(axis=2))
    yield ((fleets.can_go_down | fleets.can_go_up) * firepower).max(axis=2)
    mobile = firepower * fleets.has_energy
    might_go_down = _cap((lit_down * mobile).sum(axis=2, dtype=np.int8), 18)
    might_go_up = _cap((lit_up * mobile).sum(axis=2, dtype=np.int8), 18)
    yield from out_and_in(might_go_down, might_go_up)
    yield above(might_go_down) + below(might_go_up)
    yield from out_and_in(fleets.from_below, fleets.from_above)
    yield fleets.by_haul


def _skirmish_inputs(fleets: _Fleets, hand: _Hand, margins: Array) -> Iterator[Array]:
    """How a column stands, and how one step could change that."""
    geometry = fleets.geometry
    yield _flag(margins >= MARGIN_MARKS[:, None, None])
    yield _within(margins, 14)
    arriving = np.maximum(fleets.from_above, fleets.from_below)
    yield _within(margins + arriving[0], 2)
    yield _within(margins - arriving[1], 2)
    build = (hand.best_build - fleets.firepower[0, :, 0]) * geometry.is_exit
    yield build
    yield _within(margins + build, 2) * geometry.is_exit
    yield _flag((fleets.colours[0] & hand.colours) != 0) * _flag(fleets.bonus[0] > 0)
    standing = _within(margins, 7) + 8  # above 0, which stands for the edge
    yield from geometry.out_and_in(below(standing), above(standing))
    for kind in geometry.kinds:
        yield kind.repeat(margins.shape[1], axis=1)


def _race_inputs(batch: Batch, margins: Array) -> Iterator[Array]:
    """Who leads, and how long is left."""
    rules = batch.equipment.rules
    yield np.sign(margins).sum(axis=0, dtype=np.int8) >= LEAD_MARKS[:, None]
    total = margins.sum(axis=0, dtype=np.int16)
    yield _within(total, 25)
    yield _within(total, 3) * rules.tie_break
    yield batch.pile_size >= PILE_MARKS[:, None]
    yield _cap(batch.pile_size, 48)
    yield _cap(rules.stall_turns - batch.quiet_turns, 6)
    firepower = batch.equipment.firepower[1:-1]
    setting = [
        rules.tie_break,
        rules.columns,
        min(rules.rows, 4),
        len(rules.exit_cells),
        rules.hand_limit,
        min(rules.blanks, 3),
        2 * firepower.sum() // max(len(firepower), 1),
    ]
    yield np.array(setting, np.int8)[:, None].repeat(len(batch), axis=1)


def _reserve_inputs(batch: Batch, fleets: _Fleets) -> Iterator[Array]:
    """What each side has left to play with."""
    equipment = batch.equipment
    for seat in (batch.mover, batch.mover.other):
        size = np.ascontiguousarray(batch.hand_sizes[:, seat])
        yield size >= HAND_MARKS[:, None]
        yield size >= equipment.rules.hand_limit
    yield batch.unseen
    uses = _cap(fleets.uses, 9).sum(axis=2, dtype=np.int8)
    yield _cap(uses, 8)
    yield uses > 0
    clear_exits = (1 - fleets.is_ship[:, :, 0]) * fleets.geometry.is_exit
    clear = clear_exits.sum(axis=1, dtype=np.int8)
    yield _cap(clear, 3)
    yield clear > 0
    yield _cap(batch.supply, 8)
    top = batch.discard[np.arange(len(batch)), batch.discard_size - 1] * (batch.discard_size > 0)
    yield top != EMPTY
    yield equipment.firepower[top]
    yield equipment.cost[top]
