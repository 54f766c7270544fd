"""Games of the network against itself, and what TD(λ) makes of them."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from ...engine.cards import Card, Rules
from ...engine.state import State, shuffle
from ..network.batch import Batch
from ..network.equipment import Array
from ..network.layers import Network
from ..network.observation import Observation, observe
from ..network.search import best_of_each, search

LAMBDA = 0.7
WIDTH = 1

EXPLORING = 0.07
"""The share of turns chosen with noise, so that games hold blocks, and other players' errors."""

NOISE = 0.15
MAX_TURNS = 120
"""A game that drags on for longer is judged where it stands."""


class Samples(NamedTuple):
    """Each is by position last."""

    columns: Array
    overall: Array
    scores: Array  # what the network should have said
    column_scores: Array  # how each column ended

    def take(self, positions: Array) -> "Samples":
        return Samples(*(array.take(positions, axis=-1) for array in self))

    def part(self, start: int, count: int) -> "Samples":
        return Samples(*(array[..., start : start + count] for array in self))

    @staticmethod
    def join(parts: Sequence["Samples"]) -> "Samples":
        return Samples(*(np.concatenate(arrays, axis=-1) for arrays in zip(*parts, strict=True)))


class _Turn(NamedTuple):
    """One turn of the games that reached it. Scores are its mover's."""

    games: Array
    seen: Observation
    estimate: Array  # the network's, of the position that was left
    best: Array  # the value of the best turn
    explored: Array  # whether another was played
    banked: Array
    alive: Array


def self_play(
    network: Network, rules: Rules, cards: Sequence[Card], games: int, seed: int
) -> Samples:
    random = Random(seed)
    batch = deal(rules, cards, games, random)
    noise = np.random.default_rng(random.getrandbits(64))
    playing = np.arange(games)
    turns: list[_Turn] = []
    while len(playing) and len(turns) < MAX_TURNS:
        tree = search(network, batch, WIDTH)
        best = tree.best()
        spread = NOISE * (noise.random(len(batch)) < EXPLORING)
        blurred = tree.values + spread[tree.roots] * noise.standard_normal(len(tree.values))
        chosen = best_of_each(tree.roots, blurred, 1)
        batch = tree.positions.take(chosen)
        seen = observe(batch)
        batch.pass_turn()
        banked = batch.banked_for(batch.mover.other)
        estimate = network.scores(seen)
        turns.append(
            _Turn(playing, seen, estimate, tree.values[best], chosen != best, banked, batch.alive)
        )
        going_on = np.flatnonzero(batch.alive)
        batch, playing = batch.take(going_on), playing[going_on]
        batch.alive[:], batch.banked[:] = 1, 0
    return _samples(turns, games)


def deal(rules: Rules, cards: Sequence[Card], games: int, random: Random) -> Batch:
    piles = (shuffle(rules, cards, random) for _ in range(games))
    return Batch.of([State.deal(rules, cards, pile) for pile in piles])


def _samples(turns: list[_Turn], games: int) -> Samples:
    """Works back from the end. Each target blends the result with the estimates on the way."""
    last = turns[-1]
    scores = np.zeros(games)
    scores[last.games] = last.estimate
    column_scores = np.full((len(last.seen.margins), games), 0.5)
    found = []
    for turn in reversed(turns):
        later, later_columns = scores[turn.games], column_scores[:, turn.games]
        targets = later.astype(np.float32), later_columns.astype(np.float32)
        samples = Samples(turn.seen.columns, turn.seen.overall, *targets)
        found.append(samples.take(np.flatnonzero(turn.alive)))
        score = turn.banked + turn.alive * (LAMBDA * later + (1 - LAMBDA) * turn.estimate)
        # What follows an exploring turn says nothing about the position before it.
        scores[turn.games] = 1 - np.where(turn.explored, turn.best, score)
        standing = (np.sign(turn.seen.margins) + 1) / 2
        column_scores[:, turn.games] = 1 - (
            turn.alive * later_columns + (1 - turn.alive) * standing
        )
    return Samples.join(found)
