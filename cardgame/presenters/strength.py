"""A player's strength against the bots, and its curve."""

from typing import NamedTuple

from .. import words
from ..selectors.ladder import Ladder

WIDTH, LEFT, MARGIN = 320, 88, 12
"""Of the curve's picture. The levels' names stand to the left of it."""
GRADE_HEIGHT = 24
MAX_DRAWN = 40
SURE_AFTER = 5


class Line(NamedTuple):
    name: str
    y: int


class Curve(NamedTuple):
    height: int
    lines: list[Line]
    points: list[tuple[int, int]]
    width: int = WIDTH
    left: int = LEFT


class ShownStrength(NamedTuple):
    grade: float
    change: float  # by the last match
    level: str  # the name of the fair one
    matches: int
    is_rough: bool
    curve: Curve


def shown_strength(ladder: Ladder) -> ShownStrength | None:
    """None until a match has counted."""
    if not ladder.keys:
        return None
    grades = [round(one.grade, 1) for one in ladder.strengths[-MAX_DRAWN - 1 :]]
    return ShownStrength(
        grade=grades[-1],
        change=round(grades[-1] - grades[-2], 1),
        level=str(words.BOTS[ladder.strength.fair_level][0]),
        matches=len(ladder.keys),
        is_rough=len(ladder.keys) < SURE_AFTER,
        curve=_curve(grades),
    )


def _curve(grades: list[float]) -> Curve:
    """It shows the levels that the grades come near, and the next one up."""
    top, bottom = int(max(grades)) + 1, int(min(grades))

    def y(grade: float) -> int:
        return round(MARGIN + GRADE_HEIGHT * (top - grade))

    names = enumerate((str(name) for name, _ in words.BOTS.values()), 1)
    step = (WIDTH - LEFT - MARGIN) / (len(grades) - 1)
    return Curve(
        height=y(bottom) + MARGIN,
        lines=[
            Line(f"{name} {grade}", y(grade)) for grade, name in names if bottom <= grade <= top
        ],
        points=[(round(LEFT + index * step), y(grade)) for index, grade in enumerate(grades)],
    )
