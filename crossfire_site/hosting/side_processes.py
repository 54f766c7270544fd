"""Processes beside the web server, for work that a request must wait for.

Python runs one thread at a time, so a thread that computes slows every other request of its
process. A background queue would not do: it polls, and a site may run without its workers.
"""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import active_children, get_context, parent_process
from threading import Lock, Thread
from typing import ClassVar, NoReturn, ParamSpec, TypeVar

import django
from django.db import close_old_connections, connection
from django.utils import translation

NICENESS = 5
DEADLINE_SECONDS = 30
TURN_SECONDS = 60
"""How long a job may take, and how long it may first wait for its turn."""

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Overdue(Exception):
    """The request gets a 503."""


class SideProcess:
    """Runs one job at a time. It starts with its first job, and ends with its parent."""

    is_enabled = False
    """`serve` sets it. In a command or a script nobody else waits, so jobs run in place."""
    all: ClassVar[list["SideProcess"]] = []

    def __init__(self) -> None:
        self._turn = Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._pid = 0
        self.all.append(self)

    def run(
        self, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """The job, its arguments and its result must pickle. It must be safe to do twice."""
        if not self.is_enabled or connection.in_atomic_block:
            return job(*args, **kwargs)
        if connection.vendor != "sqlite":
            connection.close()  # or a waiting crowd would hold the whole pool
        call = partial(_in_language, translation.get_language(), partial(job, *args, **kwargs))
        if not self._turn.acquire(timeout=TURN_SECONDS):
            raise Overdue(f"{job.__name__} got no turn in {TURN_SECONDS} seconds.")
        try:
            with suppress(BrokenExecutor):  # it had died, so a new one has a try
                return self._ask(call)
            self.stop()
            return self._ask(call)
        except TimeoutError:
            self.stop()
            raise Overdue(f"{job.__name__} was stopped after {DEADLINE_SECONDS} seconds.") from None
        finally:
            self._turn.release()

    def _ask(self, call: Callable[[], Result]) -> Result:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, get_context("spawn"), _start)
            self._pid = self._pool.submit(os.getpid).result(DEADLINE_SECONDS)
        return self._pool.submit(call).result(DEADLINE_SECONDS)

    def stop(self) -> None:
        pool, pid, self._pool, self._pid = self._pool, self._pid, None, 0
        for child in active_children():
            if child.pid == pid:
                child.kill()  # the pool can only ask, which a stuck process ignores
        if pool:
            pool.shutdown(wait=bool(pid))


def _start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    Thread(target=_leave_with_parent, daemon=True).start()
    django.setup()
    os.nice(NICENESS)


def _leave_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)


def _in_language(language: str, job: Callable[[], Result]) -> Result:
    try:
        with translation.override(language):
            return job()
    finally:
        close_old_connections()


class OutOfTime(Exception):
    pass


def _interrupt(*details: object) -> NoReturn:
    raise OutOfTime


@contextmanager
def processor_limit(seconds: float) -> Iterator[None]:
    """Raises OutOfTime at any line of the block, so that must not use the database.

    Only a main thread gets signals, as a side process's jobs do. In another there is no limit.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGPROF, _interrupt)
    try:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
