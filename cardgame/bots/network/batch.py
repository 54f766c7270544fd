"""Many positions in arrays, one to a row, with the same equipment and the same seat to move.

The battle card always lies last. Each draw that could have been the battle adds its share
of the result to `banked`, and takes that share from `alive`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from ...engine.cards import BATTLE, BATTLE_DEPTH
from ...engine.state import State
from ...engine.table import Seat
from .equipment import EMPTY, Array, Equipment, equipment_of

MAX_SUPPLY = 10_000
"""More markers than this are as good as endless."""


@dataclass(slots=True)
class Batch:
    equipment: Equipment
    mover: Seat
    grid: Array  # by spot: a card's number, EMPTY or the blank
    energy: Array  # by spot: how many more markers the ship can take
    hands: Array  # by seat and card: whether it is held
    hand_sizes: Array  # by seat, unseen cards included
    unseen: Array  # how many cards the mover has drawn and not yet looked at
    pile: Array  # cards, top last
    pile_size: Array
    discard: Array  # cards, top last
    discard_size: Array
    supply: Array
    quiet_turns: Array
    turn_markers: Array  # how many have been placed
    first_ship: Array  # the card that took the first of them
    is_open: Array  # whether the mover can take another step
    alive: Array  # the chance that the battle has not come
    banked: Array  # south's score from the battles that may have come

    @classmethod
    def of(cls, states: Sequence[State]) -> "Batch":
        """The states must share their rules, cards and mover."""
        equipment = equipment_of(states[0].table)
        batch = cls._empty(equipment, states[0].table.mover, len(states))
        for row, state in enumerate(states):
            batch._lay_out(row, state)
        is_over = np.flatnonzero([bool(state.table.ending) for state in states])
        batch._risk_battle(is_over, np.ones(len(is_over)))
        return batch

    @classmethod
    def _empty(cls, equipment: Equipment, mover: Seat, rows: int) -> "Batch":
        spots, cards = equipment.off_grid + 1, equipment.blank + 1
        return cls(
            equipment,
            mover,
            grid=np.zeros((rows, spots), np.uint8),
            energy=np.zeros((rows, spots), np.int8),
            hands=np.zeros((rows, len(Seat), cards), bool),
            hand_sizes=np.zeros((rows, len(Seat)), np.int16),
            unseen=np.zeros(rows, np.int16),
            pile=np.zeros((rows, cards), np.uint8),
            pile_size=np.zeros(rows, np.int16),
            discard=np.zeros((rows, cards), np.uint8),
            discard_size=np.zeros(rows, np.int16),
            supply=np.zeros(rows, np.int16),
            quiet_turns=np.zeros(rows, np.int16),
            turn_markers=np.zeros(rows, np.int8),
            first_ship=np.zeros(rows, np.uint8),
            is_open=np.ones(rows, bool),
            alive=np.ones(rows),
            banked=np.zeros(rows),
        )

    def _lay_out(self, row: int, state: State) -> None:
        equipment, table = self.equipment, state.table
        numbers, spots = equipment.numbers, equipment.spots
        self.grid[row, equipment.off_grid] = equipment.blank
        for seat in Seat:
            for cell, (card, markers) in table.fleets[seat].items():
                self.grid[row, spots[seat, cell]] = numbers[card.id]
                self.energy[row, spots[seat, cell]] = card.energy - markers
            for cell in table.blocked[seat]:
                self.grid[row, spots[seat, cell]] = equipment.blank
            self.hands[row, seat, [numbers[card] for card in state.hands[seat]]] = True
            self.hand_sizes[row, seat] = len(state.hands[seat])
        ships = [numbers[card] for card in state.pile if card != BATTLE]
        self.pile[row, 1 : len(ships) + 1] = ships
        self.pile_size[row] = len(state.pile)
        self.discard[row, : len(table.discard)] = [numbers[card] for card in table.discard]
        self.discard_size[row] = len(table.discard)
        self.supply[row] = min(table.supply, MAX_SUPPLY)
        self.quiet_turns[row] = table.quiet_turns
        self.turn_markers[row] = len(table.turn_markers)
        self.first_ship[row] = numbers[table.turn_markers[0]] if table.turn_markers else EMPTY

    def __len__(self) -> int:
        return len(self.grid)

    def take(self, rows: Array) -> "Batch":
        """A copy of these rows."""
        arrays = (getattr(self, name).take(rows, axis=0) for name in _ARRAYS)
        return Batch(self.equipment, self.mover, *arrays)

    @staticmethod
    def join(batches: Sequence["Batch"]) -> "Batch":
        arrays = (np.concatenate([getattr(one, name) for one in batches]) for name in _ARRAYS)
        return Batch(batches[0].equipment, batches[0].mover, *arrays)

    def banked_for(self, seat: Seat) -> Array:
        return 1 - self.alive - self.banked if seat else self.banked

    def draw(self, rows: Array) -> None:
        """The card stays unseen until `look`, so that no plan can depend on it."""
        chance = draw_risk(self.pile_size[rows])
        self._risk_battle(rows, chance)
        self.pile_size[rows] -= 1
        self.quiet_turns[rows] = 0
        rows = rows[chance < 1]
        self.unseen[rows] += 1
        self.hand_sizes[rows, self.mover] += 1

    def look(self) -> None:
        """The mover looks at the cards that they drew."""
        while len(rows := np.flatnonzero(self.unseen)):
            self.unseen[rows] -= 1
            depth = np.maximum(self.pile_size[rows], 1) + self.unseen[rows]
            self.hands[rows, self.mover, self.pile[rows, depth]] = True

    def pass_turn(self) -> None:
        """End the turn in every row, and make the other seat's opening draw."""
        rules = self.equipment.rules
        self.look()
        stalled = np.flatnonzero(self.quiet_turns >= rules.stall_turns)
        self._risk_battle(stalled, np.ones(len(stalled)))
        self.mover = self.mover.other
        self.turn_markers[:] = 0
        self.first_ship[:] = EMPTY
        self.is_open = self.alive > 0
        self.quiet_turns += self.is_open
        has_room = self.hand_sizes[:, self.mover] < rules.hand_limit
        self.draw(np.flatnonzero(self.is_open & has_room))
        self.look()

    def passing_risk(self) -> Array:
        """The chance that `pass_turn` brings the battle."""
        rules = self.equipment.rules
        will_draw = self.hand_sizes[:, self.mover.other] < rules.hand_limit
        is_stalled = self.quiet_turns >= rules.stall_turns
        return np.where(is_stalled, 1, will_draw * draw_risk(self.pile_size))

    def _risk_battle(self, rows: Array, chance: Array) -> None:
        rows, chance = rows[chance > 0], chance[chance > 0]
        if len(rows):
            result = outcomes(self.equipment, margins(self.equipment, self.grid[rows]))
            self.banked[rows] += self.alive[rows] * chance * result
            self.alive[rows] *= 1 - chance
            self.is_open[rows] &= chance < 1


_ARRAYS = [field.name for field in fields(Batch)][2:]


def draw_risk(pile_size: Array) -> Array:
    """The chance that the next card is the battle."""
    risk: Array = (pile_size <= BATTLE_DEPTH) / np.maximum(pile_size, 1)
    return risk


def planes(equipment: Equipment, by_spot: Array) -> Array:
    """From rows by spot to seat, column, row and position. With the positions last, numpy's
    inner loops are long ones."""
    rules = equipment.rules
    return np.ascontiguousarray(by_spot.T[:-1]).reshape(len(Seat), rules.columns, rules.rows, -1)


def colour_bonus(colours: Array) -> Array:
    """From the bits of the colours in a column."""
    is_mixed = (colours & (colours - np.uint8(1))) != 0
    bonus: Array = (colours != 0).view(np.int8) - 2 * is_mixed.view(np.int8)
    return bonus


def margins(equipment: Equipment, grid: Array) -> Array:
    """South's strength less north's, by column and position."""
    cards = planes(equipment, grid)
    colours = np.bitwise_or.reduce(equipment.colour_bit.take(cards), axis=2)
    strengths = equipment.firepower.take(cards).sum(axis=2, dtype=np.int8) + colour_bonus(colours)
    found: Array = strengths[0] - strengths[1]
    return found


def outcomes(equipment: Equipment, columns: Array) -> Array:
    """The score if the battle came now, for the side whose margins these are."""
    lead = np.sign(columns).sum(axis=0)
    if equipment.rules.tie_break:
        lead = np.where(lead, lead, columns.sum(axis=0))
    scores: Array = (np.sign(lead) + 1) / 2
    return scores
