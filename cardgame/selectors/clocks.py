"""Who has how much time, who is at the table, and which matches have waited too long."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from ..engine.clocks import CONTROLS, LIVE
from ..engine.offers import OfferKind
from ..engine.table import Seat
from ..models import Match
from ..models.matches import AWAY, GONE
from .matches import is_in_a_live_match

UNSTARTED = timedelta(days=7)
DESERTED_SEAT = timedelta(minutes=10)

STALLED = timedelta(days=14)
"""An untimed match can be claimed from a player who has kept it waiting this long."""

NO_SHOW = timedelta(minutes=3)
"""How long a live match waits for a player who has not come. In an event they then lose it."""

LAST_PART = 0.25
"""Of a turn of days. Its player is reminded when this much is left."""


def seconds_left(match: Match) -> list[float]:
    clock, now = match.clock, timezone.now().timestamp()
    return [clock.left(seat, now) for seat in Seat] if clock else []


def presence_of(match: Match, seat: Seat) -> str:
    """Whether they are "here", "away", or "gone" from a live match, which can be claimed."""
    player, absence = match.players[seat], timezone.now() - match.seen(seat)
    if absence < AWAY or (player and player.bot):
        return "here"
    return "gone" if match.to_move and match.is_live and absence > GONE else "away"


def is_in_sight(match: Match, host: Seat) -> bool:
    """Whether others can see an open seat. `open_seats` asks the database the same."""
    return not match.is_public or match.is_of_days or timezone.now() - match.seen(host) < AWAY


def can_be_claimed_from(match: Match, seat: Seat) -> bool:
    if match.control:
        return presence_of(match, seat) == "gone"
    if match.has_bot or match.to_move != seat.word or match.moved_at is None:
        return False
    return timezone.now() - match.moved_at >= STALLED


def has_abandoned_offer(match: Match) -> bool:
    """Whether a live rematch's offerer has since left the site, or sat down to another."""
    if not (match.is_live and match.offered == OfferKind.REMATCH):
        return False
    offerer = match.players[Seat[match.offer.upper()]]
    return match.has_lapsed_offer or offerer is None or is_in_a_live_match(offerer)


def no_show(match: Match, at: datetime) -> Seat | None:
    """The player for whom a live match has waited in vain. It goes by what downtime puts back."""
    clock = match.clock
    if not (clock and match.is_live and match.to_move):
        return None
    if match.is_clock_held:
        absent = (seat for seat in (match.mover, match.mover.other) if match.waits_for(seat))
        return next((seat for seat in absent if at - match.seen(seat) >= AWAY + NO_SHOW), None)
    used = clock.control.start - clock.left(match.mover, at.timestamp())
    is_absent = match.is_awaited(match.mover) and used >= NO_SHOW.total_seconds()
    return match.mover if is_absent else None


def no_shows(now: datetime) -> QuerySet[Match]:
    """Live matches that may have a `no_show`."""
    awaited = Q(to_move="south", south_awaited=True) | Q(to_move="north", north_awaited=True)
    long_ago = now - AWAY - NO_SHOW
    unseen = Q(south_seen__lte=long_ago) | Q(north_seen__lte=long_ago)
    in_play = Match.objects.filter(status=Match.Status.PLAYING, time_control__in=LIVE)
    return in_play.filter(Q(awaited, moved_at__lte=now - NO_SHOW) | Q(unseen, deadline=None))


def expired(now: datetime) -> QuerySet[Match]:
    """Matches that never got going, and live seats in the lobby whose host has left."""
    unstarted = Q(turns__lt=len(Seat), updated_at__lt=now - UNSTARTED)
    live_seat = Q(status=Match.Status.WAITING, is_public=True) & ~Q(time_control__endswith="d")
    deserted = Q(south_seen__lt=now - DESERTED_SEAT, north_seen__lt=now - DESERTED_SEAT)
    going = Match.objects.filter(status__in=[Match.Status.WAITING, Match.Status.PLAYING])
    return going.filter(unstarted | live_seat & deserted)


def running_out(now: datetime) -> QuerySet[Match]:
    """Matches of days whose mover is due a reminder."""
    late = Q()
    for name, control in CONTROLS.items():
        if not control.is_live:
            last_part = timedelta(seconds=LAST_PART * control.start)
            late |= Q(time_control=name, deadline__range=(now, now + last_part))
    return Match.objects.filter(late, is_reminded=False)
