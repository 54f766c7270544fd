"""Processes beside the web server, for work that a request must wait for.

Python runs one thread at a time, so a thread that computes slows every other request of its
process. A background queue would not do: it polls, and a site may run without its workers.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Lock
from traceback import format_exc
from typing import Any, ParamSpec, TypeVar

import django
from django.conf import settings
from django.db import close_old_connections, connection
from django.utils import translation

NICENESS = 5

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class SideProcess:
    """Runs one job at a time. It starts with its first job, and ends with its parent."""

    is_enabled = False
    """`serve` sets it. In a command or a script nobody else waits, so jobs run in place."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._child: subprocess.Popen[bytes] | None = None

    def run(
        self, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """The job, its arguments and its result must pickle. It must be safe to do twice."""
        if not self.is_enabled or connection.in_atomic_block:
            return job(*args, **kwargs)
        if connection.vendor != "sqlite":
            connection.close()  # or a waiting crowd would hold the whole pool
        request = pickle.dumps((translation.get_language(), partial(job, *args, **kwargs)))
        result: Result
        with self._lock:
            try:
                result, error = self._ask(request)
            except (OSError, EOFError, pickle.UnpicklingError):  # it has died
                self.stop()
                result, error = self._ask(request)
        if error:
            raise error
        return result

    def _ask(self, request: bytes) -> Any:
        if self._child is None:
            self._child = subprocess.Popen(
                [sys.executable, "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=settings.BASE_DIR,
                start_new_session=True,  # keeps Ctrl+C from it
            )
        assert self._child.stdin
        assert self._child.stdout
        self._child.stdin.write(request)
        self._child.stdin.flush()
        return pickle.load(self._child.stdout)

    def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            child.communicate()


def _answer(language: str, job: Callable[[], Any]) -> tuple[Any, Exception | None]:
    try:
        with translation.override(language):
            return job(), None
    except Exception as error:
        error.add_note(format_exc())  # pickling drops the traceback
        return None, error
    finally:
        close_old_connections()


def _serve() -> None:
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    django.setup()
    os.nice(NICENESS)
    with suppress(EOFError, BrokenPipeError):  # the parent has gone
        while True:
            answer = _answer(*pickle.load(sys.stdin.buffer))
            answers.write(pickle.dumps(answer))
            answers.flush()
    os._exit(0)


if __name__ == "__main__":
    _serve()
