"""Removing the rows that nobody will read again."""

import logging
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from cardgame.models.matches import LOBBY
from cardgame.services.uploads import remove_old_uploads
from crossfire_site.hosting.heartbeats import Part, last_beat, uptime_ago
from crossfire_site.hosting.throttles import forget_ended
from crossfire_site.live.models import Topic
from crossfire_site.rooms.models import TOPIC_PREFIX
from crossfire_site.rooms.services.removal import remove_dead_topics, remove_idle_rooms
from crossfire_site.workshop.services.removal import remove_unkept_challenges

from .removal import remove_unreachable_matches
from .services import remove_stale_guests

AFTER_A_RESTORE = timedelta(days=7)
"""No work is removed for this long, since the host may have restored it to get that work back."""

logger = logging.getLogger("crossfire_site.upkeep")


def tidy() -> bool:
    """Remove some, and log how many. Say whether more may be left."""
    _forget_bookkeeping()
    restored_at = last_beat(Part.RESTORE)
    if restored_at and restored_at > uptime_ago(AFTER_A_RESTORE):
        return False
    removed = {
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
