"""Who may do what, and the room's lock. It comes after the players' and the class's,
and before the matches'.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from cardgame.services.clocks.downtime import credit_downtime
from crossfire_site.accounts.models import Player
from crossfire_site.accounts.services.locks import hold_players, lock_players
from crossfire_site.core.http import Refusal

from ..models import Classroom, Place, Room
from ..selectors.classes import is_teacher
from ..selectors.rooms import is_organiser
from ..selectors.standings import is_over


@contextmanager
def locked(room: Room, *players: Player | None) -> Iterator[Room]:
    """The room as it is now. These players cannot be merged or removed meanwhile."""
    if room.is_tournament and room.round:
        credit_downtime()  # a match may be changed, and this lock comes before all others
    with transaction.atomic():
        hold_players(*players)
        if room.classroom_id:
            lock_class(Classroom(pk=room.classroom_id))
        yield lock_room(room)


@contextmanager
def locked_with_people(room: Room) -> Iterator[Room]:
    """As `locked`, with all who hold its places. A sign-in may change those during the wait."""
    credit_downtime()
    while True:
        with transaction.atomic():
            holders = _holders(room)
            lock_players(Player(pk=pk) for pk in holders)
            current = lock_room(room)
            if _holders(room) <= holders:
                yield current
                return


def _holders(room: Room) -> set[int]:
    return set(room.places.exclude(player=None).values_list("player", flat=True))


def lock_class(classroom: Classroom) -> Classroom:
    """It needs a transaction."""
    current = Classroom.objects.select_for_update(no_key=True).filter(pk=classroom.pk).first()
    if current is None:
        raise Refusal(_("This class has been deleted."), 404)
    return current


def lock_room(room: Room) -> Room:
    """It needs a transaction."""
    current = Room.objects.select_for_update(no_key=True).filter(pk=room.pk).first()
    if current is None:
        raise Refusal(_("This room has been deleted."), 404)
    return current


def lock_rooms(rooms: QuerySet[Room]) -> list[Room]:
    """With any that were added during the wait, as a rerun can be. It needs a transaction."""
    found = rooms.order_by("pk").select_for_update(no_key=True)
    held: list[Room] = []
    while (now_held := list(found.all())) != held:
        held = now_held
    return now_held


@contextmanager
def organising(room: Room, by: Player | None, *players: Player | None) -> Iterator[Room]:
    check_organiser(room, by)
    with locked(room, *players) as current:
        yield current


def check_organiser(room: Room, player: Player | None) -> None:
    if not is_organiser(room, player):
        raise Refusal(_("Only the room’s organiser can do that."), 403, "not_organiser")


def check_teacher(classroom: Classroom, player: Player | None) -> None:
    if not is_teacher(classroom, player):
        raise Refusal(_("Only this class’s teachers can do that."), 403, "not_teacher")


@contextmanager
def teaching(classroom: Classroom, by: Player | None, *players: Player) -> Iterator[Classroom]:
    """The class as it is now, for one of its teachers."""
    credit_downtime()  # a match may be changed
    with transaction.atomic():
        lock_players(players)
        current = lock_class(classroom)
        check_teacher(current, by)
        yield current


def check_loses_no_class(visitor: Player | None) -> None:
    """Before a device forgets its guest. To keep a way back would let a pupil take it."""
    classes = visitor.classes.all() if visitor and visitor.is_guest else []
    if any(one.teachers.count() == 1 for one in classes):
        message = _(
            "This browser is its teacher’s only way into their class, and would forget that. "
            "Create an account first, or use another device."
        )
        raise Refusal(message, 409, "last_teacher")


def check_not_pupil(player: Player | None) -> None:
    if player and player.is_pupil:
        raise Refusal(_("A pupil’s card cannot run a room or a class."), 403, "pupil")


def check_may_enter(room: Room, player: Player | None) -> None:
    """A class's rooms take nobody else, and a pupil is paired with no strangers."""
    if room.classroom_id and not is_organiser(room, player):
        message = _("This is a class’s room. If it was set for you, type the code on your card.")
        raise Refusal(message, 403, "class_only")
    if player and player.is_pupil and room.is_tournament:
        their_class = Classroom.objects.filter(key=player.class_key)
        if not their_class.filter(teachers=room.owner_id).exists():
            message = _("A pupil plays only in the tournaments of their own teachers.")
            raise Refusal(message, 403, "classmates_only")


def check_not_in_class(room: Room) -> None:
    if room.classroom_id:
        message = _("In a class’s room, that is done by a teacher on the class’s page.")
        raise Refusal(message, 409, "in_class")


def place_in(room: Room, pk: int) -> Place:
    place = room.places.filter(pk=pk).exclude(name="").first()
    if place is None:
        raise Refusal(_("That person is not in this room."), 404, "unknown_person")
    return place


def check_not_ended(room: Room) -> None:
    if room.has_ended:
        raise Refusal(why_ended(room), 409, "over")


def check_not_over(room: Room) -> None:
    """What has finished stays finished, so nobody comes in afterwards."""
    if is_over(room):
        raise Refusal(why_ended(room), 409, "over")


def why_ended(room: Room) -> str:
    if room.is_tournament:
        return _("This tournament is over.")
    return _("This race is over.") if room.is_race else _("This homework is closed.")
