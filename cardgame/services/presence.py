"""Signs of life. They change nothing that a stream tells of, so they take no part in `act`."""

from contextlib import AbstractContextManager
from datetime import datetime, timedelta

from django.utils import timezone

from crossfire_site.accounts.models import Player

from ..engine.table import Seat
from ..models import AWAY, Match
from .arrivals import in_line
from .saving import seat_in

MAX_SECONDS = 90
"""The longest that one sign of life may count for. A hidden tab's timers run once a minute."""

JUST_SEEN = timedelta(seconds=5)


def arriving(code: str, arrived_at: datetime) -> AbstractContextManager[datetime]:
    """While this lasts, no later request can claim the match."""
    return in_line(code, "here", arrived_at)


def report(
    *, match: Match, player: Player | None, is_leaving: bool, seconds: int | None = None
) -> Seat:
    seat = seat_in(match, player)
    be_seen(match=match, seat=seat, is_leaving=is_leaving, seconds=seconds)
    return seat


def note_visit(*, match: Match, player: Player | None) -> None:
    """With no JavaScript, loading the table is a player's only sign of life."""
    seat = match.seat_of(player)
    now = timezone.now()
    # The page that follows a step need not wait for the database's lock a second time.
    if seat is not None and now - match.seen(seat) > JUST_SEEN:
        with arriving(match.code, now):
            be_seen(match=match, seat=seat)


def be_seen(
    *, match: Match, seat: Seat, is_leaving: bool = False, seconds: int | None = None
) -> None:
    """They count as here for `seconds` more: as a rule 30, or none if they are leaving."""
    lasts = timedelta(0) if is_leaving else AWAY
    if seconds is not None:
        lasts = timedelta(seconds=min(max(seconds, 0), MAX_SECONDS))
    seen = timezone.now() + lasts - AWAY
    Match.objects.filter(pk=match.pk).update(**{f"{seat.word}_seen": seen})
