from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone
from django_tasks import task
from django_tasks_db.models import DBTaskResult

from cardgame.models import LOBBY
from cardgame.services.uploads import remove_old_uploads
from crossfire_site.common.background import enqueue_once
from crossfire_site.hosting.throttles import forget_ended
from crossfire_site.live.models import Topic
from crossfire_site.rooms.models import TOPIC_PREFIX
from crossfire_site.rooms.services.removal import remove_dead_topics, remove_idle_rooms
from crossfire_site.workshop.services.removal import remove_unkept_challenges

from .removal import remove_unreachable_matches
from .services import remove_stale_guests


@task(queue_name="chores")
def tidy() -> None:
    """Remove the rows that nobody will read again."""
    yesterday = timezone.now() - timedelta(days=1)
    SessionStore.clear_expired()
    forget_ended()
    remove_old_uploads()
    quiet = Topic.objects.filter(changed_at__lt=yesterday)
    quiet.exclude(name=LOBBY).exclude(name__startswith=TOPIC_PREFIX).delete()
    remove_dead_topics(yesterday)
    DBTaskResult.objects.filter(started_at__lt=yesterday).delete()
    removals = (
        remove_idle_rooms,
        remove_stale_guests,
        remove_unreachable_matches,
        remove_unkept_challenges,
    )
    if any(remove() for remove in removals):
        enqueue_once(tidy.module_path)
