"""Removing the rows that nobody will read again."""

import logging
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from cardgame.models import Match, TacticProgress
from cardgame.models.matches import LOBBY
from cardgame.services.uploads import remove_old_uploads
from crossfire_site.accounts.models import Player
from crossfire_site.hosting.heartbeats import Part, last_beat, uptime_ago
from crossfire_site.hosting.throttles import forget_ended
from crossfire_site.live.models import Topic
from crossfire_site.rooms.models import TOPIC_PREFIX
from crossfire_site.rooms.selectors.rooms import is_in_a_room
from crossfire_site.rooms.services.classes.removal import remove_idle_classes
from crossfire_site.rooms.services.removal import remove_dead_topics, remove_idle_rooms
from crossfire_site.workshop.limits import IDLE_BOX
from crossfire_site.workshop.selectors import has_a_box
from crossfire_site.workshop.services.removal import remove_unkept_challenges
from puzzles.models import Progress

from .removal import remove_player, remove_unreachable_matches

IDLE_GUEST = timedelta(days=400)
EMPTY_GUEST = timedelta(days=30)
"""For one with no progress, and no match that is in play or had a result."""

GUESTS_AT_ONCE = 200


AFTER_A_RESTORE = timedelta(days=7)
"""No work is removed for this long, since the host may have restored it to get that work back."""

logger = logging.getLogger("crossfire_site.upkeep")


def remove_stale_guests() -> int:
    """Remove some that have long done nothing. Returns how many."""
    idle_since = uptime_ago(IDLE_GUEST)
    progress = Progress.objects.filter(player=OuterRef("pk"))
    tactics = TacticProgress.objects.filter(player=OuterRef("pk"))
    seats = [Match.objects.filter(**{seat: OuterRef("pk")}) for seat in ("south", "north")]
    guests = Player.objects.filter(user=None, bot=None, class_key="")  # pupils go with their class
    roomless = guests.exclude(is_in_a_room())  # an idle room goes first
    unattached = roomless.exclude(has_a_box(seen_since=uptime_ago(IDLE_BOX)))
    idle = unattached.filter(created_at__lt=idle_since)
    empty = unattached.filter(created_at__lt=uptime_ago(EMPTY_GUEST))
    empty = empty.exclude(Exists(progress)).exclude(Exists(tactics))
    for rows in (progress, tactics, *seats):
        idle = idle.exclude(Exists(rows.filter(updated_at__gte=idle_since)))
    for matches in seats:
        empty = empty.exclude(Exists(matches.exclude(status=Match.Status.OVER, result="")))
    # Only members play rated, so these have lost their account without being removed.
    orphans = guests.filter(
        Exists(seats[0].filter(is_rated=True)) | Exists(seats[1].filter(is_rated=True))
    )
    stale = idle | empty | orphans
    found = list(stale.values_list("pk", flat=True)[:GUESTS_AT_ONCE])
    for pk in found:
        with transaction.atomic():
            for guest in stale.filter(pk=pk).select_for_update(no_key=True):
                remove_player(player=guest)
    return len(found)


def tidy() -> bool:
    """Remove some, and log how many. Say whether more may be left."""
    _forget_bookkeeping()
    restored_at = last_beat(Part.RESTORE)
    if restored_at and restored_at > uptime_ago(AFTER_A_RESTORE):
        return False
    removed = {
        "idle classes": remove_idle_classes(),
        "idle rooms": remove_idle_rooms(),
        "idle guests": remove_stale_guests(),
        "old uploaded records": remove_old_uploads(),
        "matches whose players have all gone": remove_unreachable_matches(),
        "box challenges whose players have all gone": remove_unkept_challenges(),
        "expired sessions": _remove_expired_sessions(),
    }
    if counts := [f"{what}: {count}" for what, count in removed.items() if count]:
        logger.info("Tidying removed %s.", ", ".join(counts))
    return bool(counts)


def _remove_expired_sessions() -> int:
    """These alone go by the calendar, as the cookies that name them do."""
    return Session.objects.filter(expire_date__lt=timezone.now()).delete()[0]


def _forget_bookkeeping() -> None:
    yesterday = timezone.now() - timedelta(days=1)
    forget_ended()
    quiet = Topic.objects.filter(changed_at__lt=yesterday)
    quiet.exclude(name=LOBBY).exclude(name__startswith=TOPIC_PREFIX).delete()
    remove_dead_topics(yesterday)
    DBTaskResult.objects.filter(started_at__lt=yesterday).delete()
