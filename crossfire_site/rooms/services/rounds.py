"""Pairing a tournament's round. The caller holds the room's lock, so it is all or nothing."""

from random import Random

from django.utils import timezone
from django.utils.translation import gettext as _

from cardgame.models import Match
from cardgame.models.matches import AWAY
from cardgame.services.match.starting import start_match
from crossfire_site.core.http import Refusal

from ..engine import pairing
from ..models import Kind, Pairing, Place, Room
from ..selectors.rooms import Tournament, tournament_of
from .results import store_results


def check_no_round_in_play(room: Room) -> None:
    store_results(room.pairings.all())
    if room.pairings.filter(result="").exists():
        message = _("A round is still in play. Wait for it, or settle its matches.")
        raise Refusal(message, 409, "round_in_play")


def pair_next_round(room: Room) -> None:
    check_no_round_in_play(room)
    if room.kind == Kind.SWISS and room.round >= (room.rounds or 0):
        raise Refusal(_("This tournament is over."), 409, "over")
    ready = room.places.filter(status=Place.Status.IN).exclude(player=None)
    places = {place.pk: place for place in ready.select_related("player")}
    if len(places) < 2:
        raise Refusal(_("A round needs at least two players."), 409, "too_few")
    if room.picks_format and not room.round and len(places) - 1 <= (room.rounds or 0):
        room.kind, room.rounds = Kind.ROUND_ROBIN, None  # nobody plays more matches than planned
        room.save(update_fields=["kind", "rounds"])
    pairs = _pairs(tournament_of(room), list(places))
    if not pairs:
        raise Refusal(_("Too many of those who are in have met already."), 409, "all_met")
    Pairing.objects.bulk_create(
        [
            Pairing(
                room=room,
                round=room.round + 1,
                south_id=south,
                north_id=north,
                match=_seat(room, places[south], places[north]) if north else None,
                result="" if north else Pairing.Result.SOUTH,
                is_walkover=not north,
            )
            for south, north in pairs
        ]
    )


def _pairs(tournament: Tournament, ready: list[int]) -> list[pairing.Pair]:
    room, records = tournament.room, tournament.records
    if room.kind == Kind.SWISS:
        return pairing.swiss(ready, records, (room.rounds or 0) - room.round, Random())
    # Those who have gone keep their line of the table, so that the others' rounds stay as planned.
    roster = [
        pk for pk, place in tournament.places.items() if place.is_present or records[pk].games
    ]
    return pairing.round_robin(ready, records, roster, room.round + 1)


def _seat(room: Room, south: Place, north: Place) -> Match:
    assert south.player
    assert north.player
    away_since = timezone.now() - AWAY
    return start_match(
        south=south.player,
        north=north.player,
        deck_name=room.deck_name,
        tie_break=room.tie_break,
        time_control=room.time_control,
        seat_names=[south.name, north.name],
        event_url=room.get_absolute_url(),
        south_awaited=True,
        north_awaited=True,
        south_seen=away_since,
        north_seen=away_since,
    )
