"""What rooms hold about one person, for their account's export."""

from typing import Any

from crossfire_site.accounts.models import Player
from puzzles.models import Attempt, Progress

from ..models import Place, Room
from ..selectors.classes import classes_of
from ..selectors.rooms import is_organiser, place_of, rooms_of, tournament_of

ROOM = "kind", "title", "code", "round", "created_at"
ATTEMPT = "hints", "saw_solution", "shown_for", "solved_at"


def exported_rooms(player: Player) -> list[dict[str, Any]]:
    held = Place.objects.filter(player=player).values("room")
    rooms = rooms_of(player) | Room.objects.filter(pk__in=held)  # also those that removed them
    return [_room(room, player) for room in rooms]


def exported_classes(player: Player) -> list[dict[str, Any]]:
    """Only which they teach. The pupils' data is in each class's own export."""
    return [{"class": one.get_absolute_url(), "title": one.title} for one in classes_of(player)]


def _room(room: Room, player: Player) -> dict[str, Any]:
    place = place_of(room, player)
    return {
        "room": room.get_absolute_url(),
        **{name: getattr(room, name) for name in ROOM},
        "is_organiser": is_organiser(room, player),
        "place": place and _place(room, place),
    }


def _place(room: Room, place: Place) -> dict[str, Any]:
    about = {"name": place.name, "status": place.status, "joined_at": place.joined_at}
    if not room.is_tournament:
        return about | {"boards": _boards(room, place)}
    record = tournament_of(room).records[place.pk]
    rounds = [
        {"round": game.round, "is_bye": game.north is None, "points": game.points_of(place.pk)}
        for game in record.games
    ]
    return about | {"points": record.points, "rounds": rounds}


def _boards(room: Room, place: Place) -> list[dict[str, Any]]:
    positions = dict(room.exercises.values_list("fingerprint", "position"))
    attempts = list(Attempt.objects.filter(player=place.solver_id or 0).order_by("pk"))
    return [
        {
            "board": positions[progress.fingerprint],
            "placement": progress.placement,
            "marks": progress.marks,
            "attempts": [
                {"outcome": one.outcome_name} | {name: getattr(one, name) for name in ATTEMPT}
                for one in attempts
                if one.fingerprint == progress.fingerprint
            ],
        }
        for progress in Progress.objects.filter(player=place.solver_id or 0).order_by("pk")
    ]
