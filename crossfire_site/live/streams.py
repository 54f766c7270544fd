"""Server-sent events.

Django keeps a thread and a database connection for as long as a streaming response lasts. So a
view only authorises, and returns `event_stream(...)`; `Streams` keeps that response open once
Django has finished with the request.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import Context
from random import uniform
from typing import Any

from django.db import connection
from django.dispatch import Signal
from django.http import HttpResponse

from .hub import Watcher, hub

REPORT_SECONDS = 20

is_listening = Signal()
"""Sent with `listener`, on a thread, when their stream opens and every so often after."""


Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

HANDOVER = b"crossfire-stream"
GATHERED = b"crossfire-gathered"
DROPPED = HANDOVER, GATHERED, b"content-length", b"content-encoding"
HEARTBEAT_SECONDS = 20
MAX_BEHIND = 1000
"""A stream that has missed more changes than this gets only the last ones."""

MIN_GATHER_SECONDS = 1
WAKES_A_SECOND = 10
"""About how many of a gathered topic's pages are told each second, however many there are."""


@contextmanager
def reporting(listener: str) -> Iterator[None]:
    task = asyncio.create_task(_keep_reporting(listener), context=Context()) if listener else None
    try:
        yield
    finally:
        if task:
            task.cancel()


async def _keep_reporting(listener: str) -> None:
    while True:
        await asyncio.to_thread(_report, listener)
        await asyncio.sleep(REPORT_SECONDS)


def _report(listener: str) -> None:
    try:
        is_listening.send_robust(None, listener=listener)
    finally:
        connection.close()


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


def gathering_stream(*, urgent: tuple[str, int], gathered: tuple[str, int]) -> HttpResponse:
    """A stream of two topics, each given with its version. An event has the sum of the two.

    A change to the first is told at once. Those to the second are told as one, after a wait.
    """
    response = event_stream(topic=urgent[0], version=urgent[1] + gathered[1])
    response[GATHERED.decode()] = f"{gathered[1]} {gathered[0]}"
    return response


def _event(version: int) -> bytes:
    return b'event: change\ndata: {"version": %d}\n\n' % version


class Streams:
    def __init__(self, application: Application) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        handover = gathered = b""

        async def relay(message: Message) -> None:
            nonlocal handover, gathered
            if message["type"] == "http.response.start":
                headers = [(name.lower(), value) for name, value in message["headers"]]
                if handover := dict(headers).get(HANDOVER, b""):
                    gathered = dict(headers).get(GATHERED, b"")
                    kept = [pair for pair in headers if pair[0] not in DROPPED]
                    message = {**message, "headers": kept}
            elif handover:
                message = {**message, "more_body": True}
            await send(message)

        await self.application(scope, receive, relay)
        if not handover:
            return
        version, listener, topic = handover.decode().split(" ", 2)
        if gathered:
            its_version, its_topic = gathered.decode().split(" ", 1)
            watching = _gathering(topic, int(version), its_topic, int(its_version))
        else:
            watching = hub.watch(topic, int(version))
        with watching as watcher, reporting(listener):
            await _stream(watcher, receive, send, is_gathering=bool(gathered))


@contextmanager
def _gathering(topic: str, total: int, slow_topic: str, slow_version: int) -> Iterator[Watcher]:
    """One watcher, whose version is the sum of two topics'."""
    both = Watcher(total)

    async def relay(source: Watcher, is_slow: bool) -> None:
        while True:
            await source.woken.wait()
            if is_slow and not hub.closed:
                # Each waits its own while, so that the pages do not all fetch together.
                seconds = hub.audience(slow_topic) / WAKES_A_SECOND
                await asyncio.sleep(MIN_GATHER_SECONDS + uniform(0, 2 * seconds))
            source.woken.clear()
            both.version = urgent.version + slow.version
            both.woken.set()

    with (
        hub.watch(topic, total - slow_version) as urgent,
        hub.watch(slow_topic, slow_version) as slow,
    ):
        tasks = [asyncio.create_task(relay(one, one is slow)) for one in (urgent, slow)]
        try:
            yield both
        finally:
            for task in tasks:
                task.cancel()


async def _stream(watcher: Watcher, receive: Receive, send: Send, is_gathering: bool) -> None:
    most_behind = 0 if is_gathering else MAX_BEHIND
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
                    _event, range(max(sent + 1, watcher.version - most_behind), watcher.version + 1)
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
