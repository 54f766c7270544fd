"""The entry point behind `manage.py` and `crossfire`."""

import gc
import os
import secrets
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError
from django.db.migrations.exceptions import MigrationSchemaMissing

from crossfire_site import __version__
from crossfire_site.hosting.schema import refuse_newer_on_connecting

FILE_COMMANDS = {
    "solve",
    "judge",
    "explain",
    "replay",
    "bot_step",
    "arena",
    "balance",
}
"""These sign and store nothing, so they run without a data folder."""


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(__version__)
        return
    gc.set_threshold(20_000)  # at the usual 700, it collects objects that are about to be freed
    os.environ["DJANGO_SETTINGS_MODULE"] = "crossfire_site.settings"
    if FILE_COMMANDS.intersection(sys.argv[1:2]):
        os.environ["CROSSFIRE_SECRET_KEY"] = secrets.token_urlsafe()
    try:
        import crossfire_site.settings  # noqa: F401  (Django would hide a fault in them)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    refuse_newer_on_connecting()
    try:
        execute_from_command_line()
    except (DatabaseError, MigrationSchemaMissing) as error:
        from crossfire_site.hosting.postgres import why_unreachable

        sys.exit(f"Cannot use the database: {why_unreachable() or error}")


if __name__ == "__main__":
    main()
