"""A player's strength, estimated from their results against the levels, which never change.

It is worked out in Elo points, and shown on the levels' own scale, from cadet 1 to admiral 6.
"""

from collections.abc import Iterable
from itertools import pairwise
from math import log, sqrt
from typing import NamedTuple

from openskill.models import PlackettLuce

ANCHORS = {
    "cadet": 0,
    "ensign": 150,
    "lieutenant": 330,
    "captain": 500,
    "commodore": 700,
    "admiral": 900,
}
"""From each level's score against the one below. `manage.py arena` measures that."""

FIRST_DOUBT = 300
DRIFT = 25
"""How much a player may change from one match to the next."""

ELO_BETA = 400 / log(10) / sqrt(2)
"""With this, 400 points are odds of ten to one."""

MODEL = PlackettLuce(beta=ELO_BETA, tau=0)


class Strength(NamedTuple):
    points: float = ANCHORS["cadet"]
    doubt: float = FIRST_DOUBT

    @property
    def fair_level(self) -> str:
        """The one that they would beat most nearly half the time."""
        return min(ANCHORS, key=lambda level: abs(ANCHORS[level] - self.points))

    @property
    def grade(self) -> float:
        """From 0 to 7. A whole number from 1 to 6 is an even match for that level."""
        anchors = list(ANCHORS.values())
        marks = [2 * anchors[0] - anchors[1], *anchors, 2 * anchors[-1] - anchors[-2]]
        return sum(
            min(max((self.points - low) / (high - low), 0), 1) for low, high in pairwise(marks)
        )

    def after(self, level: str, score: float) -> "Strength":
        """A win scores 1, and a draw a half."""
        player = MODEL.rating(self.points, sqrt(self.doubt**2 + DRIFT**2))
        bot = MODEL.rating(ANCHORS[level], 1)  # the model cannot take a doubt of 0
        [[player], _bot] = MODEL.rate([[player], [bot]], scores=[score, 1 - score])
        return Strength(player.mu, player.sigma)


def strengths(results: Iterable[tuple[str, float]]) -> list[Strength]:
    """Before the first match, and after each. A result is a level and the player's score."""
    found = [Strength()]
    for level, score in results:
        found.append(found[-1].after(level, score))
    return found
