"""Deleting rooms, and what becomes of a person's rooms when they are merged or removed."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from cardgame.models import Match
from cardgame.services.locks import lock_matches
from crossfire_site.accounts.models import Player
from crossfire_site.live.models import Topic

from ..models import TOPIC_PREFIX, Place, Room
from ..selectors.rooms import has_record, idle_rooms, pairings_of, place_of
from . import news
from .guards import organising
from .places import delete_place, forfeit, rename_seats

ROOMS_AT_ONCE = 5


def delete_room(*, room: Room, by: Player | None) -> None:
    with organising(room, by) as room:
        _delete(room)


def _delete(room: Room) -> None:
    """With its nicknames, boards, attempts and matches."""
    matches = Match.objects.filter(pk__in=room.pairings.values("match"))
    lock_matches(matches)
    matches.only("pk").delete()
    Player.objects.filter(pk__in=room.places.values("solver")).delete()
    news.tell_now(room)  # its pages look again, and find it gone
    room.delete()


def delete_rooms(rooms: QuerySet[Room]) -> None:
    """It needs a transaction."""
    for room in rooms.order_by("pk").select_for_update(no_key=True):
        _delete(room)


def remove_idle_rooms() -> int:
    """Some of them. Returns how many."""
    found = list(idle_rooms().values_list("pk", flat=True)[:ROOMS_AT_ONCE])
    for pk in found:
        with transaction.atomic():
            delete_rooms(idle_rooms().filter(pk=pk))
    return len(found)


def remove_dead_topics(before: datetime) -> None:
    """Only deleted rooms'. If a version began again, open pages would ignore the next change."""
    living = {str(pk) for pk in Room.objects.values_list("pk", flat=True)}
    quiet = Topic.objects.filter(name__startswith=TOPIC_PREFIX, changed_at__lt=before)
    for topic in quiet:
        if topic.name.split(":")[1] not in living:
            topic.delete()


def lock_rooms_of(player: Player) -> list[Room]:
    """Those that they own or have a place in. It needs a transaction."""
    places = Place.objects.filter(player=player)
    theirs = Room.objects.filter(owner=player) | Room.objects.filter(pk__in=places.values("room"))
    return list(theirs.order_by("pk").select_for_update(no_key=True))


def leave_all_rooms(*, player: Player) -> None:
    """Their own rooms go. In others, only their opponents' results stay, without their name."""
    for room in lock_rooms_of(player):
        if room.owner_id == player.pk:
            _delete(room)
        elif place := place_of(room, player):
            _erase(place)
            news.tell_standings(room)


def _erase(place: Place) -> None:
    if not pairings_of(place).exists():
        delete_place(place)
        return
    forfeit(place)
    Place.objects.filter(pk=place.pk).update(
        name="",
        name_key=None,
        address="",
        status=Place.Status.REMOVED,
        return_code=None,
        return_by=None,
    )
    place.name = ""
    rename_seats(place)


def hand_over_rooms(*, giver: Player, taker: Player) -> None:
    """Their rooms and places, as on signing in. It needs a transaction."""
    for room in lock_rooms_of(giver):
        if place := place_of(room, giver):
            _hand_over_place(room, place, taker)
    Room.objects.filter(owner=giver).update(owner=taker)
    for room in Room.objects.filter(deputies=giver):
        room.deputies.remove(giver)
        room.deputies.add(taker)


def _hand_over_place(room: Room, place: Place, taker: Player) -> None:
    """Nobody holds two. The taker's own stays only if they have played in it and are still in."""
    own = place_of(room, taker)
    if own and own.is_present and has_record(own):
        _vacate(place)
    else:
        if own:
            _vacate(own)
        place.player = taker
        place.save(update_fields=["player"])
    if own:
        news.tell_standings(room)


def _vacate(place: Place) -> None:
    """Its results stay, and the organiser can put someone back in it."""
    if not has_record(place):
        delete_place(place)
        return
    place.player = None
    if place.is_present:
        place.status = Place.Status.LEFT
    place.save()
    forfeit(place)
