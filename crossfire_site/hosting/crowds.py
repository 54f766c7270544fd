"""Where a crowd acts at once, its requests take turns, in the order in which they came.

With hundreds under way together, the one that holds the database gets so little of the processor
that the others' waits for it run out. A few at a time, all are served, and sooner.
"""

import asyncio
import re
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from django.conf import settings

AT_ONCE = 4
TURN_SECONDS = 1
"""One that takes longer is waiting for something else, and lets the next begin."""

Result = TypeVar("Result")


class Crowds:
    def __init__(self) -> None:
        self._lines: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def in_turn(self, request: str, start: Callable[[], asyncio.Future[Result]]) -> Result:
        """`request` is a method and a path. One that is in no crowd starts at once."""
        found = (re.match(pattern, request) for pattern in settings.CROWDS)
        if not (crowd := next(filter(None, found), None)):
            return await start()
        async with self._lines.setdefault(crowd[1], asyncio.Semaphore(AT_ONCE)):
            job = start()
            await asyncio.wait([job], timeout=TURN_SECONDS)
        return await job
