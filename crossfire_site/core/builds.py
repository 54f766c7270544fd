"""A name for the pages and files that this process serves."""

from functools import cache
from hashlib import sha256

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage

from crossfire_site import __version__

BUILD_HEADER = "Crossfire-Build"
"""On every answer. By it a browser sees upgrades, and tells the site from a hotel's sign-in."""


@cache
def build() -> str:
    found = sha256(f"{__version__} {getattr(staticfiles_storage, 'manifest_hash', '')}".encode())
    for pattern in ("templates/**/*.html", "locale/**/*.mo"):
        for path in sorted(settings.FILES_DIR.glob(pattern)):
            found.update(path.read_bytes())
    return found.hexdigest()[:12]
