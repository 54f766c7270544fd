"""How challenges have fared with players, beside others of their level."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from ..models import Challenge, Outcome, Progress
from ..stopwatch import median_time
from .challenges import LESSON, numbered

MIN_ATTEMPTS = 8
"""With fewer, a challenge is not compared with its level."""

ODD_TIME_RATIO = 2
ODD_RATE_GAP = 0.3
LATEST_TIMES = 5000


class Figures(NamedTuple):
    attempts: int = 0
    solves: int = 0  # with the solution unseen
    hints: int = 0
    median: timedelta | None = None

    @property
    def rate(self) -> float:
        return self.solves / max(self.attempts, 1)

    @property
    def hints_each(self) -> float:
        return self.hints / max(self.attempts, 1)

    def oddness(self, peers: "Figures") -> str:
        """Whether it plays "harder" or "easier" than these, or neither."""
        if min(self.attempts, peers.attempts) < MIN_ATTEMPTS:
            return ""
        ratio = self.median / peers.median if self.median and peers.median else 1
        if ratio >= ODD_TIME_RATIO or peers.rate - self.rate >= ODD_RATE_GAP:
            return "harder"
        is_easier = ratio <= 1 / ODD_TIME_RATIO or self.rate - peers.rate >= ODD_RATE_GAP
        return "easier" if is_easier else ""


def _attempts(challenges: QuerySet[Challenge]) -> QuerySet[Progress]:
    """Turning a tile in the tray is no attempt."""
    rows = Progress.objects.filter(fingerprint__in=challenges.values("fingerprint"))
    return rows.exclude(history=[], placement=[], hints=0, saw_solution=False, outcome=0)


def fared(challenges: Sequence[Challenge]) -> dict[int, tuple[Figures, str]]:
    """By primary key: each one's figures, and its oddness among its tile set and level."""
    found = {}
    for tileset, level in {(one.tileset_id, one.level) for one in challenges}:
        attempts = _attempts(numbered().filter(tileset=tileset, level=level).exclude(LESSON))
        shown = [one for one in challenges if (one.tileset_id, one.level) == (tileset, level)]
        attempts |= _attempts(numbered().filter(pk__in=[one.pk for one in shown]))
        solved = Count("pk", filter=Q(outcome__gte=Outcome.HINTED))
        sums = attempts.values_list("fingerprint").annotate(Count("pk"), n=solved, h=Sum("hints"))
        counts = {row[0]: row[1:] for row in sums}
        timed = attempts.filter(best_time__isnull=False, is_time_old=False)
        timed = timed.order_by("-solved_at")[:LATEST_TIMES]
        times: dict[str, list[timedelta]] = defaultdict(list)
        for key, time in timed.values_list("fingerprint", "best_time"):
            times[key].append(time or timedelta())
        for one in shown:
            own = _figures({one.fingerprint}, counts, times)
            found[one.pk] = own, own.oddness(_figures({*counts} - {one.fingerprint}, counts, times))
    return found


def _figures(
    keys: set[str], counts: dict[str, tuple[int, int, int]], times: dict[str, list[timedelta]]
) -> Figures:
    attempts, solves, hints = (sum(counts[k][n] for k in keys & {*counts}) for n in range(3))
    taken = [time for key in keys for time in times[key]]
    return Figures(attempts, solves, hints, median_time(taken))
