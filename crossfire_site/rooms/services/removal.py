"""Deleting rooms, and what becomes of a person's rooms when they are merged or removed."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from cardgame.models import Match
from cardgame.services.locks import lock_matches
from crossfire_site.accounts.models import Player
from crossfire_site.live.models import Topic
from crossfire_site.live.services import publish

from ..models import TOPIC_PREFIX, Classroom, Place, Room
from ..selectors.rooms import has_record, idle_rooms, pairings_of, place_of
from ..selectors.standings import is_over
from . import news
from .guards import lock_rooms, organising
from .places import change_status, delete_place, forfeit, keep_finished, rename_seats

ROOMS_AT_ONCE = 5


def delete_room(*, room: Room, by: Player | None) -> None:
    with organising(room, by) as room:
        _delete(room)


def _delete(room: Room) -> None:
    """With its nicknames, boards, attempts and matches."""
    matches = Match.objects.filter(pk__in=room.pairings.values("match"))
    lock_matches(matches)
    for match in matches.filter(status=Match.Status.PLAYING).only("code", "version"):
        publish(topic=match.topic, version=match.version + 1)  # its tables find it gone
    matches.only("pk").delete()
    Player.objects.filter(pk__in=room.places.values("solver")).delete()
    news.tell_now(room)  # its pages look again, and find it gone
    room.delete()


def delete_rooms(rooms: QuerySet[Room]) -> None:
    """It needs a transaction."""
    for room in lock_rooms(rooms):
        _delete(room)


def remove_idle_rooms() -> int:
    """Some of them. Returns how many."""
    found = list(idle_rooms().values_list("pk", flat=True)[:ROOMS_AT_ONCE])
    for pk in found:
        with transaction.atomic():
            delete_rooms(idle_rooms().filter(pk=pk))
    return len(found)


def remove_dead_topics(before: datetime) -> None:
    """Only deleted rooms' and classes'. Open pages would ignore a version that began again."""
    living = {str(pk) for pk in Room.objects.values_list("pk", flat=True)}
    living |= {f"class-{pk}" for pk in Classroom.objects.values_list("pk", flat=True)}
    quiet = Topic.objects.filter(name__startswith=TOPIC_PREFIX, changed_at__lt=before)
    for topic in quiet:
        if topic.name.split(":")[1] not in living:
            topic.delete()


def lock_rooms_of(player: Player) -> list[Room]:
    """Those that they own or have a place in. It needs a transaction."""
    places = Place.objects.filter(player=player)
    theirs = Room.objects.filter(owner=player) | Room.objects.filter(pk__in=places.values("room"))
    return lock_rooms(theirs)


def leave_all_rooms(*, player: Player) -> None:
    """Their own rooms go. In others, only their opponents' results stay, without their name."""
    for room in lock_rooms_of(player):
        if room.owner_id == player.pk:
            _delete(room)
        elif place := place_of(room, player):
            keep_finished(room)
            _erase(place)
            news.tell_standings(room)


def _erase(place: Place) -> None:
    if not pairings_of(place).exists():
        delete_place(place)
        return
    forfeit(place)
    place.name = place.address = place.own_code = ""
    place.name_key, place.status, place.is_absent = None, Place.Status.REMOVED, False
    place.save()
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
    """Nobody holds two. The taker's own stays if they have played in it, and were not removed."""
    own = place_of(room, taker)
    if own:
        keep_finished(room)
    if own and not own.is_removed and has_record(own):
        if place.is_present and not own.is_present and not is_over(room):
            change_status(room, own, Place.Status.IN)
        _vacate(place)
    else:
        if own:
            _vacate(own)
        place.player = taker
        place.save(update_fields=["player"])
    if own:
        news.tell_standings(room)


def _vacate(place: Place) -> None:
    """Its results stay, and its own code still leads to it."""
    if not has_record(place) and not place.is_removed:
        delete_place(place)
        return
    place.player = None
    if place.is_present:
        place.status, place.is_absent = Place.Status.LEFT, False
    place.save()
    forfeit(place)
