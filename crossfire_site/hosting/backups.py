"""The whole database as one file, which either kind of database can load.

It is gzipped JSON Lines: a header, then for each table its name and columns, and a line for each
row, and last a count of the rows. The header names the migrations that the tables are at.
"""

import errno
import gzip
import json
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import AutoField, JSONField, Model
from django.utils.duration import duration_iso_string

from .models import Secret
from .private_files import private_draft
from .schema import Migrations, applied, is_newer, known, newer_message

FORMAT = 1
LINES_A_LOOK = 200
"""How many lines are written between two looks at the free space."""


class BadBackup(Exception):
    pass


def _tables() -> dict[str, type[Model]]:
    """As the database has them, which may be behind the code."""
    loader = MigrationLoader(connection)
    state = loader.project_state([key for key in applied() if key in loader.graph.nodes])
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models}


def _plain(value: object) -> str:
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    return value.isoformat() if isinstance(value, date) else str(value)


@contextmanager
def _one_moment() -> Iterator[None]:
    """Reads that all see the same state, and hold up no writer."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


def _last_id(model: type[Model]) -> int:
    """The highest ever given. None may be given again: an old session could still name it."""
    if not isinstance(model._meta.pk, AutoField):
        return 0
    sql = "SELECT seq FROM sqlite_sequence WHERE name = %s"
    if connection.vendor == "postgresql":
        sql = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))"
    with connection.cursor() as cursor:
        cursor.execute(sql, [model._meta.db_table])
        return int((cursor.fetchone() or [0])[0] or 0)


def _raise_last_id(model: type[Model], least: int) -> None:
    """Never lower, since PostgreSQL does not roll that back."""
    if least > _last_id(model):
        table = model._meta.db_table
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, least]
                )
            else:
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, least])


def is_used() -> bool:
    """Whether anyone has signed up or played. The tables may be an earlier version's."""
    people = (apps.get_model("accounts", name).objects for name in ("User", "Player"))
    return bool(applied()) and any(rows.exists() for rows in people)


def foreign_tables() -> list[str]:
    """Those in the database that no migration made, and that a backup therefore lacks."""
    ours = {*_tables(), MigrationRecorder.Migration._meta.db_table}
    return sorted(set(connection.introspection.table_names()) - ours)


def save(path: Path, spare_bytes: int = 0) -> int:
    """Returns how many rows it wrote. It gives up before the disk has less than that to spare."""
    rows = 0
    with (
        private_draft(path) as draft,
        _one_moment(),
        gzip.open(draft, "wt", compresslevel=4) as out,
    ):
        for number, line in enumerate(_contents()):
            if not number % LINES_A_LOOK and shutil.disk_usage(draft).free < spare_bytes:
                raise OSError(errno.ENOSPC, "The disk is nearly full")
            print(json.dumps(line, default=_plain), file=out)
            rows += isinstance(line, tuple)
        print(json.dumps({"rows": rows}), file=out)
    return rows


def _contents() -> Iterator[dict[str, Any] | tuple[Any, ...]]:
    if is_newer():  # since this process began, and with tables that it does not know
        raise BadBackup(newer_message())
    yield {"crossfire_backup": FORMAT, "migrations": applied()}
    for table, model in _tables().items():
        names = [field.attname for field in model._meta.concrete_fields]
        yield {"table": table, "columns": names, "last_id": _last_id(model)}
        if not (table == Secret._meta.db_table and settings.HAS_GIVEN_KEY):
            yield from model._base_manager.order_by("pk").values_list(*names).iterator(500)


def _lines(path: Path) -> Iterator[Any]:
    try:
        with gzip.open(path, "rt") as file:
            yield from map(json.loads, file)
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise BadBackup(f"{path} cannot be read as a whole backup: {error}") from None


def migrations_of(path: Path) -> Migrations:
    header = next(_lines(path), None)
    if not isinstance(header, dict) or "crossfire_backup" not in header:
        raise BadBackup(f"{path} is not a backup of Crossfire.")
    found = sorted((app, name) for app, name in header["migrations"])
    if header["crossfire_backup"] != FORMAT or not known().issuperset(found):
        raise BadBackup(f"{path} was made by a later Crossfire. Upgrade this one first.")
    return found


def lock_tables() -> None:
    """Until this transaction ends, nobody else writes. On SQLite that is so already."""
    if connection.vendor == "postgresql":
        names = ", ".join(map(connection.ops.quote_name, _tables()))
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {names} IN EXCLUSIVE MODE")


@transaction.atomic
def load(path: Path) -> int:
    """Replace every row. The database must be at the file's migrations."""
    tables, rows, heading = _tables(), 0, dict[str, Any]()
    names = [connection.ops.quote_name(table) for table in tables]
    with connection.cursor() as cursor:
        for name in names:  # not TRUNCATE, after which a backup under way would see nothing
            cursor.execute(f"DELETE FROM {name}")
    try:
        for kind, lines in groupby(islice(_lines(path), 1, None), type):
            if kind is not dict:
                rows += _insert(tables[heading["table"]], heading["columns"], lines)
                continue
            for heading in lines:
                if "table" in heading:
                    _raise_last_id(tables[heading["table"]], heading["last_id"])
    except (LookupError, TypeError, ValueError, ValidationError) as error:
        raise BadBackup(f"{path} has a damaged line: {error!r:.100}") from None
    if heading != {"rows": rows}:
        raise BadBackup(f"{path} is not whole: rows are missing.")
    connection.check_constraints()
    return rows


def _insert(model: type[Model], names: list[str], rows: Iterable[list[Any]]) -> int:
    """By plain SQL, since saving a model would give it a new `updated_at`."""
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields, quote = [by_name[name] for name in names], connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"
    stored = (
        [
            field.get_db_prep_save(
                value if isinstance(field, JSONField) else field.to_python(value), connection
            )
            for field, value in zip(fields, row, strict=True)
        ]
        for row in rows
    )
    count = 0
    with connection.cursor() as cursor:
        while batch := list(islice(stored, 500)):
            cursor.executemany(sql, batch)
            count += len(batch)
    return count
