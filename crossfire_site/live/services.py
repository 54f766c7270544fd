from functools import partial

from django.db import connection, transaction
from django.utils import timezone

from .hub import hub
from .models import CHANNEL, Topic

# By hand, since every move pays for it, and Django would need a second statement to notify.
_UPSERT = f"""
    INSERT INTO {Topic._meta.db_table} (name, version, changed_at) VALUES (%s, %s, %s)
    ON CONFLICT (name) DO UPDATE SET version = excluded.version, changed_at = excluded.changed_at
"""
_NOTIFY = f"RETURNING pg_notify('{CHANNEL}', version || ' ' || name)"


def publish(*, topic: str, version: int) -> None:
    """Tell a topic's streams, in every process, once the current transaction commits."""
    statement = _UPSERT + _NOTIFY if connection.vendor == "postgresql" else _UPSERT
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(statement, [topic, version, now])
    transaction.on_commit(partial(hub.announce, topic, version))


@transaction.atomic
def bump(*, topic: str) -> None:
    """Publish a topic's next version. Its row stays locked until the transaction ends."""
    row, _ = Topic.objects.select_for_update().get_or_create(name=topic, defaults={"version": 0})
    publish(topic=topic, version=row.version + 1)
