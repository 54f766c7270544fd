"""Threads for requests: as many as are needed at once, and each is used again."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import Context
from functools import partial
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import Any, TypeVar

from django.db import connections

IDLE_SECONDS = 30

Result = TypeVar("Result")
Inbox = SimpleQueue[tuple[Callable[[], Any], Future[Any]]]


class ThreadPool:
    """Unlike the standard pool, it never makes a job wait for a thread, and shrinks after a rush.

    A job that waited would have its arrival noted late, and would wait on whatever the jobs ahead
    of it wait on.
    """

    def __init__(self) -> None:
        self._idle: list[Inbox] = []
        self._lock = Lock()

    def run(self, job: Callable[[], Result]) -> asyncio.Future[Result]:
        future: Future[Result] = Future()
        future.set_running_or_notify_cancel()  # a thread cannot be called back
        waiting = asyncio.wrap_future(future)
        self._take_thread().put((job, future))
        return waiting

    def _take_thread(self) -> Inbox:
        with self._lock:
            if self._idle:
                return self._idle.pop()  # the last used, so that the others can time out
        inbox: Inbox = SimpleQueue()
        Thread(target=self._work, args=[inbox], name="request", daemon=True).start()
        return inbox

    def _work(self, inbox: Inbox) -> None:
        while True:
            try:
                self._run_job(inbox, *inbox.get(timeout=IDLE_SECONDS))
            except Empty:
                if self._retire(inbox):
                    break
        connections.close_all()

    def _run_job(self, inbox: Inbox, job: Callable[[], Any], future: Future[Any]) -> None:
        try:
            # An empty context, or one request's language would be the next one's.
            settle = partial(future.set_result, Context().run(job))
        except BaseException as error:
            settle = partial(future.set_exception, error)
        with self._lock:
            self._idle.append(inbox)  # first, so that the same client's next request finds it
        settle()

    def _retire(self, inbox: Inbox) -> bool:
        """It cannot if it has just been taken for a job."""
        with self._lock:
            if inbox not in self._idle:
                return False
            self._idle.remove(inbox)
            return True
