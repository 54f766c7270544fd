"""Static files under names that hold their hashes, so that browsers keep them for good."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from servestatic.storage import CompressedManifestStaticFilesStorage

from crossfire_site.core.digests import digest

UNUSED = ["ext", "htmx-4*", "README*", "LICENSE*"]
"""Of the libraries' files. One of htmx's extensions imports a file that is not there."""


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    max_post_process_passes = 12  # one for each link in the longest chain of imports

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._urls: dict[str, str] = {}

    def url(self, name: str, force: bool = False) -> str:
        """Remembered, since a table or a board names the same few files again and again."""
        if force or settings.DEBUG:
            return str(super().url(name, force))
        if name not in self._urls:
            self._urls[name] = super().url(name)
        return self._urls[name]

    def save_manifest(self) -> None:
        super().save_manifest()
        self._urls.clear()

    def stored_name(self, name: str) -> str:
        """Until the files are collected, as under a test client, they go by their plain names."""
        return str(super().stored_name(name)) if self.hashed_files else name


def collect() -> None:
    """Hash and compress the files into the data folder, unless none has changed."""
    sources = (
        Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    )
    stamp = digest(sorted((str(one), one.stat().st_size, one.stat().st_mtime) for one in sources))
    stamped = settings.DATA_DIR / "static.stamp"
    if not (
        stamped.exists() and stamped.read_text() == stamp and Path(settings.STATIC_ROOT).exists()
    ):
        # With `clear`, since an installed file can be older than the copy that it replaces.
        call_command(
            "collectstatic",
            interactive=False,
            verbosity=0,
            clear=stamped.exists(),
            ignore_patterns=UNUSED,
        )
        stamped.write_text(stamp)
