"""A list of challenges as a voyage: a leg for each level, and a stop for each challenge."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from .. import words
from ..engine.challenge import Level, Mode

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

WATERS = {
    Level.STARTER: _("Sheltered waters. Most ships have a clue."),
    Level.JUNIOR: _("Along the coast, with fewer clues to steer by."),
    Level.EXPERT: _("The open sea. Find the shapes first, and then the ships."),
    Level.MASTER: _("Rough water, where you may have to ask “what if?”"),
    Level.WIZARD: _("Off the edge of the chart."),
}
EMBLEMS = {
    Mode.PEACE: "low-rock",
    Mode.PIRATES: "clue-pirate",
    Mode.NAVY: "clue-navy",
    Mode.WAR: "hit",
}


class Stop(NamedTuple):
    number: int
    title: str
    mode: Mode
    level: Level
    mark: str  # as in `selectors.marks`, or "" if untouched
    is_next: bool = False

    @property
    def is_solved(self) -> bool:
        return self.mark not in ("", "begun")

    @property
    def mode_name(self) -> "StrOrPromise":
        return words.MODES[self.mode]

    @property
    def emblem(self) -> str:
        return EMBLEMS[self.mode]


class Leg(NamedTuple):
    level: Level
    stops: tuple[Stop, ...]

    @property
    def name(self) -> "StrOrPromise":
        return words.LEVELS[self.level]

    @property
    def waters(self) -> "StrOrPromise":
        return WATERS[self.level]

    @property
    def solved(self) -> int:
        return sum(stop.is_solved for stop in self.stops)


class Voyage(NamedTuple):
    legs: list[Leg]
    stops: int
    solved: int
    following: Stop | None


def voyage(stops: Sequence[Stop], played: Sequence[int]) -> Voyage:
    """`played` has the numbers of the stops that have a mark, the latest last."""
    following = _next_stop(stops, played)
    marked = [stop._replace(is_next=True) if stop is following else stop for stop in stops]
    legs = [Leg(level, tuple(leg)) for level, leg in groupby(marked, lambda stop: stop.level)]
    return Voyage(legs, len(stops), sum(leg.solved for leg in legs), following)


def _next_stop(stops: Sequence[Stop], played: Sequence[int]) -> Stop | None:
    """As "Carry on" goes: the last left unfinished, or else the one after the last solve."""
    places = {stop.number: place for place, stop in enumerate(stops)}
    for number in reversed(played):
        if not stops[places[number]].is_solved:
            return stops[places[number]]
    start = places[played[-1]] if played else 0
    onward = [*stops[start:], *stops[:start]]
    return next((stop for stop in onward if not stop.is_solved), None)
