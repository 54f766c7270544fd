"""Stops a piece of pure computation that has had its share of the processor."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn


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
