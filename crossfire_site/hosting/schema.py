"""Which migrations the database has, against those that this version knows."""

import sys
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.backends.signals import connection_created
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from crossfire_site import __version__

Migrations = list[tuple[str, str]]


def applied() -> Migrations:
    return sorted(MigrationRecorder(connection).applied_migrations())


@cache  # an upgrade may replace the files while this process runs
def known() -> frozenset[tuple[str, str]]:
    on_disk = MigrationLoader(None).disk_migrations
    squashed = (key for migration in on_disk.values() for key in migration.replaces)
    return frozenset([*on_disk, *squashed])


def is_up_to_date() -> bool:
    """Whether the database is there, with every migration applied."""
    database = connection.settings_dict["NAME"]
    if isinstance(database, Path) and not database.exists():
        return False
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def is_newer() -> bool:
    """Whether a later version has migrated it. Ask only of a database that has tables."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT app, name FROM django_migrations")
        return not known().issuperset(cursor.fetchall())


def newer_message() -> str:
    return (
        f"A newer Crossfire than this {__version__} has upgraded the database, so install that "
        f"version, or go back to the copy that it saved in {settings.UPGRADE_COPIES}."
    )


def refuse_newer() -> None:
    if not known().issuperset(applied()):
        sys.exit(newer_message())


def refuse_newer_on_connecting() -> None:
    """For any command, Django's own too, before its first query."""

    def check(**signal: Any) -> None:
        connection_created.disconnect(check)
        refuse_newer()

    connection_created.connect(check, weak=False)
