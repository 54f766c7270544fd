"""What becomes of a player's seats when they are removed, or merged into another."""

from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from crossfire_site.accounts.models import Player

from ...engine.table import Seat
from ...models import Match
from ...selectors.matches import SETTLED
from ..clocks.arrivals import is_anyone_waiting
from ..locks import lock_match, lock_matches, lock_ratings
from . import transitions
from .acting import SeatedAction, act_on_locked, call_flag


@dataclass(frozen=True)
class Leave(SeatedAction):
    """For good: forfeit a match in play, and withdraw an invitation or an offer."""

    def apply_as(self, match: Match, seat: Seat, arrived_at: datetime) -> None:
        if match.status == Match.Status.OVER:
            match.offers = match.offers.close()
        else:
            transitions.forfeit(match, seat, arrived_at, Match.Stop.RESIGNED)


@transaction.atomic
def leave_matches(matches: QuerySet[Match], *, player: Player) -> None:
    """Forfeit those in play, and withdraw invitations and offers. All of these stay locked."""
    now = timezone.now()
    lock_matches(matches)
    unsettled = matches.exclude(SETTLED).order_by("pk")
    held = [lock_match(code) for code in unsettled.values_list("code", flat=True)]
    rated = [one for one in held if one.is_rated and one.to_move and one.have_both_played]
    lock_ratings(seated for match in rated for seated in match.players if seated)
    for match in held:
        if not is_anyone_waiting(match.code, before=now):
            call_flag(match, now)
        act_on_locked(match, player, Leave(), now)


@dataclass(frozen=True)
class HandOver(SeatedAction):
    """Give one's seat to the player whom one turns out to be, as on signing in."""

    taker: Player

    def apply_as(self, match: Match, seat: Seat, arrived_at: datetime) -> None:
        held = Seat.SOUTH if match.is_shared else seat
        setattr(match, held.word, self.taker)


def hand_over_seats(matches: QuerySet[Match], *, giver: Player, taker: Player) -> None:
    """In these matches, of which none may be against the taker. It needs a transaction."""
    lock_matches(matches)
    now = timezone.now()
    for match in matches.exclude(SETTLED):
        act_on_locked(match, giver, HandOver(taker), now)
    for seat in Seat:
        held = matches.filter(**{seat.word: giver})
        held.update(**{seat.word: taker}, version=F("version") + 1, updated_at=now)
