"""How a process learns of the others' changes: by LISTEN on PostgreSQL, or by polling SQLite."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import psycopg
from django.db import Error, connection, connections
from django.utils import timezone

from .models import CHANNEL, Topic

POLL_SECONDS = 0.04
RETRY_SECONDS = 0.5
PING_SECONDS = 15
TOPICS_A_QUERY = 500

Wake = Callable[[str, int], None]

logger = logging.getLogger(__name__)
_reader = ThreadPoolExecutor(1, "topics")


async def versions_of(topics: list[str]) -> dict[str, int]:
    return await asyncio.get_running_loop().run_in_executor(_reader, _versions_of, topics)


def _versions_of(topics: list[str]) -> dict[str, int]:
    versions: dict[str, int] = {}
    try:
        for start in range(0, len(topics), TOPICS_A_QUERY):
            batch = Topic.objects.filter(name__in=topics[start : start + TOPICS_A_QUERY])
            versions.update(batch.values_list("name", "version"))
    finally:
        if connection.vendor == "postgresql":
            connection.close()  # back to the pool
    return versions


async def follow(wake: Wake, on_start: Callable[[], None]) -> None:
    """For ever. After each call of `on_start`, no later change is missed."""
    feed = _listen if connection.vendor == "postgresql" else _poll
    is_failing = False

    def started() -> None:
        nonlocal is_failing
        is_failing = False
        on_start()

    while True:
        try:
            await feed(wake, started)
        except (Error, psycopg.Error, TimeoutError) as error:
            if not is_failing:
                cause = str(error) or "the database does not answer"
                logger.warning("Cannot hear of changes, and will keep trying: %s", cause)
            is_failing = True
            await asyncio.sleep(RETRY_SECONDS)


async def _listen(wake: Wake, started: Callable[[], None]) -> None:
    parameters = connections["default"].get_connection_params()
    parameters.pop("cursor_factory", None)
    async with await psycopg.AsyncConnection.connect(**parameters, autocommit=True) as listener:
        await listener.execute(f"LISTEN {CHANNEL}")
        started()
        while True:
            async for notice in listener.notifies(timeout=PING_SECONDS):
                version, _, topic = notice.payload.partition(" ")
                wake(topic, int(version))
            async with asyncio.timeout(PING_SECONDS):  # a cut cable says nothing
                await listener.execute("SELECT 1")


async def _poll(wake: Wake, started: Callable[[], None]) -> None:
    """SQLite has one writer at a time, so changes arrive in the order of their times."""
    since, loop = timezone.now(), asyncio.get_running_loop()
    await loop.run_in_executor(_reader, _changed, since)
    started()
    while True:
        await asyncio.sleep(POLL_SECONDS)
        for topic, version, at in await loop.run_in_executor(_reader, _changed, since):
            since = max(since, min(at, timezone.now()))
            wake(topic, version)


def _changed(since: datetime) -> list[tuple[str, int, datetime]]:
    return list(
        Topic.objects.filter(changed_at__gte=since).values_list("name", "version", "changed_at")
    )
