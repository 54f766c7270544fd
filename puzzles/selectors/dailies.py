"""Players' dailies: their marks, their streaks, and the day's other solvers."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player

from ..models import Attempt, Challenge, Outcome, Progress
from ..playable import Playable
from . import history
from .challenges import published
from .progress import EMPTY, attempts_of, progress_of, with_progress

FIRST_DAY = date(2025, 1, 1)


def _daily_attempts(player: Player | None) -> dict[date, Sequence[Attempt]]:
    """By day, for each daily whose board the player has touched."""
    dailies = with_progress(player).filter(kind=Challenge.Kind.DAILY)
    attempts = attempts_of(player).filter(fingerprint__in=dailies.values("fingerprint"))
    by_board = defaultdict(list)
    for attempt in attempts:
        by_board[attempt.fingerprint].append(attempt)
    days = dailies.values_list("day", "fingerprint")
    return {day: history.for_daily(by_board[key], day) for day, key in days}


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


def streak(player: Player | None) -> int:
    """Days in a row, to today or yesterday, whose daily was solved that day, solution unseen."""
    kept = {
        day
        for day, attempts in _daily_attempts(player).items()
        for attempt in attempts
        if attempt.outcome >= Outcome.HINTED and timezone.localdate(attempt.solved_at) == day
    }
    today = timezone.localdate()
    last = day = today if today in kept else today - timedelta(1)
    while day in kept:
        day -= timedelta(1)
    return (last - day).days


def others_solves(playable: Playable, player: Player) -> list[tuple[timedelta | None, int]]:
    """The time and hints of each other player who solved this daily on its day, solution unseen.

    A replay is left out, as is whoever knew the board from before.
    """
    assert playable.day
    days = playable.day, playable.day + timedelta(1)
    start, end = (timezone.make_aware(datetime.combine(day, time.min)) for day in days)
    solves = Attempt.objects.filter(
        fingerprint=playable.fingerprint,
        solved_at__gte=start,
        solved_at__lt=end,
        is_replay=False,
        outcome__gte=Outcome.HINTED,
    )
    latest_first = solves.exclude(player=player).order_by("-solved_at")
    rows = latest_first.values_list("player", "shown_for", F("hints") + F("carried_hints"))
    # A merge can leave one player with two first solves. The earlier counts.
    return list({solver: (shown_for, used) for solver, shown_for, used in rows}.values())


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
