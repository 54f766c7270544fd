"""The legal steps of a whole batch. It mirrors `engine.legal`, and a test holds it to that."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations

import numpy as np

from . import steps
from .batch import Batch
from .equipment import EMPTY, NO_POWER, Array

LIGHT_BITS = 1 << np.arange(8)


def legal_steps(batch: Batch, spare: int = 0) -> Array:
    """A table of every step but `end`, and but a ship's tow of itself, which is only a move.

    A build is paid with the cards least missed. With `spare` cards more to choose from, it is
    listed with each payment.
    """
    ready = _ready_ships(batch)
    powers = np.where(ready, batch.equipment.power[batch.grid], NO_POWER)
    is_fresh = batch.is_open & (batch.turn_markers == 0)
    has_room = batch.hand_sizes[:, batch.mover] < batch.equipment.rules.hand_limit
    return np.concatenate(
        [
            _table(steps.DRAW, np.flatnonzero(is_fresh & has_room)),
            *_builds(batch, is_fresh, powers, spare),
            *_hauls(batch, ready, powers),
            *_other_powers(batch, powers),
        ]
    )


def _table(verb: int, rows: Array, *columns: Array | int) -> Array:
    """`columns` are the ship, the source and the target, as far as the verb has them."""
    table = np.zeros((len(rows), steps.WIDTH), np.intp)
    for index, column in enumerate((rows, verb, *columns)):
        table[:, index] = column
    return table


def _ready_ships(batch: Batch) -> Array:
    """By row and spot, whether a ship there can take the mover's next marker."""
    ready: Array = (batch.energy > 0) & (batch.equipment.owner == batch.mover)
    ready &= (batch.is_open & (batch.supply > 0))[:, None]
    ready &= (batch.turn_markers < 2)[:, None] | (batch.grid == batch.first_ship[:, None])
    return ready


def _builds(batch: Batch, is_fresh: Array, powers: Array, spare: int) -> Iterator[Array]:
    launchers = powers == steps.LAUNCH
    can_build = is_fresh | launchers.any(axis=1)
    if not can_build.any():
        return
    exits = batch.equipment.exits[batch.mover]
    builds = _purchases(batch, can_build, spare).repeat(len(exits), axis=0)
    builds[:, steps.TARGET] = np.tile(exits, len(builds) // len(exits))
    yield builds[is_fresh[builds[:, steps.ROW]]]
    index, ships = np.nonzero(launchers[builds[:, steps.ROW]])
    launches = builds[index]
    launches[:, steps.VERB] = steps.LAUNCH
    launches[:, steps.SHIP] = ships
    yield launches


def _purchases(batch: Batch, can_build: Array, spare: int) -> Array:
    """Builds with no exit yet: each card that a hand can pay for, with each payment."""
    rows, cards = np.nonzero(batch.hands[:, batch.mover] & can_build[:, None])
    hand_starts = np.searchsorted(rows, rows)
    others = np.bincount(rows)[rows] - 1
    costs, ranks = _payments(spare)
    fits = batch.equipment.cost[cards][:, None] == costs
    bought, payment = np.nonzero(fits & (ranks.max(axis=1) < others[:, None]))
    paid = hand_starts[bought, None] + ranks[payment]
    paid += paid >= bought[:, None]  # a card does not pay for itself
    table = _table(steps.BUILD, rows[bought])
    table[:, steps.CARD] = cards[bought]
    table[:, steps.PAYMENT] = np.where(ranks[payment] >= 0, cards[paid], EMPTY)
    return table


@cache
def _payments(spare: int) -> tuple[Array, Array]:
    """Each payment's cost, and its cards' ranks in the rest of the hand, filled up with -1.

    The card least missed comes last, to lie on top where the opponent could salvage it.
    """
    costs = range(steps.MAX_COST + 1)
    found = [ranks for cost in costs for ranks in combinations(range(cost + spare), cost)]
    filled = [[*reversed(ranks)] + [-1] * (steps.MAX_COST - len(ranks)) for ranks in found]
    return np.array([len(ranks) for ranks in found]), np.array(filled)


def _hauls(batch: Batch, ready: Array, powers: Array) -> Iterator[Array]:
    """Moves, tows and pushes."""
    equipment = batch.equipment
    lights = equipment.light_bits[batch.grid]
    rows, sources = np.nonzero(lights)
    targets = equipment.neighbours[sources]
    is_lit = (lights[rows, sources][:, None] & LIGHT_BITS) != 0
    index, light = np.nonzero(is_lit & (batch.grid[rows[:, None], targets] == EMPTY))
    rows, sources, targets = rows[index], sources[index], targets[index, light]

    moves = ready[rows, sources]
    yield _table(steps.MOVE, rows[moves], sources[moves], sources[moves], targets[moves])

    verbs = np.where(equipment.owner[sources] == batch.mover, steps.TOW, steps.PUSH)
    index, ships = np.nonzero(powers[rows] == verbs.astype(np.int8)[:, None])
    hauls = _table(steps.TOW, rows[index], ships, sources[index], targets[index])
    hauls[:, steps.VERB] = verbs[index]
    yield hauls[ships != sources[index]]


def _other_powers(batch: Batch, powers: Array) -> Iterator[Array]:
    rows, ships = np.nonzero(powers != NO_POWER)
    verbs = powers[rows, ships]
    is_plain = (verbs == steps.SCOUT) | ((verbs == steps.SALVAGE) & (batch.discard_size[rows] > 0))
    plain = _table(steps.SCOUT, rows[is_plain], ships[is_plain])
    plain[:, steps.VERB] = verbs[is_plain]
    yield plain
    for verb, find_targets in _TARGETS.items():
        if len(users := np.flatnonzero(verbs == verb)):
            index, targets = np.nonzero(find_targets(batch, rows[users], ships[users]))
            yield _table(verb, rows[users[index]], ships[users[index]], 0, targets)


def _recharge_targets(batch: Batch, rows: Array, ships: Array) -> Array:
    has_markers: Array = batch.energy[rows] < batch.equipment.energy[batch.grid[rows]]
    has_markers[np.arange(len(rows)), ships] = False
    return has_markers


def _drain_targets(batch: Batch, rows: Array, ships: Array) -> Array:
    equipment = batch.equipment
    facing: Array = equipment.column == equipment.column[ships][:, None]
    facing &= equipment.owner == batch.mover.other
    facing &= batch.energy[rows] > 0
    facing &= (batch.supply[rows] >= 2)[:, None]
    return facing


def _block_targets(batch: Batch, rows: Array, ships: Array) -> Array:
    equipment, grid = batch.equipment, batch.grid[rows]
    is_enemy = equipment.owner == batch.mover.other
    used = ((grid == equipment.blank) & is_enemy).sum(axis=1)
    free: Array = (grid == EMPTY) & is_enemy & ~equipment.is_exit
    free &= (used < min(equipment.rules.blanks, equipment.off_grid))[:, None]
    return free


_TARGETS = {
    steps.RECHARGE: _recharge_targets,
    steps.DRAIN: _drain_targets,
    steps.BLOCK: _block_targets,
}
