"""How good a player is, from their first attempts.

Boards and players are on one scale, on which a campaign starter is 0 and a wizard 4. A player's
level is the difficulty that they solve unaided three times in four.
"""

from collections.abc import Sequence
from functools import cache
from math import log, log2
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .challenge import Level

Belief = NDArray[np.float64]
"""For each level of `GRID`, how likely it is to be the player's."""

AIM = 0.75
SLOPE = 1.5
"""How fast the odds of a solve fall: by e to this power for each level."""

USUAL_TILES = 6
LEVELS_A_TILE_FEWER, LEVELS_A_TILE_MORE = 0.6, 0.13

GRID = np.arange(-10, 23) / 4
"""The levels that are weighed against each other."""
DRIFT = {-4: 0.02, -1: 0.08, 0: 0.8, 1: 0.08, 4: 0.02}
"""People change, so after each board these shares of belief move so many places on the grid."""
SLIP = 0.03
"""The chance that a result says nothing, as when someone is called away."""

SECONDS_A_TILE = 20
SLOWER_A_LEVEL = 1.6
"""A guess at what a board takes. It matters only until a player has times of their own."""
MAX_PACE = 4
LEVELS_A_DOUBLING = 0.35
"""A solve in half one's usual time counts as a solve of a board that is so much harder."""

BOARD_SPREAD = 0.5
"""How far, in levels, a board is expected to lie from what its reasoning says."""
MAX_CORRECTION = 1.5


def difficulty_of(level: Level, tiles: int) -> float:
    """From its reasoning and its size."""
    each = LEVELS_A_TILE_MORE if tiles > USUAL_TILES else LEVELS_A_TILE_FEWER
    return level.rank + each * (tiles - USUAL_TILES)


def chance(level: float | NDArray[np.float64], difficulty: float) -> Any:
    """Of a solve without help, at this level or at each of these."""
    return 1 / (1 + np.exp(SLOPE * (difficulty - level) - log(AIM / (1 - AIM))))


class Result(NamedTuple):
    """A first attempt. One that was given up, or copied from the solution, is not solved."""

    difficulty: float
    tiles: int
    is_solved: bool
    hints: int = 0
    seconds: float | None = None

    @property
    def is_unaided(self) -> bool:
        return self.is_solved and not self.hints

    @property
    def score(self) -> float:
        if self.is_unaided:
            return 1
        return 0.2 / self.hints if self.is_solved else 0

    @property
    def pace(self) -> float | None:
        """An unaided solve's time, over what such a board takes."""
        if not self.is_unaided or self.seconds is None:
            return None
        guess = SECONDS_A_TILE * self.tiles * SLOWER_A_LEVEL**self.difficulty
        return float(min(max(self.seconds / guess, 1 / MAX_PACE), MAX_PACE))


def trail(results: Sequence[Result]) -> list[float]:
    """The level after each result: the mean of a belief that each one updates by Bayes's rule."""
    if not results:
        return []
    belief = _first_belief(results[0].difficulty)
    paces, levels = [1.0], []
    for result in results:
        difficulty = result.difficulty
        if pace := result.pace:
            difficulty += LEVELS_A_DOUBLING * log2(median(paces[-15:]) / pace)
            paces.append(pace)
        belief = _after(belief, difficulty, result.score)
        levels.append(float(belief @ GRID))
        belief = belief @ _drift()
    return levels


def _first_belief(difficulty: float) -> Belief:
    """Near the first board that they tried. Whoever begins below the starters is likely a child."""
    spread = 0.8 if difficulty < 0 else 1.7
    return np.exp(-(((GRID - difficulty) / spread) ** 2) / 2)


def _after(belief: Belief, difficulty: float, score: float) -> Belief:
    chances = SLIP / 2 + (1 - SLIP) * chance(GRID, difficulty)
    weights: Belief = belief * chances**score * (1 - chances) ** (1 - score)
    return weights / float(weights.sum())


@cache
def _drift() -> NDArray[np.float64]:
    """From each level of the grid to each other."""
    places = np.arange(len(GRID))
    matrix = np.zeros((len(GRID), len(GRID)))
    for step, share in DRIFT.items():
        matrix[places, (places + step).clip(0, len(GRID) - 1)] += share
    return matrix


def correction(surprise: float, players: int) -> float:
    """What to add to a board's difficulty. `surprise` sums each player's result less its chance.

    It is one step of Newton's method, held back by how little boards are expected to stray.
    """
    information = players * SLOPE**2 * AIM * (1 - AIM) + 1 / BOARD_SPREAD**2
    return min(max(-SLOPE * surprise / information, -MAX_CORRECTION), MAX_CORRECTION)
