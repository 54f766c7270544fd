"""A month of daily challenges."""

from calendar import Calendar
from collections.abc import Mapping
from datetime import date, timedelta
from typing import NamedTuple


class Day(NamedTuple):
    day: date
    is_open: bool
    mark: str


class Month(NamedTuple):
    first: date
    weeks: list[list[Day | None]]
    earlier: date | None
    later: date | None

    @property
    def weekdays(self) -> list[date]:
        monday = self.first - timedelta(self.first.weekday())
        return [monday + timedelta(days) for days in range(7)]


def month(first: date, opened: date, today: date, marks: Mapping[date, str]) -> Month:
    weeks = [
        [
            Day(day, opened <= day <= today, marks.get(day, ""))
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
