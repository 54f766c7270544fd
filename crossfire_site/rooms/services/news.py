"""Telling a room's pages that it has changed.

Everyone hears of a start or an end at once. The rest is gathered up by the streams: people's pages
hear of the standings, and only the organiser's pages hear of each move.
"""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from crossfire_site.live.services import bump

from ..models import Classroom, Room
from ..models.classes import class_topic

URGENT, STANDINGS, MOVES = "urgent", "standings", "moves"

ACTIVITY_STEP = timedelta(hours=1)


def tell_now(room: Room) -> None:
    _tell(room, URGENT)
    if room.classroom_id:
        tell_class(room.classroom_id)


def tell_class(pk: int) -> None:
    """Its pupils' pages and its tablets. After the commit, so that no room waits for this."""
    transaction.on_commit(lambda: bump(topic=class_topic(pk)), robust=True)


def tell_standings(room: Room) -> None:
    _tell(room, STANDINGS, MOVES)


def tell_organiser(room: Room) -> None:
    _tell(room, MOVES)


def note_activity(row: Room | Classroom) -> bool:
    """It puts off their deletion. Say whether it was due: or every visit would be a write."""
    if timezone.now() - row.active_at <= ACTIVITY_STEP:
        return False
    row.active_at = timezone.now()
    type(row).objects.filter(pk=row.pk).update(active_at=row.active_at)
    return True


def note_visit(room: Room) -> None:
    if note_activity(room) and room.classroom_id:
        Classroom.objects.filter(pk=room.classroom_id).update(active_at=room.active_at)


def _tell(room: Room, *names: str) -> None:
    with transaction.atomic(savepoint=False):
        note_activity(room)
        for name in names:
            bump(topic=room.topic(name))
