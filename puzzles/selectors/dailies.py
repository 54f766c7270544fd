"""Players' dailies: their marks, their streaks, and the day's other solvers."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import pairwise, takewhile

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player

from ..models import Attempt, Challenge, Outcome, Progress
from ..playable import Playable
from ..stopwatch import median_time
from . import history
from .challenges import published
from .progress import EMPTY, attempts_of, progress_of, with_progress

FIRST_DAY = date(2025, 1, 1)
ANYWHERE = timedelta(hours=26)
"""Within this of its noon at Greenwich, a day has begun and ended in every zone."""
USUAL_OF = 15


def _daily_attempts(player: Player | None) -> dict[date, Sequence[Attempt]]:
    """By day, for each daily whose board the player has touched."""
    dailies = with_progress(player).filter(kind=Challenge.Kind.DAILY)
    on_a_daily = Q(fingerprint__in=dailies.values("fingerprint")) | Q(day__isnull=False)
    attempts = list(attempts_of(player).filter(on_a_daily))
    by_board = defaultdict(list)
    for attempt in attempts:
        by_board[attempt.fingerprint].append(attempt)
    keys = dict(dailies.values_list("day", "fingerprint"))
    found = {day: history.for_daily(by_board[key], day) for day, key in keys.items()}
    for attempt in attempts:
        if attempt.day and keys.get(attempt.day) != attempt.fingerprint:  # it has been replaced
            found[attempt.day] = [*found.get(attempt.day, ()), attempt]
    return found


def daily_marks(player: Player | None) -> dict[date, str]:
    running = progress_of(player).exclude(EMPTY).exclude(started_at=None, outcome__gt=0)
    begun = published().filter(fingerprint__in=running.values("fingerprint"))
    begun_days = set(begun.values_list("day", flat=True))
    found = {}
    for day, attempts in _daily_attempts(player).items():
        if outcome := history.past_of(attempts).outcome:
            found[day] = Outcome(outcome).word
        else:
            found[day] = "begun" if day in begun_days else ""
    return found


def streak(player: Player | None, zone: tzinfo | None = None) -> int:
    """Days in a row, to today or yesterday, whose daily was solved that day, solution unseen."""
    kept = {
        day: attempt.local_time
        for day, attempts in _daily_attempts(player).items()
        for attempt in attempts
        if attempt.outcome >= Outcome.HINTED and attempt.local_time.date() == day
    }
    moments = [timezone.localtime(timezone=zone), *(kept[day] for day in sorted(kept)[::-1])]
    return len(list(takewhile(lambda pair: _follows(*pair), pairwise(moments))))


def _follows(later: datetime, earlier: datetime) -> bool:
    """Whether no whole day lies between them, in either's zone: travel can skip one."""
    dates = [(later.date(), earlier.date())]
    for zone in (later.tzinfo, earlier.tzinfo):
        dates.append((later.astimezone(zone).date(), earlier.astimezone(zone).date()))
    return any((one - other).days <= 1 for one, other in dates)


def others_solves(playable: Playable, player: Player) -> list[tuple[timedelta | None, int]]:
    """The time and hints of each other player who solved this daily on its day, solution unseen.

    A replay is left out, as is whoever knew the board from before.
    """
    assert playable.day
    noon = datetime.combine(playable.day, time(12), UTC)
    solves = Attempt.objects.filter(
        fingerprint=playable.fingerprint,
        solved_at__range=(noon - ANYWHERE, noon + ANYWHERE),
        is_replay=False,
        outcome__gte=Outcome.HINTED,
    )
    latest_first = solves.exclude(player=player).defer("techniques").order_by("-solved_at")
    on_the_day = (one for one in latest_first if one.local_time.date() == playable.day)
    # A merge can leave one player with two first solves. The earlier counts.
    return list({one.player_id: (one.shown_for, one.all_hints) for one in on_the_day}.values())


def usual_time(playable: Playable, player: Player) -> timedelta | None:
    """The median of their latest unaided first solves of other boards of this level and size."""
    alike = Challenge.objects.filter(
        level=playable.level, tileset__name=playable.puzzle.tileset.name
    )
    solves = attempts_of(player).filter(
        fingerprint__in=alike.exclude(fingerprint=playable.fingerprint).values("fingerprint"),
        outcome=Outcome.UNAIDED,
        is_replay=False,
        shown_for__isnull=False,
    )
    times = solves.order_by("-solved_at").values_list("shown_for", flat=True)[:USUAL_OF]
    return median_time([one for one in times if one is not None])


def replaceable_daily(day: date) -> QuerySet[Challenge]:
    played = Progress.objects.filter(fingerprint=OuterRef("fingerprint"))
    return Challenge.objects.filter(day=day).exclude(Exists(played))


def daily_fault(challenge: Challenge, day: date) -> str:
    """Why it cannot newly be made that day's daily, if it cannot."""
    if day < timezone.localdate():
        return _("That day is past.")
    if rival := Challenge.objects.filter(daily_on=day).exclude(number=challenge.number).first():
        return _("%(challenge)s is that day’s daily already.") % {"challenge": rival}
    if Challenge.objects.filter(day=day).exists() and not replaceable_daily(day).exists():
        return _("People have played that day’s daily already. Choose a later day.")
    return ""


def is_daily_settled(day: date) -> bool:
    """Whether that day has a daily which can no longer be replaced."""
    return Challenge.objects.filter(day=day).exists() and not replaceable_daily(day).exists()
