"""Dailies: a month of them, how a day's other solvers did, and a result to share."""

from bisect import bisect_right
from calendar import Calendar
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from .. import words
from ..stopwatch import median_time

SCALES = [(1, 2, 3, 5, 10), (2, 5, 10, 15, 30), (5, 10, 20, 30, 60)]
"""The minutes at which one bar of times ends and the next begins."""


class CalendarDay(NamedTuple):
    day: date
    is_open: bool
    mark: str


class Month(NamedTuple):
    first: date
    weeks: list[list[CalendarDay | None]]
    earlier: date | None
    later: date | None

    @property
    def weekdays(self) -> list[date]:
        monday = self.first - timedelta(self.first.weekday())
        return [monday + timedelta(days) for days in range(7)]


def month(first: date, opened: date, today: date, marks: Mapping[date, str]) -> Month:
    weeks = [
        [
            CalendarDay(day, opened <= day <= today, marks.get(day, ""))
            if day.month == first.month
            else None
            for day in week
        ]
        for week in Calendar().monthdatescalendar(first.year, first.month)
    ]
    earlier, later = first - timedelta(1), (first + timedelta(31)).replace(day=1)
    return Month(
        first, weeks, earlier if earlier >= opened else None, later if later <= today else None
    )


def week(today: date, marks: Mapping[date, str]) -> list[CalendarDay]:
    """From its Monday."""
    days = (today + timedelta(at - today.weekday()) for at in range(7))
    return [CalendarDay(day, day <= today, marks.get(day, "")) for day in days]


class Run(NamedTuple):
    """Somebody's first solve of a daily."""

    time: timedelta | None  # None if it was timed the old way, or only by the player's device
    hints: int = 0
    saw_solution: bool = False

    @property
    def is_unaided(self) -> bool:
        return not self.hints and not self.saw_solution


class Bar(NamedTuple):
    label: str
    solves: int
    is_own: bool


@dataclass(frozen=True)
class Day:
    others: int
    unaided: int
    timed: int  # of those without help
    median: timedelta | None
    slower: int | None  # how many of the timed took longer, if the player's own time compares
    bars: list[Bar]

    @property
    def tallest(self) -> int:
        return max(bar.solves for bar in self.bars)


def day(own: Run, others: Sequence[Run]) -> Day:
    """Only times without help are compared. A median and a rank leave a false time little say."""
    unaided = [run for run in others if run.is_unaided]
    times = [run.time for run in unaided if run.time is not None]
    own_time = own.time if own.is_unaided else None
    return Day(
        others=len(others),
        unaided=len(unaided),
        timed=len(times),
        median=median_time(times),
        slower=None if own_time is None else sum(time > own_time for time in times),
        bars=_bars(times, own_time) if times else [],
    )


def _bars(times: Sequence[timedelta], own: timedelta | None) -> list[Bar]:
    """The player's own time is in its bar too."""
    minute = timedelta(minutes=1)
    median = (median_time(times) or timedelta()) / minute
    edges = next((scale for scale in SCALES if median < scale[3]), SCALES[-1])
    own_place = None if own is None else bisect_right(edges, own / minute)
    places = [own_place, *(bisect_right(edges, time / minute) for time in times)]
    spans = [f"{low}–{high}" for low, high in zip((0, *edges), edges, strict=False)]
    labels = [*spans, f"{edges[-1]}+"]
    return [
        Bar(label, places.count(place), place == own_place) for place, label in enumerate(labels)
    ]


def shared_text(when: date, level: str, run: Run, clock: str, streak: int, link: str) -> str:
    """It names no tile and no cell. `clock` is the run's time in words, if it has one."""
    if run.saw_solution:
        result = ["🏳️ " + _("Solution seen")]
    elif run.hints:
        hints = ngettext("%(count)s hint", "%(count)s hints", run.hints) % {"count": run.hints}
        result = [f"💡 {hints}"]
    else:
        result = ["⚓ " + _("No hints")]
    if clock and not run.saw_solution:
        result.insert(0, f"⏱️ {clock}")
    if streak > 1:
        result.append("🔥 " + _("%(count)s days in a row") % {"count": streak})
    title = words.daily(when)
    return "\n".join([f"Crossfire · {title} · {level}", " · ".join(result), link])
