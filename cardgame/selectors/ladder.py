"""How a player has done against the bots."""

from typing import NamedTuple

from django.db.models import Q
from django.db.models.functions import Coalesce

from crossfire_site.accounts.models import Player

from ..bots.levels.strength import Strength, strengths
from ..engine.table import Seat
from ..models import Match

MAX_WEIGHED = 100
"""Earlier matches would hardly move the estimate."""

COUNTS = Q(advice=None, retry=None, is_lesson=False, is_practice=False, deck_name="")
"""A whole match on the standard deck, with no advice."""


class Ladder(NamedTuple):
    beaten: set[str]
    keys: list[int]  # of the matches that count, oldest first
    strengths: list[Strength]  # before the latest of those, and after each of them

    @property
    def strength(self) -> Strength:
        return self.strengths[-1]


def ladder_of(player: Player | None) -> Ladder:
    if player is None:
        return Ladder(set(), [], strengths([]))
    finished = Match.objects.filter(COUNTS, Q(south=player) | Q(north=player)).exclude(result="")
    rows = (
        finished.annotate(level=Coalesce("south__bot", "north__bot"))
        .exclude(level=None)
        .order_by("ended_at", "pk")
        .values_list("pk", "level", "south", "result")
    )
    keys, results = [], []
    for key, level, south, result in rows:
        seat = Seat.SOUTH if south == player.pk else Seat.NORTH
        keys.append(key)
        results.append((level, {seat.word: 1, "draw": 0.5}.get(result, 0)))
    beaten = {level for level, score in results if score == 1}
    return Ladder(beaten, keys, strengths(results[-MAX_WEIGHED:]))


def fair_level(player: Player | None) -> str:
    return ladder_of(player).strength.fair_level
