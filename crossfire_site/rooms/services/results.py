"""From the end of a match to its pairing's result."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from cardgame.engine.table import Seat
from cardgame.models import Match
from cardgame.services.match.acting import Action, act
from cardgame.services.match.events import Settle, SettleAbsence
from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal

from ..models import Pairing, Place, Room
from ..selectors.rooms import result_of, tournament_of
from . import news
from .guards import check_organiser, lock_rooms, locked


def store_results(pairings: QuerySet[Pairing]) -> None:
    """Of those whose match is over. Each is stored once, however many do this together."""
    ended = pairings.filter(result="").exclude(match__status=Match.Status.PLAYING)
    for pk in ended.values_list("pk", flat=True):
        with transaction.atomic():
            for room in lock_rooms(Room.objects.filter(pk__in=ended.filter(pk=pk).values("room"))):
                _store(room, ended.select_related("match").get(pk=pk))


def _store(room: Room, pairing: Pairing) -> None:
    match = pairing.match
    pairing.result = result_of("", match.status, match.result) if match else Pairing.Result.NEITHER
    absent = _absent_from(pairing, match) if match else []
    pairing.is_walkover = bool(absent)
    pairing.save(update_fields=["result", "is_walkover"])
    if absent:
        _sit_out(room, absent)
    news.tell_standings(room)


def _absent_from(pairing: Pairing, match: Match) -> list[int]:
    """The places that lost it by never coming."""
    if match.stop == Match.Stop.RESIGNED or match.result == Pairing.Result.DRAW:
        return []
    places = {Seat.SOUTH: pairing.south_id, Seat.NORTH: pairing.north_id or 0}
    return [
        pk for seat, pk in places.items() if match.is_awaited(seat) and match.result != seat.word
    ]


def _sit_out(room: Room, absent: list[int]) -> None:
    """Until they come back. One who has never been there gives back the point of any bye."""
    if tournament_of(room).has_round_left:
        places = room.places.filter(pk__in=absent, status=Place.Status.IN)
        places.update(status=Place.Status.SITTING_OUT, is_absent=True)
    for pk in absent:
        theirs = room.pairings.filter(Q(south=pk) | Q(north=pk))
        if theirs.exclude(north=None).count() == 1:
            theirs.filter(north=None, is_walkover=True).update(result=Pairing.Result.NEITHER)


def store_missed_results() -> None:
    """A process that is killed just after a match's end never sends its signal."""
    store_results(Pairing.objects.all())


def note_ending(*, match: Match, **signal: Any) -> None:
    if match.event_url:
        store_results(Pairing.objects.filter(match=match))


def note_step(*, match: Match, **signal: Any) -> None:
    if room := Room.objects.filter(pairings__match=match).first():
        news.tell_organiser(room)


def settle(*, room: Room, by: Player | None, pk: int, result: str) -> None:
    """End a match in play. One that has just ended by itself keeps its own result."""
    check_organiser(room, by)
    pairing = _pairing(room, pk, result)
    if pairing.match is None:
        raise Refusal(_("This match is not in play."), 409, "not_in_play")
    _act(pairing.match.code, Settle("" if result == Pairing.Result.NEITHER else result))


def _act(code: str, action: Action) -> None:
    try:
        act(code, None, action)
    except Match.DoesNotExist:
        raise Refusal(_("This room has been deleted."), 404) from None


def correct(*, room: Room, by: Player | None, pk: int, result: str) -> None:
    """Count a finished match otherwise than it ended."""
    check_organiser(room, by)
    pairing = _pairing(room, pk, result)
    if pairing.match and pairing.match.status != Match.Status.OVER:
        raise Refusal(_("This match is still in play."), 409, "in_play")
    with locked(room) as room:
        Pairing.objects.filter(pk=pk).update(result=result, is_walkover=False)
        news.tell_standings(room)


def _pairing(room: Room, pk: int, result: str) -> Pairing:
    pairing = room.pairings.filter(pk=pk).exclude(north=None).select_related("match").first()
    if pairing is None:
        raise Refusal(_("This room has no such match."), 404, "unknown_match")
    if result not in Pairing.Result.values:
        message = _("The result must be one of %(choices)s.")
        raise Refusal(message % {"choices": ", ".join(Pairing.Result.values)}, code="bad_result")
    return pairing


def settle_absences(*, room: Room, by: Player | None, number: int | None = None) -> None:
    """Whoever has not come to their table loses, in this round or else in the latest."""
    check_organiser(room, by)
    in_play = room.pairings.filter(round=number or room.round, match__status=Match.Status.PLAYING)
    for code in in_play.values_list("match__code", flat=True):
        _act(code, SettleAbsence())
    store_results(room.pairings.all())


def draw_matches_in_play(*, room: Room, by: Player | None) -> None:
    """For when the hour is up. Whoever never came to their table still loses."""
    settle_absences(room=room, by=by)
    in_play = room.pairings.filter(match__status=Match.Status.PLAYING)
    for code in in_play.values_list("match__code", flat=True):
        with suppress(Refusal):  # it has just ended by itself
            _act(code, Settle(Pairing.Result.DRAW.value))
