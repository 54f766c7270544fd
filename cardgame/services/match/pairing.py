"""Bringing together those who will play anyone."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.services.locks import hold_players
from crossfire_site.core.http import Refusal
from crossfire_site.live.services import bump

from ...engine.table import Seat
from ...models import Match
from ...models.matches import LOBBY
from ...selectors.matches import open_seats, seats_of
from ..locks import lock_matches
from . import transitions
from .acting import SeatedAction, act
from .play import Join
from .starting import create_match, new_match


@transaction.atomic
def pair(*, player: Player, **terms: Any) -> Match:
    """Take the oldest open seat on these terms, or else go back to one's own, or else open one."""
    bump(topic=LOBBY)  # its row makes two who ask at once take turns, so that they meet
    wanted = new_match(**terms)
    own = _alike(seats_of(player), wanted)
    if taken := _take_a_seat(player, wanted, own, Join()):
        return taken
    if not own:
        return create_match(host=player, is_public=True, **terms)
    seat = own[0].seat_of(player)
    assert seat is not None
    Match.objects.filter(pk=own[0].pk).update(**{f"{seat.word}_seen": timezone.now()})
    return own[0]


def meet(*, player: Player, own: Match) -> None:
    """Pair the host of an open seat with one who opened another while they were away."""
    if not _others(player, own):
        return
    with transaction.atomic():
        bump(topic=LOBBY)
        if seats_of(player).filter(pk=own.pk).exists():  # the other may have been quicker
            _take_a_seat(player, own, [own], Join(is_elsewhere=True))


def _take_a_seat(player: Player, wanted: Match, own: list[Match], join: Join) -> Match | None:
    """And give up their own, so that they get one match."""
    for other in _others(player, wanted):
        with suppress(Refusal), transaction.atomic():  # someone may just have taken either
            hold_players(player)
            lock_matches(Match.objects.filter(pk__in=[match.pk for match in (other, *own)]))
            for match in own:
                act(match.code, player, GiveUpSeat())
            return act(other.code, player, join)
    return None


def _others(player: Player, wanted: Match) -> list[Match]:
    return _alike(open_seats().exclude(Q(south=player) | Q(north=player)), wanted)


def _alike(seats: QuerySet[Match], wanted: Match) -> list[Match]:
    terms = {name: getattr(wanted, name) for name in ("time_control", "is_rated", "deck_name")}
    return [seat for seat in seats.filter(**terms) if seat.has_tie_break == wanted.has_tie_break]


@dataclass(frozen=True)
class GiveUpSeat(SeatedAction):
    def apply_as(self, match: Match, seat: Seat, arrived_at: datetime) -> None:
        if match.status != Match.Status.WAITING:
            raise Refusal("The seat is no longer open.", 409, "seat_taken")
        transitions.abort(match, arrived_at, Match.Cause.PAIRED, by=seat)
