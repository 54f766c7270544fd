"""The shape of a grid, as the network is told it.

It knows no left or right, only outwards and inwards from the middle of the exits. So a position
and its mirror image look the same, and what is learned on one wing holds on the other.
"""

from functools import lru_cache

import numpy as np

from .equipment import Array, Equipment, light_bits
from .legal import LIGHT_BITS


class Geometry:
    def __init__(self, equipment: Equipment) -> None:
        rules = equipment.rules
        # Which of a spot's lights lead towards `a`, away from it, or along the column.
        reached = equipment.column[equipment.neighbours]
        shift = np.where(reached < 0, np.nan, reached - equipment.column[:-1, None])
        shape = 2, rules.columns, rules.rows, 1
        self.down, self.up, self.along = (
            ((shift == way) @ LIGHT_BITS).astype(np.uint8).reshape(shape) for way in (-1, 1, 0)
        )

        is_exit = np.array([letter in rules.exits for letter in rules.letters])
        offset = np.arange(rules.columns) - np.flatnonzero(is_exit).mean()
        self._up_is_out = (offset >= 0).astype(np.int8)[:, None]
        self._down_is_out = (offset <= 0).astype(np.int8)[:, None]
        exits = is_exit.astype(np.int8)[:, None]
        wings = 1 - exits
        to_exit = np.abs(np.arange(rules.columns)[:, None] - np.flatnonzero(is_exit)).min(axis=1)
        self.is_exit = exits
        self.kinds = [
            exits,
            self._up_is_out & self._down_is_out,
            above(exits) + below(exits),
            above(wings) + below(wings),
            np.clip(to_exit - 1, 0, 2).astype(np.int8)[:, None],
        ]

    def out_and_in(self, down: Array, up: Array) -> tuple[Array, Array]:
        """Two amounts by column and position, none negative. From the middle both ways are out."""
        outwards = np.maximum(down * self._down_is_out, up * self._up_is_out)
        inwards = down * (1 - self._down_is_out) + up * (1 - self._up_is_out)
        return outwards, inwards


def above(by_column: Array) -> Array:
    """The next column's value, or 0 at the edge. Columns are the last axis but one."""
    shifted = np.zeros_like(by_column)
    shifted[..., :-1, :] = by_column[..., 1:, :]
    return shifted


def below(by_column: Array) -> Array:
    shifted = np.zeros_like(by_column)
    shifted[..., 1:, :] = by_column[..., :-1, :]
    return shifted


SIDEWAYS = light_bits(("L", "R", "FL", "FR", "BL", "BR"))
FORWARDS = light_bits(("F", "FL", "FR"))

geometry_of = lru_cache(maxsize=16)(Geometry)
