"""Requests that have arrived, but are not answered yet.

Whoever calls a flag must know that no step sent in time still waits for the lock, perhaps in
another process. A request that waits for the database cannot say so in the database, so it keeps
an empty file in the data folder, named for its subject, its content and its time of arrival.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.utils import timezone

from crossfire_site.core.digests import digest

MAX_WAIT = timedelta(seconds=30)
"""Longer than any request waits for the database. An older file is from one that failed."""


@contextmanager
def in_line(
    subject: str, content: str, arrived_at: datetime, *, outlasts_outage: bool = True
) -> Iterator[datetime]:
    """Hold a place for a request, and give the time at which it counts as having arrived.

    If the server fails it, the place is kept: sent again, it counts from the first time.
    """
    prefix = f"{_name(subject)}-{_name(content)}"
    first = min([arrived_at, *_times(prefix)])
    file = _folder() / f"{prefix}-{arrived_at.timestamp():.6f}"
    file.touch()
    is_kept = False
    try:
        yield first
    except (OperationalError, InterfaceError):
        is_kept = outlasts_outage
        raise
    finally:
        if not is_kept:
            file.unlink(missing_ok=True)


def waiting_since(subject: str) -> list[datetime]:
    return _times(_name(subject))


def is_anyone_waiting(subject: str, before: datetime) -> bool:
    return any(at < before for at in waiting_since(subject))


def forget_failed() -> None:
    oldest = timezone.now() - MAX_WAIT
    for file in _folder().glob("*-*-*"):
        if _time_of(file) < oldest:
            file.unlink(missing_ok=True)


def _folder() -> Path:
    folder = Path(settings.DATA_DIR, "arrivals")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _name(text: str) -> str:
    return digest(text)[:16]


def _time_of(file: Path) -> datetime:
    return datetime.fromtimestamp(float(file.name.rpartition("-")[2]), UTC)


def _times(prefix: str) -> list[datetime]:
    oldest = timezone.now() - MAX_WAIT
    times = (_time_of(file) for file in _folder().iterdir() if file.name.startswith(prefix))
    return [at for at in times if at > oldest]
