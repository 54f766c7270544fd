"""Looking through the steps of one turn, in every position of a batch at once."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...engine.steps import Step
from . import steps
from .batch import Batch, outcomes
from .equipment import Array
from .layers import Network
from .legal import legal_steps
from .observation import observe
from .play import after

TIDINESS = 0.004
"""The weight of wide margins in a value. It keeps play sensible once a game is won or lost."""

OBSERVED_AT_ONCE = 2500

Forbids = Callable[[Batch, Array], Array]
"""Which rows of a table of steps a search must leave out."""


def evaluate(network: Network, batch: Batch) -> Array:
    """The mover's expected score in each position, if they end their turn there."""
    if len(batch) > OBSERVED_AT_ONCE:
        parts = np.array_split(np.arange(len(batch)), len(batch) // OBSERVED_AT_ONCE + 1)
        return np.concatenate([evaluate(network, batch.take(part)) for part in parts])
    seen, risk = observe(batch), batch.passing_risk()
    ahead = risk * outcomes(batch.equipment, seen.margins) + (1 - risk) * network.scores(seen)
    banked = batch.banked_for(batch.mover)
    margins = seen.margins.astype(np.float32)
    tidiness = (1 + (margins / (np.abs(margins) + 4)).mean(axis=0)) / 2
    values: Array = (1 - TIDINESS) * (banked + batch.alive * ahead) + TIDINESS * tidiness
    return values


class Tree(NamedTuple):
    """Ways to finish a turn, by node. The first nodes are the positions that were searched."""

    positions: Batch
    values: Array  # minus infinity where the turn cannot end
    roots: Array
    parents: Array
    steps: Array  # that led here from the parent

    def best(self) -> Array:
        """The best node for each root."""
        return best_of_each(self.roots, self.values, 1)

    def line(self, node: int) -> tuple[Step, ...]:
        if self.parents[node] == node:
            return ()
        batch = self.positions
        last = steps.to_step(batch.equipment, batch.mover, self.steps[node].tolist())
        return (*self.line(self.parents[node]), last)


def search(
    network: Network, batch: Batch, width: int, spare: int = 0, forbids: Forbids | None = None
) -> Tree:
    """A beam search: of each root's open turns, the `width` best at each depth are taken further.

    With a width of 0 the turns are single steps. `spare` is as in `legal_steps`.
    """
    nodes = np.arange(len(batch))
    values = np.full(len(batch), -np.inf)
    if len(can_end := np.flatnonzero((batch.turn_markers > 0) | ~batch.is_open)):
        values[can_end] = evaluate(network, batch.take(can_end))
    levels = [Tree(batch, values, nodes, nodes, np.zeros((len(batch), steps.WIDTH), np.intp))]
    frontier, roots = batch, nodes
    while len(frontier) and len(table := _allowed_steps(frontier, spare, forbids)):
        rows = table[:, steps.ROW]
        reached = after(frontier, table)
        level = Tree(reached, evaluate(network, reached), roots[rows], nodes[rows], table)
        kept = np.flatnonzero(reached.is_open)
        kept = kept[best_of_each(level.roots[kept], level.values[kept], width)]
        frontier, roots = reached.take(kept), level.roots[kept]
        nodes = kept + sum(len(earlier.values) for earlier in levels)
        levels.append(level)
    positions, *arrays = zip(*levels, strict=True)
    return Tree(Batch.join(positions), *map(np.concatenate, arrays))


def _allowed_steps(batch: Batch, spare: int, forbids: Forbids | None) -> Array:
    """There is no pass, so a turn that could not begin otherwise keeps its forbidden steps."""
    table = legal_steps(batch, spare)
    if forbids is None:
        return table
    rows, is_allowed = table[:, steps.ROW], ~forbids(batch, table)
    has_choice = batch.turn_markers > 0
    has_choice[rows[is_allowed]] = True
    allowed: Array = table[is_allowed | ~has_choice[rows]]
    return allowed


def best_of_each(groups: Array, values: Array, count: int) -> Array:
    """The indexes of each group's `count` highest values, by group and then best first."""
    order = np.lexsort((-values, groups))
    ordered = groups[order]
    ranks = np.arange(len(order)) - np.searchsorted(ordered, ordered)
    best: Array = order[ranks < count]
    return best
