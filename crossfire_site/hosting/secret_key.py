"""The site's secret key, made on first use, and the name of its session cookie."""

import os
import secrets
import tempfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

KEY_FILE = "secret-key"
SESSION_COOKIE_PREFIX = "crossfire_session_"


def session_cookie_name(key: str, database: object) -> str:
    """The database tells a site from a copy of it, which has the same key."""
    return SESSION_COOKIE_PREFIX + sha256(f"{key} {database}".encode()).hexdigest()[:10]


def secret_key(folder: Path) -> str:
    path = folder / KEY_FILE
    try:
        if not path.exists():
            _create(path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep the site's data in {folder}: {error.strerror}. "
            "Set CROSSFIRE_DATA to a folder that you can write to."
        ) from error


def _create(path: Path) -> None:
    """Processes that start together all end up with the first one's whole key."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        print(secrets.token_urlsafe(50), file=draft, flush=True)
        with suppress(FileExistsError):
            os.link(draft.name, path)
