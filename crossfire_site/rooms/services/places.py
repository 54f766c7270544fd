"""Coming into a room and going out of it, by one's own choice or the organiser's."""

from collections.abc import Iterable
from contextlib import suppress

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from cardgame.engine.table import Seat
from cardgame.services.match.acting import act
from cardgame.services.match.events import Rename, Settle
from crossfire_site.accounts.models import Player
from crossfire_site.accounts.names import name_key
from crossfire_site.core.http import Refusal

from ..codes import new_own_code
from ..models import MAX_PEOPLE, Pairing, Place, Pupil, Room
from ..selectors.rooms import (
    has_record,
    is_organiser,
    listed_places,
    pairings_of,
    place_of,
    tournament_of,
)
from ..selectors.standings import is_over
from . import news
from .guards import (
    check_may_enter,
    check_not_in_class,
    check_not_over,
    locked,
    organising,
    place_in,
)
from .nicknames import check_name_free, check_name_not_removed, read_nickname


def new_solver(room: Room) -> Player | None:
    return None if room.is_tournament else Player.objects.create()


def place_pupils(room: Room, pupils: Iterable[Pupil]) -> None:
    """Those who have no place in it yet. The caller holds their class's lock."""
    placed = set(room.places.values_list("player", flat=True))
    Place.objects.bulk_create(
        Place(
            room=room, player_id=one.player_id, solver=new_solver(room), name=one.name, own_code=""
        )
        for one in pupils
        if one.player_id not in placed
    )


def check_may_join(room: Room, player: Player | None, name: str) -> str:
    """For someone with no place. It returns the nickname as it will be kept."""
    check_may_enter(room, player)
    _check_door(room, player)
    _check_space(room)
    name = read_nickname(name)
    check_name_free(room, name)
    check_name_not_removed(room, name)
    return name


def join(*, room: Room, player: Player, name: str, address: str = "") -> Place:
    """One who has a place already, as after a double click, keeps it and its name."""
    with locked(room, player) as room:
        place = place_of(room, player)
        if place is None:
            name = check_may_join(room, player, name)
            place = room.places.create(
                player=player,
                solver=new_solver(room),
                name=name,
                name_key=name_key(name),
                address=address,
            )
            news.tell_standings(room)
        elif not place.is_present:
            if not is_organiser(room, player):
                _check_not_removed(place)
            _check_door(room, player)
            change_status(room, place, Place.Status.IN)
    return place


def _check_door(room: Room, player: Player | None) -> None:
    check_not_over(room)
    if not room.is_door_open and not is_organiser(room, player):
        raise Refusal(_("The door is closed. Ask the organiser to open it."), 403, "door_closed")


def _check_space(room: Room) -> None:
    if listed_places(room).count() >= MAX_PEOPLE:
        message = _("This room is full: it holds %(most)s people.") % {"most": MAX_PEOPLE}
        raise Refusal(message, 409, "room_full")


def _check_not_removed(place: Place) -> None:
    if place.is_removed:
        raise Refusal(_("The organiser has removed you from this room."), 403, "removed")


def present_place(room: Room, player: Player | None) -> Place:
    place = place_of(room, player)
    if place:
        _check_not_removed(place)
    if place is None or not place.is_present:
        raise Refusal(_("Join the room first."), 403, "not_joined")
    return place


def set_own_status(*, room: Room, player: Player | None, status: Place.Status) -> None:
    """Sit out, come back or leave."""
    with locked(room) as room:
        place = present_place(room, player)
        if status == Place.Status.LEFT and player and player.is_pupil:
            check_not_in_class(room)
        if status == Place.Status.LEFT and not has_record(place):
            delete_place(place)
            news.tell_standings(room)
        elif status != place.status:
            if status != Place.Status.LEFT:
                check_not_over(room)
            change_status(room, place, status)


def come_back(*, room: Room, player: Player | None) -> None:
    """One who was sat out for missing a round is paired again once they are seen."""
    if player is None or not room.is_tournament:
        return
    note_presence(player.pk, room=room)
    absent = room.places.filter(player=player, is_absent=True)
    if absent.exists() and not is_over(room):
        with locked(room) as room:
            if (place := absent.first()) and not is_over(room):
                change_status(room, place, Place.Status.IN)


def note_presence(player: int, **where: Room) -> None:
    """Whoever is there during their bye has earned it."""
    unseen = Pairing.objects.filter(south__player=player, north=None, is_walkover=True, **where)
    if keys := list(unseen.filter(round=F("room__round")).values_list("pk", flat=True)):
        Pairing.objects.filter(pk__in=keys).update(is_walkover=False)


def set_status(*, room: Room, by: Player | None, pk: int, status: Place.Status) -> None:
    with organising(room, by) as room:
        change_status(room, place_in(room, pk), status)


def change_status(room: Room, place: Place, status: Place.Status) -> None:
    if status == Place.Status.SITTING_OUT and not room.is_tournament:
        raise Refusal(_("Only a tournament has rounds to sit out."), 409, "no_rounds")
    if status != Place.Status.IN:
        keep_finished(room)
    was_removed = place.is_removed
    if status == Place.Status.REMOVED:
        place.name_key, place.own_code = None, ""
    elif was_removed:
        _check_space(room)
        check_name_free(room, place.name)
        place.name_key = name_key(place.name)
        if not room.classroom_id:
            place.own_code = place.own_code or new_own_code()
    place.status, place.is_absent = status, False
    place.save()
    if not place.is_present:
        forfeit(place)
    if place.is_removed != was_removed:
        rename_seats(place)
    news.tell_standings(room)


def keep_finished(room: Room) -> None:
    """Before someone goes, since those who stay might then make up another round."""
    if not room.is_tournament or room.has_ended:
        return
    tournament = tournament_of(room)
    if tournament.is_over and tournament.has_round_left:
        room.ended_at = timezone.now()
        room.save(update_fields=["ended_at"])


def seats_of(place: Place) -> list[tuple[str, Seat]]:
    """Each of its matches' codes, with its seat there."""
    rows = pairings_of(place).exclude(match=None).order_by("match")
    return [
        (code, Seat.SOUTH if south == place.pk else Seat.NORTH)
        for code, south in rows.values_list("match__code", "south")
    ]


def forfeit(place: Place) -> None:
    """They lose the match that they have in play, if any."""
    for code, seat in seats_of(place)[-1:]:
        with suppress(Refusal):  # it is over
            act(code, None, Settle(seat.other.word))


def delete_place(place: Place) -> None:
    """Only one that has no pairing."""
    solver = place.solver
    place.delete()
    if solver:
        solver.delete()


def rename(*, room: Room, by: Player | None, pk: int, name: str) -> None:
    with organising(room, by) as room:
        check_not_in_class(room)
        place = place_in(room, pk)
        place.name = read_nickname(name)
        check_name_free(room, place.name, but=place)
        if not place.is_removed:
            place.name_key = name_key(place.name)
        place.save()
        rename_seats(place)
        news.tell_standings(room)


def rename_seats(place: Place) -> None:
    """A removed person's name leaves their tables, since it may be why they were removed."""
    for code, seat in seats_of(place):
        act(code, None, Rename(seat, "" if place.is_removed else place.name))
