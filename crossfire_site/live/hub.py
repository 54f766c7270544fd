"""This process's open streams, and the one poller that brings them other processes' changes."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import Context
from dataclasses import dataclass, field

from django.db import Error, connection

from .models import Topic

POLL_SECONDS = 0.25
TOPICS_A_QUERY = 500

logger = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class Watcher:
    version: int
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class Hub:
    """Lives on the server's event loop. `announce` and `close` may be called from any thread."""

    def __init__(self) -> None:
        self.closed = False
        self._watchers: dict[str, set[Watcher]] = {}
        self._poller: asyncio.Task[None] | None = None

    @contextmanager
    def watch(self, topic: str, version: int) -> Iterator[Watcher]:
        watcher = Watcher(version)
        self._watchers.setdefault(topic, set()).add(watcher)
        if self._poller is None or self._poller.done():
            self._poller = asyncio.create_task(self._poll(), context=Context())
        try:
            yield watcher
        finally:
            self._watchers[topic].remove(watcher)
            if not self._watchers[topic]:
                del self._watchers[topic]

    def announce(self, topic: str, version: int) -> None:
        if (poller := self._poller) and not poller.done():
            poller.get_loop().call_soon_threadsafe(self._wake, topic, version)

    def close(self) -> None:
        self.closed = True
        if (poller := self._poller) and not poller.done():
            poller.get_loop().call_soon_threadsafe(self._wake_all)

    def _wake(self, topic: str, version: int) -> None:
        for watcher in self._watchers.get(topic, ()):
            if version > watcher.version:
                watcher.version = version
                watcher.woken.set()

    def _wake_all(self) -> None:
        for watchers in self._watchers.values():
            for watcher in watchers:
                watcher.woken.set()

    async def _poll(self) -> None:
        failing = False
        while self._watchers:
            try:
                versions = await asyncio.to_thread(_versions, list(self._watchers))
                failing = False
            except Error as error:
                if not failing:
                    logger.warning("Cannot look for changes, and will keep trying: %s", error)
                versions, failing = {}, True
            for topic, version in versions.items():
                self._wake(topic, version)
            await asyncio.sleep(POLL_SECONDS)


def _versions(topics: list[str]) -> dict[str, int]:
    versions: dict[str, int] = {}
    try:
        for start in range(0, len(topics), TOPICS_A_QUERY):
            batch = Topic.objects.filter(name__in=topics[start : start + TOPICS_A_QUERY])
            versions.update(batch.values_list("name", "version"))
    finally:
        connection.close()
    return versions


hub = Hub()
