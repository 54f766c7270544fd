"""What the forecast looks at, from the side of the player whose turn begins."""

from collections.abc import Sequence
from math import tanh
from operator import sub

from ..engine.battle import margins
from ..engine.cards import Power
from ..engine.state import State
from ..engine.table import Seat, Ship, Table, lit_cells
from .judging import outcome
from .known import KNOWN_POWERS

COLUMN_FEATURES = ("tempo", "lead", "narrow_margins", "wide_margins", "middle_margin")
OWN_FEATURES = ("hand", "best_build", "clear_exit")
"""The opponent's have weights of their own. The block and ship features count for one seat as
much as against the other."""

THEIR_FEATURES = tuple(f"their_{name}" for name in OWN_FEATURES)
BLOCK_FEATURES = ("blocks", "shut_wings", "sealed_wings", "shut_exits", "penned_ships")
SHIP_FEATURES = (
    *("ships", "firepower", "on_exit", "stuck_on_exit", "energy", "sideways_firepower"),
    *("reaches_wing", "on_wing", *KNOWN_POWERS),
)
FEATURES = COLUMN_FEATURES + OWN_FEATURES + THEIR_FEATURES + BLOCK_FEATURES + SHIP_FEATURES


def features(state: State) -> list[float]:
    """In the order of FEATURES."""
    table = state.table
    me, them = table.mover, table.mover.other
    found = [*column_features(margins(table, me))]
    for seat in (me, them):
        hand = state.hands[seat]
        found += len(hand), best_build(table, hand), has_clear_exit(table, seat)
    found += map(sub, block_features(table, them), block_features(table, me))
    ships = [0.0] * len(SHIP_FEATURES)
    for seat, sign in ((me, 1), (them, -1)):
        for cell, ship in table.fleets[seat].items():
            for index, value in enumerate(ship_features(table, seat, cell, ship)):
                ships[index] += sign * value
    return found + ships


def column_features(columns: Sequence[int]) -> tuple[float, ...]:
    return (
        1,
        outcome(columns) - 0.5,
        sum([tanh(margin / 1.5) for margin in columns]),
        sum([tanh(margin / 5) for margin in columns]),
        tanh(sorted(columns)[len(columns) // 2] / 5),
    )


def best_build(table: Table, hand: list[str]) -> int:
    best, size = 0, len(hand)
    for card in map(table.cards.__getitem__, hand):
        if card.firepower > best and card.cost < size:
            best = card.firepower
    return best


def has_clear_exit(table: Table, seat: Seat) -> bool:
    return not all(map(table.fleets[seat].__contains__, table.rules.exit_cells))


def block_features(table: Table, seat: Seat) -> tuple[int, ...]:
    """The seat's blocked cells: all, those that shut an empty wing's first row or its first two,
    those before exits, and the ships that they leave with no way off an exit."""
    cells, exits, fleet = table.blocked[seat], table.rules.exits, table.fleets[seat]
    if not cells:
        return (0,) * len(BLOCK_FEATURES)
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
        *(uses * (card.power is power) for power in KNOWN_POWERS),
    )
