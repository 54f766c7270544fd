"""Telling a room's pages that it has changed.

Everyone hears of a start or an end at once. The rest is gathered up by the streams: people's pages
hear of the standings, and only the organiser's pages hear of each move.
"""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from crossfire_site.live.services import bump

from ..models import Room

URGENT, STANDINGS, MOVES = "urgent", "standings", "moves"

ACTIVITY_STEP = timedelta(hours=1)


def tell_now(room: Room) -> None:
    _tell(room, URGENT)


def tell_standings(room: Room) -> None:
    _tell(room, STANDINGS, MOVES)


def tell_organiser(room: Room) -> None:
    _tell(room, MOVES)


def note_activity(room: Room) -> None:
    """It puts off the room's deletion. To do it each time would make every visit a write."""
    if timezone.now() - room.active_at > ACTIVITY_STEP:
        room.active_at = timezone.now()
        Room.objects.filter(pk=room.pk).update(active_at=room.active_at)


def _tell(room: Room, *names: str) -> None:
    with transaction.atomic(savepoint=False):
        note_activity(room)
        for name in names:
            bump(topic=room.topic(name))
