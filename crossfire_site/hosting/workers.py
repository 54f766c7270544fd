"""Keeps the background workers running beside the web server."""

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
def running_workers() -> Iterator[None]:
    stopping = Event()
    threads = [Thread(target=_supervise, args=[queue, stopping]) for queue in settings.QUEUES]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join()


def _supervise(queue: str, stopping: Event) -> None:
    command = [sys.executable, "-m", "crossfire_site.cli", "work", queue, "--supervised"]
    while not stopping.is_set():
        # A session of its own keeps Ctrl+C from it: it leaves when its standard input closes.
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, cwd=settings.BASE_DIR, start_new_session=True
        ) as worker:
            while worker.poll() is None and not stopping.wait(0.5):
                pass
            worker.kill()
        if not stopping.is_set():
            logger.warning("The %s worker ended with %s, and restarts.", queue, worker.returncode)
            stopping.wait(RESTART_SECONDS)
