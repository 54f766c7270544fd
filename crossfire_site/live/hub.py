"""This process's open streams, and the one task that brings them other processes' changes."""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import Context
from dataclasses import dataclass, field

from django.db import Error

from .feeds import RETRY_SECONDS, follow, versions_of

RECHECK_SECONDS = 10
"""Every version is looked up after this much quiet, in case the clock was set back."""


@dataclass(eq=False, slots=True)
class Watcher:
    version: int
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class Hub:
    """Lives on the server's event loop. `announce` and `close` may be called from any thread."""

    def __init__(self) -> None:
        self.closed = False
        self._watchers: dict[str, set[Watcher]] = {}
        self._doubted: set[str] = set()
        self._has_doubts = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    @contextmanager
    def watch(self, topic: str, version: int) -> Iterator[Watcher]:
        watcher = Watcher(version)
        self._watchers.setdefault(topic, set()).add(watcher)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run(), context=Context())
        self._doubt([topic])  # the view read its version a moment ago
        try:
            yield watcher
        finally:
            self._watchers[topic].remove(watcher)
            if not self._watchers[topic]:
                del self._watchers[topic]

    def audience(self, topic: str) -> int:
        return len(self._watchers.get(topic, ()))

    def announce(self, topic: str, version: int) -> None:
        if (task := self._task) and not task.done():
            task.get_loop().call_soon_threadsafe(self._wake, topic, version)

    def close(self) -> None:
        self.closed = True
        if (task := self._task) and not task.done():
            task.get_loop().call_soon_threadsafe(self._wake_all)

    def _wake(self, topic: str, version: int) -> None:
        for watcher in self._watchers.get(topic, ()):
            if version > watcher.version:
                watcher.version = version
                watcher.woken.set()

    def _wake_all(self) -> None:
        for watchers in self._watchers.values():
            for watcher in watchers:
                watcher.woken.set()

    def _doubt(self, topics: Iterable[str]) -> None:
        """These may have changed unheard, so their versions will be looked up."""
        self._doubted.update(topics)
        self._has_doubts.set()

    async def _run(self) -> None:
        async with asyncio.TaskGroup() as group:
            group.create_task(follow(self._wake, lambda: self._doubt(self._watchers)))
            while True:
                try:
                    await asyncio.wait_for(self._has_doubts.wait(), RECHECK_SECONDS)
                except TimeoutError:
                    self._doubt(self._watchers)
                await self._look_up()

    async def _look_up(self) -> None:
        topics, self._doubted = list(self._doubted), set()
        self._has_doubts.clear()
        try:
            for topic, version in (await versions_of(topics)).items():
                self._wake(topic, version)
        except Error:
            self._doubt(topics)
            await asyncio.sleep(RETRY_SECONDS)


hub = Hub()
