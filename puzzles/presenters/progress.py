"""A player's solves as a table of levels by modes."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from .. import words
from ..engine.challenge import Level, Mode


class Solve(NamedTuple):
    mode: str
    level: str
    is_listed: bool
    best_time: timedelta | None
    is_time_old: bool = False


class Tally(NamedTuple):
    mode: Mode
    solved: int
    total: int
    extra: int  # daily and fresh ones
    best_time: timedelta | None
    is_time_old: bool = False


class Row(NamedTuple):
    level: Level
    name: str
    tallies: list[Tally]


def grid(totals: Mapping[tuple[str, str], int], solves: Sequence[Solve]) -> list[Row]:
    def tally(mode: Mode, level: Level) -> Tally:
        own = [solve for solve in solves if (solve.mode, solve.level) == (mode, level)]
        listed = sum(solve.is_listed for solve in own)
        # Any new time comes before every old one, since the two cannot be compared.
        times = [(one.is_time_old, one.best_time) for one in own if one.best_time is not None]
        is_old, best = min(times, default=(False, None))
        return Tally(mode, listed, totals.get((mode, level), 0), len(own) - listed, best, is_old)

    return [
        Row(level, str(words.LEVELS[level]), [tally(mode, level) for mode in Mode])
        for level in Level
    ]
