"""The matches in which something waits for a player, or in which they wait for someone."""

from datetime import timedelta
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from crossfire_site.accounts.models import Player

from ..engine.offers import OfferKind
from ..engine.table import Seat
from ..models import Match

PUT_ASIDE = timedelta(days=1)
"""A bot can wait for ever, so a match against one stops asking for its player after this long."""

MAX_FOUND = 100


class Held(NamedTuple):
    """A player's seat in a match that is not settled."""

    match: Match
    seat: Seat
    has_bot: bool

    @property
    def is_their_turn(self) -> bool:
        return self.match.mover_is(self.seat)

    @property
    def is_live(self) -> bool:
        return self.match.is_live and self.match.status == Match.Status.PLAYING

    @property
    def is_asking(self) -> bool:
        """Whether a match would start at once on another's word: an open seat, or a rematch."""
        match = self.match
        if match.is_of_days:
            return False
        if match.status == Match.Status.OVER:
            return match.offers.is_open_to(self.seat.other, OfferKind.REMATCH)
        return match.status == Match.Status.WAITING

    @property
    def can_lapse(self) -> bool:
        """Whether what they ask stands only while they are on the site."""
        return self.match.is_live if self.match.offer else self.match.is_public


def held_by(player: Player) -> list[Held]:
    """Latest first."""
    # Every page asks, and most players have none. So the first query is cheap to build.
    if not (unsettled := _unsettled(player)):
        return []
    found = (
        Match.objects.filter(pk__in=unsettled, is_shared=False)
        .annotate(bot=Coalesce("south__bot", "north__bot"))
        .filter(Q(bot=None) | Q(updated_at__gt=timezone.now() - PUT_ASIDE))
        .defer("cards", "deal", "snapshot")
        .order_by("-updated_at")
    )
    return [
        Held(match, Seat.SOUTH if match.south_id == player.pk else Seat.NORTH, bool(match.bot))
        for match in found[:MAX_FOUND]
    ]


def bot_match_of(player: Player) -> Match | None:
    """The latest that is still in play."""
    going = (one for one in held_by(player) if one.match.status == Match.Status.PLAYING)
    return next((one.match for one in going if one.has_bot), None)


def _unsettled(player: Player) -> list[int]:
    going = {"status__in": [Match.Status.WAITING, Match.Status.PLAYING]}
    offered = {"status": Match.Status.OVER, "offered": OfferKind.REMATCH}
    # Spelled out, so that each part is a search of one index.
    parts = [Q(**state, **{seat.word: player.pk}) for seat in Seat for state in (going, offered)]
    return list(Match.objects.filter(reduce(or_, parts)).values_list("pk", flat=True))
