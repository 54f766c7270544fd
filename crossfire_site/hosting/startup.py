"""Getting the database ready. Any number of processes may do it at once."""

import fcntl
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from .models import Secret
from .private_files import private_draft
from .secret_key import KEY_FILE, session_cookie_name
from .upgrades import Migrate

_LOCK = 0x63726F7373

logger = logging.getLogger(__name__)


@contextmanager
def startup_lock() -> Iterator[None]:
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


def migrate(*, no_copy: bool) -> None:
    """Call it under the start-up lock, as `set_up`."""
    call_command(Migrate(), verbosity=0, interactive=False, no_copy=no_copy)


def set_up(*, no_copy: bool) -> None:
    migrate(no_copy=no_copy)
    call_command("load_builtins")


def share_secret_key() -> None:
    """The first key is kept in the database, so that other hosts and restored copies have it."""
    if not settings.HAS_GIVEN_KEY:
        row, _created = Secret.objects.get_or_create(pk=1, defaults={"key": settings.SECRET_KEY})
        if row.key != settings.SECRET_KEY:
            settings.SECRET_KEY = row.key
            database = connection.settings_dict["NAME"]
            settings.SESSION_COOKIE_NAME = session_cookie_name(row.key, database)


def settle_secret_key() -> None:
    """A given key takes the stored one out of the database. The data folder always keeps that."""
    share_secret_key()
    if not (stored := Secret.objects.first()):
        return
    file = settings.DATA_DIR / KEY_FILE
    if not file.exists() or file.read_text().strip() != stored.key:
        with private_draft(file) as draft:
            draft.write_text(f"{stored.key}\n")
    if settings.HAS_GIVEN_KEY:
        stored.delete()
    if stored.key != settings.SECRET_KEY:
        logger.warning(
            "CROSSFIRE_SECRET_KEY is not the key that this site had. So everyone is signed out, "
            "and guests are cut off from their progress. To undo that, give it the key in %s",
            file,
        )
