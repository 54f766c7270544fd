"""Clocks, presence and expiry. The server's clock decides, and its own downtime is nobody's."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, Subquery
from django.utils import timezone

from ..engine.table import Seat
from ..models import AWAY, Match, Pulse
from .saving import locked, save, stop

PULSE = timedelta(seconds=2)
DOWNTIME = timedelta(seconds=10)
"""A longer silence of the pulse is taken as downtime."""

UNSTARTED = timedelta(days=7)
DESERTED_SEAT = timedelta(minutes=10)


def credit_downtime() -> None:
    """Beat the pulse. If it had stopped, move every running clock on by that long."""
    now = timezone.now()
    if Pulse.objects.filter(at__gt=now - PULSE).exists():
        return
    with transaction.atomic():
        pulse, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
        gap = now - pulse.at
        if gap > DOWNTIME:
            for match in (
                Match.objects.filter(deadline__isnull=False).order_by("pk").select_for_update()
            ):
                assert match.deadline
                match.deadline += gap
                match.south_seen = match.north_seen = now
                save(match, "deadline", "south_seen", "north_seen")
        Pulse.objects.filter(at__lt=now).update(at=now)


def call_flag(match: Match) -> bool:
    """End a locked match if the mover's time has run out. Say whether it had."""
    if match.deadline is None or match.deadline > timezone.now():
        return False
    forfeit(match, match.mover, Match.Stop.FLAG)
    return True


def forfeit(match: Match, loser: Seat, how: Match.Stop) -> None:
    """Nobody loses a match in which they have not both played."""
    if match.can_abort:
        stop(match, Match.Stop.ABORTED, "")
    else:
        stop(match, how, loser.other.word)


def keep_time(*, code: str) -> None:
    """Do this before judging what a player asks, so that a fallen flag comes first."""
    clocked = Match.objects.filter(code=code, deadline__isnull=False)
    for deadline, pulse in clocked.values_list("deadline", Subquery(Pulse.objects.values("at"))):
        now = timezone.now()
        if not (pulse and pulse > now - DOWNTIME / 2 and deadline and deadline > now):
            credit_downtime()
            with transaction.atomic():
                call_flag(locked(code))


def be_seen(*, match: Match, seat: Seat, is_leaving: bool = False) -> None:
    seen = timezone.now() - AWAY if is_leaving else timezone.now()
    Match.objects.filter(pk=match.pk).update(**{f"{seat.word}_seen": seen})


def _expired(now: datetime) -> Q:
    unstarted = Q(status__in=["waiting", "playing"], turns__lt=2, updated_at__lt=now - UNSTARTED)
    since = now - DESERTED_SEAT
    open_live_seat = Q(status="waiting", is_public=True) & ~Q(time_control__endswith="d")
    return unstarted | open_live_seat & Q(south_seen__lt=since, north_seen__lt=since)


def sweep() -> None:
    """Call fallen flags and expire matches that never started. Any number may run at once."""
    credit_downtime()
    now = timezone.now()
    due = Match.objects.filter(Q(deadline__lte=now) | _expired(now))
    for code in due.values_list("code", flat=True):
        with transaction.atomic():
            match = locked(code)
            if not call_flag(match) and Match.objects.filter(_expired(now), code=code).exists():
                stop(match, Match.Stop.ABORTED, "")
