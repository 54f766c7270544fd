from functools import partial

from django.db import transaction

from .hub import hub
from .models import Topic


def publish(*, topic: str, version: int) -> None:
    """Tell a topic's streams, in every process, once the current transaction commits."""
    Topic.objects.bulk_create(
        [Topic(name=topic, version=version)],
        update_conflicts=True,
        unique_fields=["name"],
        update_fields=["version"],
    )
    transaction.on_commit(partial(hub.announce, topic, version))
