"""Playing a table of steps. It mirrors `engine.play`, and a test holds it to that."""

import numpy as np

from ...engine.play import MARKERS_A_TURN
from . import steps
from .batch import Batch
from .equipment import EMPTY, Array
from .steps import CARD, PAYMENT, ROW, SHIP, SOURCE, TARGET, VERB


def after(batch: Batch, table: Array) -> Batch:
    """The position after each step. A turn that is over is closed, but not yet passed."""
    batch = batch.take(table[:, ROW])
    verbs = table[:, VERB]
    takes_marker = verbs <= steps.MOVE
    batch.is_open = takes_marker
    rows = np.flatnonzero(takes_marker)
    _place_marker(batch, rows, table[rows, SHIP])
    effects = _EFFECT_OF_VERB[verbs]
    for index, effect in enumerate(_EFFECTS):
        if len(rows := np.flatnonzero(effects == index)):
            effect(batch, rows, table.take(rows, axis=0))
    return batch


def _place_marker(batch: Batch, rows: Array, ships: Array) -> None:
    cards = batch.grid[rows, ships]
    placed = batch.turn_markers[rows] + 1
    first = np.where(placed == 1, cards, batch.first_ship[rows])
    batch.turn_markers[rows] = placed
    batch.first_ship[rows] = first
    batch.is_open[rows] = (placed < MARKERS_A_TURN) & (cards == first)
    _add_markers(batch, rows, ships, 1)


def _add_markers(batch: Batch, rows: Array, spots: Array, count: int) -> None:
    batch.energy[rows, spots] -= count
    batch.supply[rows] -= count


def _discard(batch: Batch, rows: Array, cards: Array) -> None:
    batch.discard[rows, batch.discard_size[rows]] = cards
    batch.discard_size[rows] += 1


def _scrap(batch: Batch, rows: Array, spots: Array) -> None:
    cards = batch.grid[rows, spots]
    batch.supply[rows] += batch.equipment.energy[cards] - batch.energy[rows, spots]
    _discard(batch, rows, cards)
    _clear(batch, rows, spots)


def _clear(batch: Batch, rows: Array, spots: Array) -> None:
    batch.grid[rows, spots] = EMPTY
    batch.energy[rows, spots] = 0


def _haul(batch: Batch, rows: Array, table: Array) -> None:
    sources, targets = table[:, SOURCE], table[:, TARGET]
    batch.grid[rows, targets] = batch.grid[rows, sources]
    batch.energy[rows, targets] = batch.energy[rows, sources]
    _clear(batch, rows, sources)


def _build(batch: Batch, rows: Array, table: Array) -> None:
    cards, exits = table[:, CARD], table[:, TARGET]
    is_taken = batch.grid[rows, exits] != EMPTY
    _scrap(batch, rows[is_taken], exits[is_taken])
    for paid in table[:, PAYMENT].T:
        if len(paying := np.flatnonzero(paid)):
            _discard(batch, rows[paying], paid[paying])
            batch.hands[rows[paying], batch.mover, paid[paying]] = False
    batch.hands[rows, batch.mover, cards] = False
    batch.hand_sizes[rows, batch.mover] -= 1 + batch.equipment.cost[cards]
    batch.grid[rows, exits] = cards
    batch.energy[rows, exits] = batch.equipment.energy[cards]


def _draw(batch: Batch, rows: Array, table: Array) -> None:
    batch.draw(rows)


def _recharge(batch: Batch, rows: Array, table: Array) -> None:
    _add_markers(batch, rows, table[:, TARGET], -1)


def _drain(batch: Batch, rows: Array, table: Array) -> None:
    _add_markers(batch, rows, table[:, TARGET], 1)


def _salvage(batch: Batch, rows: Array, table: Array) -> None:
    batch.discard_size[rows] -= 1
    batch.hands[rows, batch.mover, batch.discard[rows, batch.discard_size[rows]]] = True
    batch.hand_sizes[rows, batch.mover] += 1


def _block(batch: Batch, rows: Array, table: Array) -> None:
    _scrap(batch, rows, table[:, SHIP])
    batch.grid[rows, table[:, TARGET]] = batch.equipment.blank


_BY_VERB = {
    "scout": _draw,
    "launch": _build,
    "tow": _haul,
    "push": _haul,
    "recharge": _recharge,
    "drain": _drain,
    "salvage": _salvage,
    "block": _block,
    "move": _haul,
    "build": _build,
    "draw": _draw,
}
_EFFECTS = list(dict.fromkeys(_BY_VERB.values()))
_EFFECT_OF_VERB = np.array([_EFFECTS.index(_BY_VERB[verb]) for verb in steps.VERBS])
