from functools import partial

from django.db import connection, transaction

from .hub import hub
from .models import CHANNEL, Topic


def publish(*, topic: str, version: int) -> None:
    """Tell a topic's streams, in every process, once the current transaction commits."""
    Topic.objects.bulk_create(
        [Topic(name=topic, version=version)],
        update_conflicts=True,
        unique_fields=["name"],
        update_fields=["version", "changed_at"],
    )
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{version} {topic}"])
    transaction.on_commit(partial(hub.announce, topic, version))


@transaction.atomic
def bump(*, topic: str) -> None:
    """Publish a topic's next version. Its row stays locked until the transaction ends."""
    row, _ = Topic.objects.select_for_update().get_or_create(name=topic, defaults={"version": 0})
    publish(topic=topic, version=row.version + 1)
