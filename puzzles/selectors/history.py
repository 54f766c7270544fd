"""What a player's attempts at one board add up to."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from ..models import Attempt, Outcome


class Past(NamedTuple):
    """`Progress` keeps a copy, in columns of the same names."""

    outcome: int = Outcome.UNSOLVED
    hints: int = 0  # on the way to that outcome
    saw_solution: bool = False
    best_time: timedelta | None = None
    solved_at: datetime | None = None
    is_time_old: bool = False  # the best time is an old one, for want of a new one


def past_of(attempts: Sequence[Attempt]) -> Past:
    saw_solution = any(attempt.saw_solution for attempt in attempts)
    solved = solves(attempts)
    if not solved:
        return Past(hints=sum(attempt.hints for attempt in attempts), saw_solution=saw_solution)
    # A member and a guest who were merged may each have had a first solve. The better counts.
    firsts = [attempt for attempt in solved if not attempt.is_replay]
    marking = max(firsts, key=lambda attempt: attempt.outcome, default=solved[0])
    new_time, old_time = best_time(solved), best_time(solved, old=True)
    return Past(
        outcome=marking.outcome,
        hints=marking.all_hints,
        saw_solution=saw_solution,
        best_time=old_time if new_time is None else new_time,
        solved_at=solved[0].solved_at,
        is_time_old=new_time is None and old_time is not None,
    )


def best_time(attempts: Sequence[Attempt], old: bool = False) -> timedelta | None:
    """Among the new times, or among the old: see `Attempt.shown_for`."""
    alike = (attempt for attempt in attempts if (attempt.shown_for is None) == old)
    return min((attempt.time for attempt in alike if attempt.time is not None), default=None)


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
    earlier = [attempt for attempt in attempts if timezone.localdate(attempt.updated_at) < day]
    if not solves(earlier):
        return attempts
    return [attempt for attempt in attempts if attempt not in earlier]
