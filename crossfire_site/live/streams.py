"""Server-sent events.

Django keeps a thread and a database connection for as long as a streaming response lasts. So a
view only authorises, and returns `event_stream(...)`; `Streams` keeps that response open once
Django has finished with the request.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from django.http import HttpResponse

from .hub import Watcher, hub
from .listeners import reporting

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

HANDOVER = b"crossfire-stream"
DROPPED = HANDOVER, b"content-length", b"content-encoding"
HEARTBEAT_SECONDS = 20
MOST_BEHIND = 1000
"""A stream that has missed more changes than this gets only the last ones."""


def event_stream(*, topic: str, version: int, listener: str = "") -> HttpResponse:
    """A stream that opens with this version, then has one event for each later one.

    A `listener` is one word, which `listeners.is_listening` is sent with while the stream lasts.
    """
    return HttpResponse(
        b"retry: 1000\n" + _event(version),
        content_type="text/event-stream",
        headers={
            HANDOVER.decode(): f"{version} {listener} {topic}",
            "Content-Encoding": "identity",  # keeps GZipMiddleware away
            "Cache-Control": "no-store",
            "X-Accel-Buffering": "no",
        },
    )


def _event(version: int) -> bytes:
    return b'event: change\ndata: {"version": %d}\n\n' % version


class Streams:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        handover = b""

        async def relay(message: Message) -> None:
            nonlocal handover
            if message["type"] == "http.response.start":
                headers = [(name.lower(), value) for name, value in message["headers"]]
                if handover := dict(headers).get(HANDOVER, b""):
                    kept = [pair for pair in headers if pair[0] not in DROPPED]
                    message = {**message, "headers": kept}
            elif handover:
                message = {**message, "more_body": True}
            await send(message)

        await self.application(scope, receive, relay)
        if handover:
            version, listener, topic = handover.decode().split(" ", 2)
            with hub.watch(topic, int(version)) as watcher, reporting(listener):
                await _stream(watcher, receive, send)


async def _stream(watcher: Watcher, receive: Receive, send: Send) -> None:
    gone = asyncio.create_task(_disconnection(receive))
    gone.add_done_callback(lambda _: watcher.woken.set())
    sent = watcher.version
    try:
        while not (gone.done() or hub.closed):
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await watcher.woken.wait()
            watcher.woken.clear()
            events = b"".join(
                map(
                    _event, range(max(sent + 1, watcher.version - MOST_BEHIND), watcher.version + 1)
                )
            )
            sent = watcher.version
            await send(
                {"type": "http.response.body", "body": events or b":\n\n", "more_body": True}
            )
        await send({"type": "http.response.body"})
    finally:
        gone.cancel()


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
