"""How good a player is, from their first attempts.

Boards and players are on one scale, on which a campaign starter is 0 and a wizard 4. A player's
level is the difficulty that they solve unaided three times in four.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log, log2
from operator import mul
from statistics import median
from typing import NamedTuple

from .challenge import Level

AIM = 0.75
SLOPE = 1.5
"""How fast the odds of a solve fall: by e to this power for each level."""

USUAL_TILES = 6
LEVELS_A_TILE_FEWER, LEVELS_A_TILE_MORE = 0.6, 0.13

GRID = [quarter / 4 for quarter in range(-10, 23)]
"""The levels that are weighed against each other."""
CREEP, LEAP = 0.08, 0.02
"""People change, so after each board these shares of belief move a quarter of a level, and a whole
one, each way."""
OPEN_MIND = 0.003
"""The least belief in any level at first, since a wizard too may begin on a child's board."""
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


def chance(level: float, difficulty: float) -> float:
    """Of a solve without help."""
    return 1 / (1 + exp(SLOPE * (difficulty - level) - log(AIM / (1 - AIM))))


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
    belief = _first_belief(results[0].difficulty) if results else []
    paces, levels = [1.0], []
    for result in results:
        difficulty = result.difficulty
        if pace := result.pace:
            difficulty += LEVELS_A_DOUBLING * log2(median(paces[-15:]) / pace)
            paces.append(pace)
        belief = _after(belief, difficulty, result.score)
        levels.append(sum(map(mul, GRID, belief)))
        belief = _drifted(belief)
    return levels


def _first_belief(difficulty: float) -> list[float]:
    """Near the first board that they tried. Whoever begins below the starters is likely a child."""
    spread = 0.8 if difficulty < 0 else 1.7
    return [exp(-(((level - difficulty) / spread) ** 2) / 2) + OPEN_MIND for level in GRID]


def _after(belief: list[float], difficulty: float, score: float) -> list[float]:
    weights = list(map(mul, belief, _likelihoods(round(difficulty, 1), score)))
    total = sum(weights)
    return [weight / total for weight in weights]


@lru_cache(maxsize=1024)
def _likelihoods(difficulty: float, score: float) -> list[float]:
    """Of this score, at each level."""
    chances = (SLIP / 2 + (1 - SLIP) * chance(level, difficulty) for level in GRID)
    return [one**score * (1 - one) ** (1 - score) for one in chances]


def _drifted(belief: list[float]) -> list[float]:
    padded = [belief[0]] * 4 + belief + [belief[-1]] * 4
    stays = 1 - 2 * (CREEP + LEAP)
    neighbours = zip(padded, padded[3:], belief, padded[5:], padded[8:], strict=False)
    return [
        stays * own + CREEP * (below + above) + LEAP * (far_below + far_above)
        for far_below, below, own, above, far_above in neighbours
    ]


def correction(surprise: float, players: int) -> float:
    """What to add to a board's difficulty. `surprise` sums each player's result less its chance.

    It is one step of Newton's method, held back by how little boards are expected to stray.
    """
    information = players * SLOPE**2 * AIM * (1 - AIM) + 1 / BOARD_SPREAD**2
    return min(max(-SLOPE * surprise / information, -MAX_CORRECTION), MAX_CORRECTION)
