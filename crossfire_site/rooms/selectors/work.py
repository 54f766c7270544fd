"""What people have done on the boards of homework and races."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet

from puzzles.models import Attempt, Outcome, Progress

BEGUN = ~Q(placement=[], history=[], future=[], tray_turns={})
"""Of a progress. A restart or a pencil mark leaves something to undo."""

Boards = Sequence[str] | QuerySet  # type: ignore[type-arg]
"""Their fingerprints."""
Key = tuple[int, str]
"""A solver and a board."""


class Work(NamedTuple):
    """One person's help and solve on one board. Only their first solve counts."""

    outcome: int = Outcome.UNSOLVED
    hints: int = 0
    saw_solution: bool = False
    shown_for: timedelta | None = None
    solved_at: datetime | None = None

    @property
    def is_solved(self) -> bool:
        """To copy the solution is not to solve."""
        return self.outcome >= Outcome.HINTED


class Visit(NamedTuple):
    """Someone has opened a board."""

    is_begun: bool
    shown_for: timedelta
    updated_at: datetime


def _on(boards: Boards, solver: int | None) -> Q:
    return Q(fingerprint__in=boards) & (Q(player=solver) if solver else Q())


def work_on(boards: Boards, solver: int | None = None) -> dict[Key, Work]:
    """Wherever there is help or a solve."""
    attempts = Attempt.objects.filter(_on(boards, solver)).order_by("-pk")
    rows = attempts.values_list("player", "fingerprint", *Work._fields)
    return {(row[0], row[1]): Work(*row[2:]) for row in rows}


def visits_to(boards: Boards, solver: int | None = None) -> dict[Key, Visit]:
    opened = Progress.objects.filter(_on(boards, solver)).annotate(is_begun=BEGUN)
    rows = opened.values_list("player", "fingerprint", *Visit._fields)
    return {(row[0], row[1]): Visit(*row[2:]) for row in rows}


def unfinished_boards(boards: Boards, solver: int | None = None) -> QuerySet[Progress]:
    """Those with a tile on them, the latest played first."""
    rows = Progress.objects.filter(_on(boards, solver), outcome=Outcome.UNSOLVED)
    lying = rows.exclude(placement=[]).only("player", "fingerprint", "placement")
    return lying.order_by("-updated_at")
