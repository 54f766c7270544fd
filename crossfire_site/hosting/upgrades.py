"""Migrating the database: all or nothing, and only once there is a copy to go back to."""

import os
import sqlite3
import subprocess
import sys
from argparse import ArgumentParser
from contextlib import closing, nullcontext
from pathlib import Path
from shlex import quote
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.utils import timezone

from crossfire_site import __version__

from . import schema
from .models import Secret
from .private_files import private_draft, remove_drafts

COPIES_KEPT = 3
COPIES = "crossfire-????-??-??-??????.??????.*"


def add_no_copy(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--no-copy",
        action="store_true",
        help="upgrade the database without first saving a copy, if you have your own backup",
    )


class Migrate(migrate.Command):
    """Django's command. Run it under the start-up lock."""

    def add_arguments(self, parser: Any) -> None:
        super().add_arguments(parser)
        add_no_copy(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        schema.refuse_newer()  # a newer process may have held the lock
        only_asks = options["plan"] or options["check_unapplied"]
        would_change = options["migration_name"] or not schema.is_up_to_date()
        if only_asks or options["no_copy"] or not (would_change and schema.applied()):
            self._migrate(*args, **options)
            return
        copy = _save_copy()
        try:
            self._migrate(*args, **options)
        except Exception:
            copy.unlink()  # or a service that keeps restarting would fill the disk
            print("The upgrade failed, and the database is as it was.", file=sys.stderr)
            raise
        print(way_back := _way_back(copy), file=sys.stderr, flush=True)
        (settings.DATA_DIR / "going-back.txt").write_text(f"{way_back}\n")
        for old in sorted(set(copy.parent.glob(COPIES)) - {copy})[: 1 - COPIES_KEPT]:
            old.unlink()

    def _migrate(self, *args: Any, **options: Any) -> None:
        # SQLite alters a table by making it anew, and cannot drop its checks in a transaction.
        is_sqlite = connection.vendor == "sqlite"
        unchecked = connection.constraint_checks_disabled() if is_sqlite else nullcontext()
        with unchecked, transaction.atomic():
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **options: Any) -> None:
        if action.endswith("apply_success") and connection.vendor == "postgresql":
            connection.check_constraints()  # it alters no table that has checks still to make
        super().migration_progress_callback(action, *args, **options)


def _save_copy() -> Path:
    folder = settings.UPGRADE_COPIES
    is_sqlite = connection.vendor == "sqlite"
    stamp = timezone.now().strftime("%Y-%m-%d-%H%M%S.%f")
    copy = folder / f"crossfire-{stamp}.{'sqlite3' if is_sqlite else 'dump'}"
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        remove_drafts(folder, COPIES)
        with private_draft(copy) as draft:
            (_copy_sqlite if is_sqlite else _dump_postgres)(draft)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(
            f"The database needs an upgrade, but no copy of it could be saved first: {error}\n"
            "Nothing was changed. If you have a backup of your own, add --no-copy to go on."
        ) from None
    return copy


def _copy_sqlite(draft: Path) -> None:
    with closing(sqlite3.connect(draft)) as copy:
        connection.connection.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # so that it stays one file when it is read
        if settings.HAS_GIVEN_KEY:
            copy.executescript(f"PRAGMA secure_delete = ON; DELETE FROM {Secret._meta.db_table}")


def _dump_postgres(draft: Path) -> None:
    options = ["--format=custom", "--no-password", f"--file={draft}"]
    if settings.HAS_GIVEN_KEY:
        options.append(f"--exclude-table-data={Secret._meta.db_table}")
    (_psql, *address), env = connection.client.settings_to_cmd_args_env(
        connection.settings_dict, []
    )
    command = ["pg_dump", *options, *address]
    dump = subprocess.run(command, env=os.environ | (env or {}), capture_output=True, text=True)
    if dump.returncode:
        raise OSError(dump.stderr.strip())


def _way_back(copy: Path) -> str:
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        aside = settings.DATA_DIR / copy.stem.replace("crossfire", "upgraded")
        live, saved, folder = (quote(str(path)) for path in (name, copy, aside))
        then = "and run this, which sets the upgraded database aside"
        command = f"test -f {saved} && mkdir {folder} && mv {live}* {folder} && cp {saved} {live}"
    else:
        then = "put an empty database in this one's place, and run"
        command = f"pg_restore --no-owner --dbname {quote(name)} {quote(str(copy))}"
    return (
        f"The database is upgraded to Crossfire {__version__}. A copy from before is in {copy}\n"
        f"To go back, stop the site, install the version that you had, {then}:\n  {command}"
    )
