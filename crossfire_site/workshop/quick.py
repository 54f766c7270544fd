"""Solving that a page waits for. It is done outside the web process, and only for a moment."""

from collections.abc import Callable
from typing import Any, TypeVar

from crossfire_site.hosting.side_processes import SideProcess, processor_limit

from . import limits

Result = TypeVar("Result")

_solving = SideProcess()


def quickly(job: Callable[..., Result], *arguments: Any) -> Result:
    """Raises OutOfTime. The job must not use the database."""
    return _solving.run(_limited, job, *arguments)


def _limited(job: Callable[..., Result], *arguments: Any) -> Result:
    with processor_limit(limits.QUICK_SECONDS):
        return job(*arguments)
