"""Signs of life. Most change nothing that a stream tells of, and so take no part in `act`."""

from contextlib import AbstractContextManager, suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import OperationalError
from django.utils import timezone

from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal
from crossfire_site.hosting.sqlite import without_waiting

from ...engine.table import Seat
from ...models import Match
from ...models.matches import AWAY, GONE
from ...selectors.clocks import has_abandoned_offer
from ...signals import match_changed
from ..match.acting import act
from ..match.play import Arrive
from .arrivals import in_line

MAX_SECONDS = 90
"""The longest that one sign of life may count for. A hidden tab's timers run once a minute."""

LOADING = timedelta(seconds=15)
"""The longest that a clock waits between a table being asked for and its page's first word."""


def arriving(code: str, arrived_at: datetime) -> AbstractContextManager[datetime]:
    """While this lasts, no later request can claim the match."""
    return in_line(code, "here", arrived_at)


def note_visit(*, match: Match, player: Player | None) -> Match:
    """With no JavaScript, loading the table is a player's only sign of life."""
    seat = match.seat_of(player)
    if seat is None:
        return match
    now = timezone.now()
    # Their clock may be running, so the page waits for the lock only if a claim is drawing near.
    is_urgent = match.is_awaited(seat) or (match.is_live and now - match.seen(seat) > GONE / 2)
    with (
        suppress(OperationalError, Refusal),
        arriving(match.code, now) if is_urgent else without_waiting(),
    ):
        return be_seen(match=match, seat=seat, loading=LOADING)
    return match


def note_listener(*, listener: str, **signal: Any) -> None:
    """A program says nothing while it waits for its turn, but it holds its stream open."""
    code, _, player = listener.partition(":")
    in_play = Match.objects.filter(code=code, status=Match.Status.PLAYING)
    for seat in Seat:
        theirs = in_play.filter(**{seat.word: player})
        if theirs.filter(to_move=seat.word, deadline=None).exists():  # their clock is held
            with suppress(Refusal, Match.DoesNotExist):
                act(code, Player(pk=int(player)), Arrive(timedelta()))
        theirs.update(**_seen(seat, timezone.now()))


def be_seen(
    *,
    match: Match,
    seat: Seat,
    is_leaving: bool = False,
    is_hidden: bool = False,
    seconds: int | None = None,
    loading: timedelta = timedelta(),
) -> Match:
    """They count as here for `seconds` more: as a rule 30, or none if they are leaving.

    One who cannot see the table does not know of a match that starts at it.
    """
    is_unaware = (is_leaving or is_hidden) and not match.event_url
    if is_unaware and match.waits_for(seat):
        return match
    if match.waits_for(seat) or has_abandoned_offer(match):
        match = act(match.code, match.players[seat], Arrive(loading))
    row = Match.objects.filter(pk=match.pk)
    seen = seen_for(0 if is_leaving and seconds is None else seconds)
    if is_unaware:
        row.update(**{f"{seat.word}_seen": seen})
        if match.status != Match.Status.PLAYING or match.is_clock_held:
            row.filter(status=match.status, deadline=None).update(**{f"{seat.word}_awaited": True})
        return match
    _start_clock(match, seat, timezone.now() + loading)
    row.update(**_seen(seat, seen))
    if match.event_url and match.is_awaited(seat):
        match_changed.send_robust(Match, match=match)
    return match


def seen_for(seconds: int | None) -> datetime:
    """The time to store for one who counts as there for that long, or else for as long as usual."""
    lasts = AWAY if seconds is None else timedelta(seconds=min(max(seconds, 0), MAX_SECONDS))
    return timezone.now() + lasts - AWAY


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
