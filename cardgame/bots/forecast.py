"""A fitted estimate of the mover's score, from the start of their turn.

It is a logistic model over the features below, with one set of weights for each phase of the
game. `manage.py fit_forecast` makes the weights.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from math import exp, tanh
from operator import mul, sub

from ..engine.cards import Power
from ..engine.state import State
from ..engine.table import Seat, Ship, Table, lit_cells
from .judging import margins_for, outcome
from .worlds import battle_chance

PHASES = (4, 8, 14, 22, 31)
"""The largest pile of each phase, from the end of the game. The opening has the rest."""

TABLE_FEATURES = (
    *("tempo", "lead", "narrow_margins", "wide_margins", "middle_margin"),
    *("hand", "their_hand", "best_build", "their_best_build", "clear_exit", "their_clear_exit"),
    *("blocks", "shut_wings", "sealed_wings", "shut_exits", "penned_ships"),
)
SHIP_FEATURES = (
    *("ships", "firepower", "on_exit", "stuck_on_exit", "energy", "sideways_firepower"),
    *("reaches_wing", "on_wing", *Power),
)
FEATURES = TABLE_FEATURES + SHIP_FEATURES

Weights = Sequence[Mapping[str, float]]

_NARROW = {margin: tanh(margin / 1.5) for margin in range(-60, 61)}
_OPEN = (0,) * 5
_WIDE = {margin: tanh(margin / 5) for margin in range(-60, 61)}


def phase_of(state: State) -> int:
    return bisect_left(PHASES, len(state.pile))


def table_features(state: State, columns: list[int]) -> tuple[float, ...]:
    table = state.table
    me, them = table.mover, table.mover.other
    exits = table.rules.exit_cells
    return (
        1,
        outcome(columns) - 0.5,
        sum(map(_NARROW.__getitem__, columns)),
        sum(map(_WIDE.__getitem__, columns)),
        _WIDE[sorted(columns)[len(columns) // 2]],
        len(state.hands[me]),
        len(state.hands[them]),
        _best_build(table, state.hands[me]),
        _best_build(table, state.hands[them]),
        not all(map(table.fleets[me].__contains__, exits)),
        not all(map(table.fleets[them].__contains__, exits)),
        *(map(sub, _blocks(table, them), _blocks(table, me)) if any(table.blocked) else _OPEN),
    )


def _blocks(table: Table, seat: Seat) -> tuple[int, ...]:
    """The seat's blocked cells: all, those that shut an empty wing's first row or its first two,
    those before exits, and the ships that they leave with no way off an exit."""
    cells, exits, fleet = table.blocked[seat], table.rules.exits, table.fleets[seat]
    if not cells:
        return _OPEN
    held = {cell[0] for cell in fleet}.union(exits)
    wings = [cell[0] for cell in cells if cell[1] == "1" and cell[0] not in held]
    return (
        len(cells),
        len(wings),
        sum(f"{wing}2" in cells for wing in wings),
        sum(cell[1] == "2" and cell[0] in exits for cell in cells),
        sum(_is_penned(table, seat, cell) for cell in table.rules.exit_cells if cell in fleet),
    )


def _is_penned(table: Table, seat: Seat, cell: str) -> bool:
    rules, ship = table.rules, table.fleets[seat][cell]
    ways = set(lit_cells(rules.columns, rules.rows, seat, cell, ship.card.lights))
    ways.difference_update(rules.exit_cells)
    return ship.has_room and bool(ways) and ways <= table.blocked[seat]


def _best_build(table: Table, hand: list[str]) -> int:
    best, size = 0, len(hand)
    for card in map(table.cards.__getitem__, hand):
        if card.firepower > best and card.cost < size:
            best = card.firepower
    return best


def ship_features(table: Table, seat: Seat, cell: str, ship: Ship) -> tuple[float, ...]:
    """These ignore the other ships, so that each is worked out only once."""
    rules, card = table.rules, ship.card
    energy = card.energy - ship.markers
    ways = lit_cells(rules.columns, rules.rows, seat, cell, card.lights) if energy else ()
    uses = min(energy, 1) if card.power is Power.BLOCK else energy  # a block scraps its ship
    on_exit, on_wing = cell in rules.exit_cells, cell[0] not in rules.exits
    return (
        1,
        card.firepower,
        on_exit,
        on_exit and all(way in rules.exit_cells for way in ways),
        min(energy, 3),
        card.firepower * any(way[0] != cell[0] for way in ways),
        not on_wing and any(way[0] not in rules.exits for way in ways),
        on_wing,
        *(uses * (card.power is power) for power in Power),
    )


def features(state: State) -> list[float]:
    """In the order of FEATURES. A ship's count for the mover, and against."""
    table = state.table
    ships = [0.0] * len(SHIP_FEATURES)
    for seat in Seat:
        sign = 1 if seat is table.mover else -1
        for cell, ship in table.fleets[seat].items():
            for index, value in enumerate(ship_features(table, seat, cell, ship)):
                ships[index] += sign * value
    return [*table_features(state, margins_for(state, table.mover)), *ships]


class Forecast:
    """For the positions of one game. It counts those that it judges, as a measure of work."""

    def __init__(self, weights: Weights) -> None:
        self.work = 0
        self._table = [[phase[name] for name in TABLE_FEATURES] for phase in weights]
        self._ship = [[phase[name] for name in SHIP_FEATURES] for phase in weights]
        self._ships: list[dict[tuple[int, str, str, int], float]] = [{} for _ in weights]

    def score(self, state: State, seat: Seat, phase: int, pile_before: int) -> float:
        """The seat's expected score, given that the draws since `pile_before` risked the battle."""
        self.work += 1
        table = state.table
        columns = margins_for(state, table.mover)
        if table.ending:
            return outcome(columns) if seat is table.mover else 1 - outcome(columns)
        values = table_features(state, columns)
        total = sum(map(mul, self._table[phase], values))
        total += self._fleet(table, table.mover, phase) - self._fleet(
            table, table.mover.other, phase
        )
        chance = battle_chance(pile_before, len(state.pile))
        score = chance * (values[1] + 0.5) + (1 - chance) / (1 + exp(min(-total, 50)))
        return score if seat is table.mover else 1 - score

    def _fleet(self, table: Table, seat: Seat, phase: int) -> float:
        known, total = self._ships[phase], 0.0
        for cell, ship in table.fleets[seat].items():
            key = seat, cell, ship.card.id, ship.markers
            if (value := known.get(key)) is None:
                values = ship_features(table, seat, cell, ship)
                value = known[key] = sum(map(mul, self._ship[phase], values))
            total += value
        return total
