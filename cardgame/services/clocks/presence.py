"""Signs of life. They change nothing that a stream tells of, so they take no part in `act`."""

from contextlib import AbstractContextManager, suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import OperationalError
from django.utils import timezone

from crossfire_site.accounts.models import Player
from crossfire_site.hosting.sqlite import without_waiting

from ...engine.table import Seat
from ...models import Match
from ...models.matches import AWAY, GONE
from ...signals import match_changed
from .arrivals import in_line

MAX_SECONDS = 90
"""The longest that one sign of life may count for. A hidden tab's timers run once a minute."""

LOADING = timedelta(seconds=15)
"""The longest that a clock waits between a table being asked for and its page's first word."""


def arriving(code: str, arrived_at: datetime) -> AbstractContextManager[datetime]:
    """While this lasts, no later request can claim the match."""
    return in_line(code, "here", arrived_at)


def note_visit(*, match: Match, player: Player | None) -> None:
    """With no JavaScript, loading the table is a player's only sign of life."""
    seat = match.seat_of(player)
    if seat is None:
        return
    now = timezone.now()
    # Their clock may be running, so the page waits for the lock only if a claim is drawing near.
    is_urgent = match.is_awaited(seat) or (match.is_live and now - match.seen(seat) > GONE / 2)
    with (
        suppress(OperationalError),
        arriving(match.code, now) if is_urgent else without_waiting(),
    ):
        be_seen(match=match, seat=seat, loading=LOADING)


def note_listener(*, listener: str, **signal: Any) -> None:
    """A program says nothing while it waits for its turn, but it holds its stream open."""
    code, _, player = listener.partition(":")
    in_play = Match.objects.filter(code=code, status=Match.Status.PLAYING)
    for seat in Seat:
        in_play.filter(**{seat.word: player}).update(**_seen(seat, timezone.now()))


def be_seen(
    *,
    match: Match,
    seat: Seat,
    is_leaving: bool = False,
    seconds: int | None = None,
    loading: timedelta = timedelta(),
) -> None:
    """They count as here for `seconds` more: as a rule 30, or none if they are leaving."""
    lasts = timedelta(0) if is_leaving else AWAY
    if seconds is not None:
        lasts = timedelta(seconds=min(max(seconds, 0), MAX_SECONDS))
    seen = timezone.now() + lasts - AWAY
    row = Match.objects.filter(pk=match.pk)
    if match.has_lapsed_offer:
        row.filter(offer_id=match.offer_id).update(offer="", offered="")
    _start_clock(match, seat, timezone.now() + loading)
    row.update(**_seen(seat, seen))
    if match.is_awaited(seat):
        match_changed.send_robust(Match, match=match)


def _start_clock(match: Match, seat: Seat, at: datetime) -> None:
    """An event seats people who are not there yet. Their time counts once they have the table."""
    if not (match.is_live and match.deadline and match.mover is seat):
        return
    deadline = at + timedelta(seconds=match.seconds[seat])
    is_still_loading = deadline < match.deadline
    if match.is_awaited(seat) or is_still_loading:
        unchanged = Match.objects.filter(pk=match.pk, deadline=match.deadline)
        if unchanged.filter(deadline__gt=timezone.now()).update(deadline=deadline):
            match.deadline = deadline


def _seen(seat: Seat, at: datetime) -> dict[str, object]:
    return {f"{seat.word}_seen": at, f"{seat.word}_awaited": False}
