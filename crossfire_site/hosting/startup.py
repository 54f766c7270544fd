"""Getting the database ready. Any number of processes may do it at once."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection

from crossfire_site.secret import session_cookie_name

from .models import Secret

_LOCK = 0x63726F7373


@contextmanager
def alone() -> Iterator[None]:
    """One process at a time, on this data folder and on this database."""
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    if isinstance(database := connection.settings_dict["NAME"], Path):
        database.touch(0o600)  # it holds the key and the sessions
        database.chmod(0o600)
    is_shared = connection.vendor == "postgresql"
    with (settings.DATA_DIR / "start.lock").open("w") as file, connection.cursor() as cursor:
        fcntl.flock(file, fcntl.LOCK_EX)
        if is_shared:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK])
        try:
            yield
        finally:
            if is_shared:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_LOCK])


def share_secret_key() -> None:
    """The first key is kept in the database, so that other hosts and restored copies have it."""
    if not settings.HAS_GIVEN_KEY:
        row, _created = Secret.objects.get_or_create(pk=1, defaults={"key": settings.SECRET_KEY})
        if row.key != settings.SECRET_KEY:
            settings.SECRET_KEY = row.key
            database = connection.settings_dict["NAME"]
            settings.SESSION_COOKIE_NAME = session_cookie_name(row.key, database)
