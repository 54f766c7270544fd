"""What people have done on the boards of homework and races."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q

from puzzles.engine.tiles import Laid
from puzzles.models import Attempt, Outcome, Progress

BEGUN = ~Q(placement=[], history=[], future=[], tray_turns={})
"""Of a progress. A restart or a pencil mark leaves something to undo."""

Key = tuple[int, str]
"""A solver and a board."""


class Work(NamedTuple):
    """One person's help and solve on one board. Only their first solve counts."""

    outcome: int = Outcome.UNSOLVED
    hints: int = 0
    saw_solution: bool = False
    shown_for: timedelta | None = None
    solved_at: datetime | None = None
    techniques: Sequence[str] = ()

    @property
    def is_solved(self) -> bool:
        """To copy the solution is not to solve."""
        return self.outcome >= Outcome.HINTED


class Visit(NamedTuple):
    """Someone has opened a board."""

    is_begun: bool
    shown_for: timedelta
    updated_at: datetime


def on_boards(fingerprints: Sequence[str], solver: int | None = None) -> Q:
    return Q(fingerprint__in=fingerprints) & (Q(player=solver) if solver else Q())


def work_where(which: Q) -> dict[Key, Work]:
    """Wherever there is help or a solve."""
    attempts = Attempt.objects.filter(which).order_by("-pk")
    rows = attempts.values_list("player", "fingerprint", *Work._fields)
    return {(row[0], row[1]): Work(*row[2:]) for row in rows}


def visits_where(which: Q) -> dict[Key, Visit]:
    opened = Progress.objects.filter(which).annotate(is_begun=BEGUN)
    rows = opened.values_list("player", "fingerprint", *Visit._fields)
    return {(row[0], row[1]): Visit(*row[2:]) for row in rows}


def tiles_where(which: Q) -> dict[Key, tuple[Laid, ...]]:
    """Those that lie on unfinished boards, the latest played first."""
    lying = Progress.objects.filter(which, outcome=Outcome.UNSOLVED).exclude(placement=[])
    rows = lying.only("player", "fingerprint", "placement").order_by("-updated_at")
    return {(row.player_id, row.fingerprint): row.laid for row in rows}
