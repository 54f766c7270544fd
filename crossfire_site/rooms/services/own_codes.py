"""Each person's own code, with which they go on from another device."""

from django.db import transaction
from django.utils.translation import gettext as _

from cardgame.services.clocks.downtime import credit_downtime
from cardgame.services.match.acting import act
from cardgame.services.match.events import Reseat
from crossfire_site.accounts.models import Player
from crossfire_site.accounts.services.locks import hold_players
from crossfire_site.core.http import Refusal

from ..codes import new_own_code
from ..models import Place, Room
from ..selectors.rooms import has_record, place_of
from ..selectors.standings import is_over
from . import news
from .guards import (
    check_may_enter,
    check_not_in_class,
    check_organiser,
    lock_room,
    lock_rooms,
    place_in,
)
from .places import change_status, delete_place, seats_of


def _lock_runs(code: str) -> list[Room]:
    """A room and its reruns, in all of which the code names one person."""
    places = Place.objects.filter(own_code=code).exclude(own_code="")
    return lock_rooms(Room.objects.filter(pk__in=places.values("room")))


def replace_own_code(*, room: Room, by: Player | None, pk: int) -> None:
    """For one that has got out. A removed person's new code brings them back in."""
    check_organiser(room, by)
    check_not_in_class(room)
    place, code = place_in(room, pk), new_own_code()
    with transaction.atomic():
        runs = _lock_runs(place.own_code)
        Place.objects.filter(room__in=runs, own_code=place.own_code).update(own_code=code)
        lock_room(room).places.filter(pk=pk).update(own_code=code)
        news.tell_standings(room)


def place_with_code(room: Room, code: str) -> Place:
    place = room.places.filter(own_code=code).first()
    if place is None:
        message = _("That code no longer works. Ask the organiser for yours.")
        raise Refusal(message, 404, "unknown_code")
    return place


def put_back(*, room: Room, player: Player, code: str) -> None:
    """The place, its work and its seats go to this player. Nothing else of its holder's does."""
    credit_downtime()
    with transaction.atomic():
        hold_players(player)
        for run in _lock_runs(code):
            _take(run, place_with_code(run, code), player)
        place = place_with_code(room, code)
        if not place.is_present and not is_over(room):
            change_status(lock_room(room), place, Place.Status.IN)


def _take(room: Room, place: Place, player: Player) -> None:
    check_may_enter(room, player)
    if (own := place_of(room, player)) and own != place:
        _give_up(own)
    place.player = player
    place.save(update_fields=["player"])
    for match, seat in seats_of(place):
        act(match, None, Reseat(seat, player))
    news.tell_standings(room)


def _give_up(place: Place) -> None:
    """They joined afresh on this device, before they typed their code."""
    if not has_record(place) and not place.is_removed:
        delete_place(place)
    elif place.is_present:
        message = _("This device plays here as “%(name)s”. Leave the room first, or use another.")
        raise Refusal(message % {"name": place.name}, 409, "has_place")
    else:
        place.player = None
        place.save()
