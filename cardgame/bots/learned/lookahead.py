"""Choosing a turn: the best few are played on over guesses of the hidden cards."""

from collections.abc import Sequence
from math import ceil, log2
from random import Random

import numpy as np

from ...engine.state import State
from ...engine.steps import Step
from ...engine.view import View
from ..planning import up_to_a_scout
from ..worlds import typical
from . import steps
from .batch import Batch
from .equipment import Array
from .network import Network
from .play import after
from .search import Tree, search

WIDTH = 24
QUICK_WIDTH = 6
REPLY_WIDTH = 2
TURNS_AHEAD = 2
CANDIDATES = 8
MAX_GUESSES = 64  # in a round

HOPELESS = 0.1
"""A turn that the network puts this far behind the best is not played on."""

TRUST = 3
"""The network's first opinion of a turn counts for as much as this many guesses."""

Line = tuple[Step, ...]


def best_turns(
    network: Network, view: View, random: Random, work: int, count: int
) -> list[tuple[Line, float]]:
    tree = plan(network, view, WIDTH if work else QUICK_WIDTH)
    field = candidates(tree, max(count, CANDIDATES) if work else count)
    values = tree.values[list(field.values())]
    close = np.flatnonzero(values[:CANDIDATES] >= values[0] - HOPELESS)
    order = np.arange(len(values))
    if len(close) > 1 and work > len(tree.values):
        ends = tree.positions.take(np.array(list(field.values()))[close])
        order[close], values[close] = _race(network, ends, values[close], random, work)
        # One that fell out early had fewer guesses, and must not seem better than one that stayed.
        values[order] = np.minimum.accumulate(values[order])
    lines = list(field)
    return [(lines[index], float(values[index])) for index in order[:count]]


def single_steps(network: Network, view: View) -> list[tuple[Line, float]]:
    tree = search(network, Batch.of([typical(view)]), width=0)
    nodes = np.argsort(-tree.values, kind="stable")
    return [(tree.line(n), float(tree.values[n])) for n in nodes if tree.values[n] > -np.inf]


def plan(network: Network, view: View, width: int) -> Tree:
    """The ways to finish the turn. The guess that it starts from has no effect on their values."""
    return search(network, Batch.of([typical(view)]), width, spare=_spare(view))


def _spare(view: View) -> int:
    """With many exits and a large hand, each further payment would cost too much."""
    return 2 if len(view.hand) * len(view.table.rules.exit_cells) <= 24 else 0


def candidates(tree: Tree, count: int) -> dict[Line, int]:
    """The best turns that lead to different positions, each with its node."""
    found: dict[Line, int] = {}
    reached = set()
    positions = tree.positions
    for node in np.argsort(-tree.values, kind="stable"):
        if len(found) == count or tree.values[node] == -np.inf:
            break
        parts = positions.grid, positions.energy, positions.hands, positions.pile_size
        if (key := b"".join(part[node].tobytes() for part in parts)) not in reached:
            reached.add(key)
            found.setdefault(up_to_a_scout(tree.line(node)), int(node))
    return found


def _race(
    network: Network, ends: Batch, opinions: Array, random: Random, work: int
) -> tuple[Array, Array]:
    """Successive halving. Gives the turns' indexes, best first, and their values."""
    totals, guesses = opinions * TRUST, np.full(len(ends), TRUST)
    order, running = np.arange(len(ends)), len(ends)
    rounds = ceil(log2(len(ends)))
    cost = _first_guess_at_cost(ends)
    for _ in range(rounds):
        field = order[:running]
        count = min(max(round(work / rounds / running / cost), 1), MAX_GUESSES)
        scores, judged = play_on(network, ends.take(field), random, count)
        cost = judged / scores.size
        totals[field] += scores.sum(axis=1)
        guesses[field] += count
        order[:running] = field[np.argsort(-totals[field], kind="stable")]
        running = ceil(running / 2)
    return order, totals / guesses


def _first_guess_at_cost(ends: Batch) -> float:
    """About how many positions one play-on judges, until a round has shown it."""
    rules = ends.equipment.rules
    ships = np.count_nonzero(ends.energy[0])
    return float(
        TURNS_AHEAD * (len(rules.exit_cells) * rules.hand_limit + 2 * ships + ships**2 / 4)
    )


def play_on(network: Network, ends: Batch, random: Random, guesses: int) -> tuple[Array, int]:
    """The mover's score a few turns after each of these ends of one turn, by end and guess.

    Also how many positions that judged.
    """
    mover, batch, judged = ends.mover, _guess(ends, random, guesses), 0
    for _ in range(TURNS_AHEAD):
        batch.pass_turn()
        tree = search(network, batch, REPLY_WIDTH)
        best = tree.best()
        batch, values = tree.positions.take(best), tree.values[best]
        judged += len(tree.values)
    scores = values if batch.mover is mover else 1 - values
    return scores.reshape(len(ends), guesses), judged


def _guess(ends: Batch, random: Random, guesses: int) -> Batch:
    """Each end with the hidden cards dealt afresh. All get the same deals, so that luck cancels."""
    other = ends.mover.other
    held = np.flatnonzero(ends.hands[0, other])
    hidden = np.sort(np.concatenate([held, ends.pile[0][ends.pile[0] > 0]]))
    generator = np.random.default_rng(random.getrandbits(64))
    deals = generator.permuted(np.tile(hidden, (guesses, 1)), axis=1)
    deals = np.tile(deals, (len(ends), 1))
    batch = ends.take(np.arange(len(ends)).repeat(guesses))
    batch.hands[:, other] = False
    np.put_along_axis(batch.hands[:, other], deals[:, : len(held)], True, axis=1)
    batch.pile[:, 1 : 1 + len(hidden) - len(held)] = deals[:, len(held) :]
    return batch


def turn_scores(
    network: Network, view: View, turns: Sequence[Sequence[Step]], random: Random, guesses: int
) -> Array:
    start = Batch.of([typical(view)])
    ends = Batch.join([_end_of(network, start, turn) for turn in turns])
    return play_on(network, ends, random, guesses)[0]


def _end_of(network: Network, batch: Batch, turn: Sequence[Step]) -> Batch:
    """What follows a scout may depend on its card, so there the network finishes the turn."""
    line = up_to_a_scout([step for step in turn if step.verb != "end"])
    for step in line:
        batch = after(batch, steps.from_step(batch.equipment, batch.mover, step, 0)[None])
    if line and line[-1].verb == "scout":
        tree = search(network, batch, QUICK_WIDTH)
        return tree.positions.take(tree.best())
    return batch


def expected_scores(network: Network, states: Sequence[State]) -> Array:
    """The states must share their rules, cards and mover."""
    tree = search(network, Batch.of(states), REPLY_WIDTH)
    best = tree.best()
    ends = tree.positions.take(best)
    is_settled = np.array([bool(state.table.ending) for state in states])
    return np.where(is_settled, ends.banked_for(ends.mover), tree.values[best])
