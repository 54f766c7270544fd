"""Keeps the background worker running beside the web server."""

import logging
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from django.conf import settings

RESTART_SECONDS = 2

logger = logging.getLogger(__name__)


@contextmanager
def running_worker() -> Iterator[None]:
    stopping = Event()
    thread = Thread(target=_supervise, args=[stopping], daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _supervise(stopping: Event) -> None:
    command = [sys.executable, "-m", "crossfire_site.cli", "work", "--supervised"]
    while not stopping.is_set():
        # A session of its own keeps Ctrl+C from it: it leaves when its standard input closes.
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, cwd=settings.BASE_DIR, start_new_session=True
        ) as worker:
            while worker.poll() is None and not stopping.wait(0.5):
                pass
            worker.kill()
        if not stopping.is_set():
            logger.warning("The worker ended with status %s, and will restart.", worker.returncode)
            stopping.wait(RESTART_SECONDS)
