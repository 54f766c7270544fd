"""Lets a crowd of heavy requests in one by one.

Their work is done in a side process, but each still costs the web process about as much as a
page. Thirty of those at the same moment would stall whoever came next.
"""

import asyncio
import re
from collections import defaultdict
from typing import Any

from crossfire_site.live.streams import Application, Receive, Send

LANES = re.compile(
    r"GET /(?:puzzles|box/sets/[^/]+)/(?P<booklet>booklet\.pdf)"
    r"|GET /(?:puzzles|box)/.+/(?P<preview>preview\.png)"
    r"|GET /cards/(?P<deck>deck\.pdf)"
    r"|POST /puzzles/(?P<fresh>fresh/)"
)

TURN_SECONDS = 0.1
"""The next comes in after this long at most, so that a slow client holds up nobody."""


class PacingMiddleware:
    def __init__(self, application: Application) -> None:
        self.application = application
        self.locks: dict[str | None, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        lane = LANES.fullmatch(f"{scope.get('method')} {scope.get('path')}")
        if not lane:
            await self.application(scope, receive, send)
            return
        async with self.locks[lane.lastgroup]:
            answering = asyncio.ensure_future(self.application(scope, receive, send))
            await asyncio.wait([answering], timeout=TURN_SECONDS)
        await answering
