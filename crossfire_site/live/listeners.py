"""Tells the games who still holds a stream open."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import Context

from django.db import connection
from django.dispatch import Signal

REPORT_SECONDS = 20

is_listening = Signal()
"""Sent with `listener`, on a thread, when their stream opens and every so often after."""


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
