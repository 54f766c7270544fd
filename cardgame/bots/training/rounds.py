"""Training by self-play, in rounds: play some games, then learn from them with Adam.

A round depends only on the seed, its number and the weights before it. So a run that is stopped
and taken up again ends with the same weights as one that is not.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import starmap
from math import sqrt
from pathlib import Path
from random import Random
from typing import Any, BinaryIO

import numpy as np

from ...engine.cards import Card, Rules
from ..network.equipment import Array
from ..network.layers import Network
from ..network.observation import observe
from .gradients import gradients
from .scaling import Scaling
from .selfplay import Samples, deal, self_play
from .variants import variant

FIRST_UNITS, SECOND_UNITS, THIRD_UNITS = 64, 32, 48

VARIANTS = 3
"""How many other decks and grids a round plays."""

VARIANTS_SHARE = 0.15
MIN_GAMES = VARIANTS + 2

SCALING_GAMES = 40
PASSES = 3
MINIBATCH = 256
RATE = 1.5e-3
COOLING = 0.5  # the last share of the rounds, in which the rate falls to nothing
MOMENTUM, SQUARES_MOMENTUM = 0.9, 0.999
WEIGHT_DECAY = 0.02

Starmap = Callable[[Callable[..., Samples], Iterable[Any]], Iterable[Samples]]
"""`itertools.starmap`, or a pool's."""


@dataclass
class Training:
    seed: int
    rounds: int
    games: int  # in each round
    done: int
    updates: int
    scaling: Scaling
    weights: Network  # for scaled inputs
    means: Network  # Adam's running means of the gradients
    squares: Network  # and of their squares

    @classmethod
    def start(cls, cards: Sequence[Card], seed: int, rounds: int, games: int) -> "Training":
        random = Random(f"start {seed}")
        weights = _random_network(cards, random)
        scaling = Scaling.of(
            _play_round(weights, cards, min(games, SCALING_GAMES), random, starmap)
        )
        means, squares = (Network(*map(np.zeros_like, weights)) for _ in range(2))
        return cls(seed, rounds, games, 0, 0, scaling, weights, means, squares)

    @property
    def network(self) -> Network:
        return self.scaling.fold(self.weights)

    def run_round(self, cards: Sequence[Card], run: Starmap = starmap) -> None:
        random = Random(f"round {self.seed} {self.done}")
        played = _play_round(self.network, cards, self.games, random, run)
        rate = RATE * min((self.rounds - self.done) / (COOLING * self.rounds), 1)
        for _ in range(PASSES):
            for minibatch in _minibatches(played, random):
                self._learn(minibatch, rate)
        self.done += 1

    def _learn(self, samples: Samples, rate: float) -> None:
        slopes = self.scaling.unfold_gradients(gradients(self.network, samples))
        self.updates += 1
        correction = sqrt(1 - SQUARES_MOMENTUM**self.updates) / (1 - MOMENTUM**self.updates)
        layers = zip(self.weights, slopes, self.means, self.squares, strict=True)
        for weight, slope, mean, square in layers:
            # The tiny terms keep a dead unit's means from becoming subnormal, which is slow.
            mean += (1 - MOMENTUM) * (slope - mean) + 1e-20
            square += (1 - SQUARES_MOMENTUM) * (slope * slope - square) + 1e-20
            weight *= 1 - rate * WEIGHT_DECAY
            weight -= rate * correction * mean / (np.sqrt(square) + 1e-8)

    def save(self, file: BinaryIO) -> None:
        counts = np.array([self.seed, self.rounds, self.games, self.done, self.updates])
        np.savez(file, counts, *self.scaling, *self.weights, *self.means, *self.squares)

    @classmethod
    def load(cls, path: Path) -> "Training":
        with np.load(path) as saved:
            counts, *arrays = saved.values()
        seed, rounds, games, done, updates = counts.tolist()
        start, size = len(Scaling._fields), len(Network._fields)
        scaling = Scaling(*arrays[:start])
        networks = [Network(*arrays[at : at + size]) for at in range(start, len(arrays), size)]
        return cls(seed, rounds, games, done, updates, scaling, *networks)


def _random_network(cards: Sequence[Card], random: Random) -> Network:
    generator = np.random.default_rng(random.getrandbits(64))
    seen = observe(deal(Rules(), cards, 1, random))

    def matrix(outputs: int, inputs: int, gain: float = 1) -> Array:
        return generator.normal(0, gain / sqrt(inputs), (outputs, inputs)).astype(np.float32)

    return Network(
        first=matrix(FIRST_UNITS, len(seen.columns)),
        first_overall=matrix(FIRST_UNITS, len(seen.overall), 0.3),
        first_bias=np.zeros((FIRST_UNITS, 1), np.float32),
        second=matrix(SECOND_UNITS, FIRST_UNITS),
        second_bias=np.zeros((SECOND_UNITS, 1), np.float32),
        third=matrix(THIRD_UNITS, SECOND_UNITS, 2),
        third_overall=matrix(THIRD_UNITS, len(seen.overall), 0.3),
        third_bias=np.zeros((THIRD_UNITS, 1), np.float32),
        output=matrix(1, THIRD_UNITS, 0.01),
        column_output=matrix(1, SECOND_UNITS, 0.5),
    )


def _play_round(
    network: Network, cards: Sequence[Card], games: int, random: Random, run: Starmap
) -> list[Samples]:
    """The standard game's samples, with and without the tie-break, and then each variant's."""
    each_variant = max(round(games * VARIANTS_SHARE / VARIANTS), 1)
    left = games - VARIANTS * each_variant
    standard = [(Rules(), cards, left - left // 2), (Rules(tie_break=True), cards, left // 2)]
    variants = [(*variant(cards, random), each_variant) for _ in range(VARIANTS)]
    jobs = [(network, *setup, random.getrandbits(64)) for setup in standard + variants]
    played = list(run(self_play, jobs))
    return [Samples.join(played[: len(standard)]), *played[len(standard) :]]


def _minibatches(played: Sequence[Samples], random: Random) -> list[Samples]:
    """Each is from one grid, since grids differ in their number of columns."""
    generator = np.random.default_rng(random.getrandbits(64))
    found = []
    for samples in played:
        if count := len(samples.scores):
            shuffled = samples.take(generator.permutation(count))
            starts = range(0, max(count - MINIBATCH // 2, 1), MINIBATCH)
            found += [shuffled.part(start, MINIBATCH) for start in starts]
    random.shuffle(found)
    return found
