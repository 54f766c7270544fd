"""What a position and a turn are worth, for bots, reviews, advice and graphs.

A score is from 0 to 1, and a draw is a half. To choose a turn, the best few are played on over
guesses of the hidden cards.
"""

from collections.abc import Sequence
from math import ceil, log2
from random import Random
from typing import NamedTuple

import numpy as np

from ...engine.state import State
from ...engine.steps import Step
from ...engine.table import Seat
from ...engine.view import View
from ..planning import typical, up_to_a_scout
from . import steps
from .batch import Batch
from .equipment import Array
from .layers import shipped
from .play import after
from .search import Forbids, Tree, evaluate, search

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


class Turn(NamedTuple):
    steps: Line  # without a closing `end`, and no further than a scout
    value: float  # the mover's expected score


def can_judge(step: Step) -> bool:
    """Not if it uses a power that the network was never taught."""
    return step.verb in (*steps.VERBS, "end")


def best_turns(view: View, random: Random, work: int = 0, count: int = 1) -> list[Turn]:
    """Up to `count` ways to finish the mover's turn, best first.

    `work` is about how many positions it may judge in playing them on. With 0 it plays none on.
    """
    start = Batch.of([typical(view)])  # the guess has no effect on the values
    tree = search(shipped(), start, WIDTH if work else QUICK_WIDTH, _spare(view))
    field = candidates(tree, max(count, CANDIDATES) if work else count)
    values = tree.values[list(field.values())]
    close = np.flatnonzero(values[:CANDIDATES] >= values[0] - HOPELESS)
    order = np.arange(len(values))
    if len(close) > 1 and work > len(tree.values):
        ends = tree.positions.take(np.array(list(field.values()))[close])
        order[close], values[close] = _race(ends, values[close], random, work)
        # One that fell out early had fewer guesses, and must not seem better than one that stayed.
        values[order] = np.minimum.accumulate(values[order])
    lines = list(field)
    return [Turn(lines[index], float(values[index])) for index in order[:count]]


def single_steps(view: View) -> list[Turn]:
    """Every step, best first, valued as if the turn ended with it."""
    tree = search(shipped(), Batch.of([typical(view)]), width=0)
    nodes = np.argsort(-tree.values, kind="stable")
    return [Turn(tree.line(n), float(tree.values[n])) for n in nodes if tree.values[n] > -np.inf]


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


def _race(ends: Batch, opinions: Array, random: Random, work: int) -> tuple[Array, Array]:
    """Successive halving. Gives the turns' indexes, best first, and their values."""
    totals, guesses = opinions * TRUST, np.full(len(ends), TRUST)
    order, running = np.arange(len(ends)), len(ends)
    rounds = ceil(log2(len(ends)))
    cost = _first_guess_at_cost(ends)
    for _ in range(rounds):
        field = order[:running]
        count = min(max(round(work / rounds / running / cost), 1), MAX_GUESSES)
        scores, judged = play_on(ends.take(field), random, count)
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


def play_on(
    ends: Batch,
    random: Random,
    guesses: int,
    in_reply: Forbids | None = None,
) -> tuple[Array, int]:
    """The mover's score a few turns after each of these ends of one turn, by end and guess.

    Also how many positions that judged. `in_reply` forbids steps in the first of those turns.
    """
    mover, batch, judged = ends.mover, _guess(ends, random, guesses), 0
    for turn in range(TURNS_AHEAD):
        batch.pass_turn()
        tree = search(shipped(), batch, REPLY_WIDTH, forbids=None if turn else in_reply)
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


def end_of(batch: Batch, turn: Sequence[Step]) -> Batch:
    """The turn must name no card that it draws."""
    for step in turn:
        if step.verb != "end":
            batch = after(batch, steps.from_step(batch.equipment, batch.mover, step, 0)[None])
    return batch


def finished(view: View, line: Line) -> Line:
    """A line that stops at a scout, with the best way to go on whatever card it draws."""
    if not line or line[-1].verb != "scout":
        return line
    tree = search(shipped(), end_of(Batch.of([typical(view)]), line), QUICK_WIDTH)
    return line + tree.line(tree.best()[0])


class Glance(NamedTuple):
    """The network's first opinions, with nothing played on."""

    played: float
    best: float
    ordinary: float  # the median of the turns that a quick search meets


def glance(view: View, played: Sequence[Step]) -> Glance:
    start = Batch.of([typical(view)])
    values = search(shipped(), start, QUICK_WIDTH).values
    values = values[values > -np.inf]
    own = evaluate(shipped(), end_of(start, played))[0]
    return Glance(float(own), float(values.max()), float(np.median(values)))


def expected_scores(states: Sequence[State]) -> list[float]:
    """The score that the mover can expect in each position of one game, from what they can see."""
    scores = np.zeros(len(states))
    for seat in Seat:  # a batch has one mover
        if rows := [row for row, state in enumerate(states) if state.table.mover is seat]:
            tree = search(shipped(), Batch.of([states[row] for row in rows]), REPLY_WIDTH)
            best = tree.best()
            is_over = [bool(states[row].table.ending) for row in rows]
            results = tree.positions.take(best).banked_for(seat)
            scores[rows] = np.where(is_over, results, tree.values[best])
    return [float(score) for score in scores]
