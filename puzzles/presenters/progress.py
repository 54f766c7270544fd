"""A player's level, its curve, and the techniques that they have mastered."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from .. import words
from ..engine.challenge import Level
from ..techniques import IDEAS, Idea

MASTERED_AFTER = 3
"""How many boards that need a technique they must have solved unaided."""

WIDTH, HEIGHT, LEFT = 320, 132, 76
LOWEST, HIGHEST = -2.3, 5.3
MIN_POINTS = 12
"""A curve with fewer takes only a part of the width."""


def level_name(level: float) -> str:
    if level < -0.5:
        return _("First steps")
    return str(words.LEVELS[min(Level, key=lambda one: abs(one.rank - level))])


class Curve(NamedTuple):
    points: list[tuple[int, int]]
    rungs: list[tuple[str, int]]  # each level's name, at its height
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT

    @property
    def path(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)


def curve(trail: Sequence[float]) -> Curve:
    def height_of(level: float) -> int:
        share = (min(max(level, LOWEST), HIGHEST) - LOWEST) / (HIGHEST - LOWEST)
        return round(HEIGHT - 5 - share * (HEIGHT - 10))

    gap = (WIDTH - LEFT - 12) / (max(len(trail), MIN_POINTS) - 1)
    points = [(round(LEFT + 6 + at * gap), height_of(level)) for at, level in enumerate(trail)]
    rungs = [-1.4, *(level.rank for level in Level)]
    return Curve(points, [(level_name(rung), height_of(rung)) for rung in rungs])


def mastered(needed: Iterable[Sequence[str]], but: Idea | None) -> list[Idea]:
    """`needed` has the techniques of each board that they solved unaided."""
    counts = Counter(technique for techniques in needed for technique in techniques)
    return [one for one in IDEAS.values() if counts[one.technique] >= MASTERED_AFTER and one != but]
