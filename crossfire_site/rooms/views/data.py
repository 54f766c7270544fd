"""A room for programs: JSON and the event stream."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_GET, require_safe

from cardgame.services.clocks import presence
from crossfire_site.accounts.visitors import current_player
from crossfire_site.hosting.throttles import throttle
from crossfire_site.live.streams import event_stream, gathering_stream

from ..models import Room
from ..presenters.room import RoomPage
from ..presenters.spreadsheet import plain
from ..selectors import rooms
from ..selectors.standings import Standing
from ..services.places import come_back
from .lookup import on_room
from .page import page_of, topics_of


@require_safe
@on_room
def room_json(request: HttpRequest, room: Room) -> HttpResponse:
    player = current_player(request)
    come_back(room=room, player=player)
    shown = page_of(request, room)
    match = rooms.current_match(room, shown.place)
    if awaiting := rooms.awaiting_match(room, shown.place):
        presence.note_visit(match=awaiting, player=player)  # this is how a program turns up
    lines = shown.lines if room.is_tournament and shown.is_inside else []
    has_boards = shown.is_playing and room.has_begun
    boards = room.exercises.values_list("position", flat=True) if has_boards else []
    return JsonResponse(
        {
            "kind": room.kind,
            "title": room.title,
            "code": room.code,
            "status": _status(shown),
            "is_door_open": room.is_door_open,
            "round": room.round,
            "rounds": shown.rounds if room.is_tournament else 1,
            "starts_at": room.starts_at,
            "closes_at": room.closes_at,
            "timezone": room.zone.key,
            "players": [_player(room, standing) for standing in shown.visible_standings],
            "pairings": [[str(one.south), one.north and str(one.north)] for one in lines],
            "results": [{"id": one.pk, "result": one.result or None} for one in lines],
            "name": shown.place.name if shown.place and shown.is_playing else None,
            "own_code": shown.place.own_code if shown.place and shown.is_playing else None,
            "match": match and match.get_absolute_url(),
            "is_awaited": awaiting is not None,
            "boards": [f"{shown.url}boards/{position}/" for position in boards],
            "sequel": room.sequel.get_absolute_url() if room.sequel and shown.is_inside else None,
        }
    )


def _status(shown: RoomPage) -> str:
    if shown.is_over:
        return "over"
    if shown.room.is_tournament:
        return "playing" if shown.tournament.in_play else "waiting"
    return "playing" if shown.room.has_begun else "waiting"


def _player(room: Room, standing: Standing) -> dict[str, Any]:
    player = {
        "id": standing.place.pk,
        "name": standing.place.name,
        "status": standing.place.status,
        "rank": standing.rank or None,
        "points": plain(standing.points),
    }
    if room.is_tournament:
        return player | {
            "buchholz": plain(standing.record.buchholz),
            "sonneborn_berger": plain(standing.record.sonneborn_berger),
            "decided_by": standing.decided_by,
        }
    return player | {"seconds": None if standing.time is None else standing.time.total_seconds()}


@throttle("streams", "GET")
@require_GET
@on_room
def events(request: HttpRequest, room: Room) -> HttpResponse:
    urgent, gathered = topics_of(room, rooms.is_organiser(room, current_player(request)))
    if "urgent" in request.GET:
        return event_stream(topic=urgent[0], version=urgent[1])
    return gathering_stream(urgent=urgent, gathered=gathered)
