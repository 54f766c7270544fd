"""Work on a long history, done so that nobody else waits for all of it."""

from collections.abc import Callable
from time import monotonic, sleep
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.services.locks import lock_players


def all_but_a_batch(
    players: list[Player], rows: QuerySet[Any], work: Callable[[QuerySet[Any]], object], size: int
) -> None:
    """The work must take its rows out of `rows`. Each batch has a transaction of its own.

    The last is left for the caller's, so a history of the usual length changes all at once.
    """
    while len(keys := list(rows.order_by("pk").values_list("pk", flat=True)[: size + 1])) > size:
        with transaction.atomic():
            if not lock_players(players):
                return
            began = monotonic()
            work(rows.filter(pk__in=keys[:size]))
        if connection.vendor == "sqlite":  # its other writers get in only during a gap
            sleep(monotonic() - began)
