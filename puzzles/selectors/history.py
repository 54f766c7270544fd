"""What a player's attempts at one board add up to."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from ..models import Attempt, Outcome


class Past(NamedTuple):
    """`Progress` keeps a copy, in columns of the same names."""

    outcome: int = Outcome.UNSOLVED
    hints: int = 0  # on the way to that outcome
    saw_solution: bool = False
    best_time: timedelta | None = None  # the first solve's, if it had no help
    solved_at: datetime | None = None
    is_time_old: bool = False  # see `Attempt.shown_for`


def past_of(attempts: Sequence[Attempt]) -> Past:
    saw_solution = any(attempt.saw_solution for attempt in attempts)
    solved = solves(attempts)
    if not solved:
        return Past(hints=sum(attempt.hints for attempt in attempts), saw_solution=saw_solution)
    first = first_solve(solved)
    return Past(
        outcome=first.outcome,
        hints=first.all_hints,
        saw_solution=saw_solution,
        best_time=first.time,
        solved_at=solved[0].solved_at,
        is_time_old=first.time is not None and first.shown_for is None,
    )


def first_solve(solved: Sequence[Attempt]) -> Attempt:
    """The one whose mark and time stand. A merged player may have had two: the better counts."""
    firsts = [attempt for attempt in solved if not attempt.is_replay]
    return max(firsts, key=lambda attempt: attempt.outcome, default=solved[0])


def _order(attempt: Attempt) -> tuple[datetime, int]:
    return attempt.updated_at, attempt.pk


def solves(attempts: Sequence[Attempt]) -> list[Attempt]:
    """Oldest first."""
    return sorted((attempt for attempt in attempts if attempt.outcome), key=_order)


def under_way(attempts: Sequence[Attempt]) -> list[Attempt]:
    """Those since the last solve. Only a merge makes them more than one."""
    solved = solves(attempts)
    return [attempt for attempt in attempts if not solved or _order(attempt) > _order(solved[-1])]


def for_daily(attempts: Sequence[Attempt], day: date | None) -> Sequence[Attempt]:
    """Whoever solved a board before it became this day's daily starts on the daily afresh."""
    if day is None:
        return attempts
    earlier = [attempt for attempt in attempts if attempt.local_time.date() < day]
    if not solves(earlier):
        return attempts
    return [attempt for attempt in attempts if attempt not in earlier]
