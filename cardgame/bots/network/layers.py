"""The network: from an observation to the log odds of the mover's score.

Two layers read each column, with the same weights for all. A third reads the columns' mean.
The overall inputs go to the first and the third.
"""

from functools import cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from .equipment import Array
from .observation import Observation

SHIPPED = Path(__file__).parents[2] / "data" / "network.npz"

CHUNK = 256
"""So many positions at a time stay in the processor's cache."""


class Activations(NamedTuple):
    """Each is by unit first, and by position last."""

    columns: Array
    overall: Array
    first: Array
    second: Array
    pooled: Array
    third: Array
    odds: Array


class Network(NamedTuple):
    """Each matrix is by output and input."""

    first: Array
    first_overall: Array
    first_bias: Array
    second: Array
    second_bias: Array
    third: Array
    third_overall: Array
    third_bias: Array
    output: Array
    column_output: Array  # who wins each column: a side task that speeds up learning

    def forward(self, columns: Array, overall: Array) -> Activations:
        _, count, positions = columns.shape
        columns = columns.astype(np.float32).reshape(len(columns), -1)
        overall = overall.astype(np.float32)
        first = (self.first @ columns).reshape(-1, count, positions)
        first += (self.first_overall @ overall + self.first_bias)[:, None]
        first = _relu(first.reshape(len(first), -1))
        second = self.second @ first
        second += self.second_bias
        pooled = _relu(second).reshape(-1, count, positions).sum(axis=1) / count
        third = _relu(self.third @ pooled + self.third_overall @ overall + self.third_bias)
        odds = (self.output @ third)[0]
        return Activations(columns, overall, first, second, pooled, third, odds)

    def scores(self, seen: Observation) -> Array:
        """The mover's expected score, if the battle does not come as the turn passes."""
        odds = np.empty(seen.overall.shape[1])
        for start in range(0, len(odds), CHUNK):
            part = slice(start, start + CHUNK)
            odds[part] = self.forward(seen.columns[..., part], seen.overall[..., part]).odds
        return sigmoid(odds)

    def save(self, file: BinaryIO) -> None:
        np.savez(file, **self._asdict())

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as arrays:
            return cls(**arrays)


def _relu(values: Array) -> Array:
    """In place. numpy compares with a row of zeros several times as fast as with one zero."""
    np.maximum(values, np.zeros(values.shape[-1], values.dtype), out=values)
    return values


def sigmoid(odds: Array) -> Array:
    chances: Array = (1 + np.tanh(odds / 2)) / 2
    return chances


@cache
def shipped() -> Network:
    return Network.load(SHIPPED)
