"""The site on the oldest SQLite that Django accepts, 3.31, as far as a newer one can act it."""

import re
import sqlite3

import pytest
from django.db import connection

from crossfire_site.profiles.tasks import tidy
from puzzles.models import Collection
from tests.crossfire_site.routes import ROUTES, address, make_world, tried
from tests.puzzles.support import case, lines
from tests.support import run_command

pytestmark = pytest.mark.once

MAX_VARIABLES = 999
NEWER_SQL = re.compile(
    r"\bRETURNING\b|->|\b(RIGHT|FULL)( OUTER)? JOIN\b|\bIS (NOT )?DISTINCT FROM\b|\bMATERIALIZED\b"
    r"|\b(IIF|UNIXEPOCH|CONCAT|STRING_AGG|JSONB\w*)\(|\bON CONFLICT DO UPDATE\b|\bsqlite_schema\b",
    re.IGNORECASE,
)


def refuse_newer_sql(execute, sql, *args):
    assert not NEWER_SQL.search(sql), sql
    return execute(sql, *args)


@pytest.fixture(autouse=True)
def old_sqlite(db, monkeypatch):
    if connection.vendor != "sqlite":
        yield
        return
    monkeypatch.setattr(connection.features, "can_return_columns_from_insert", False)
    usual = connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, MAX_VARIABLES)
    with connection.execute_wrapper(refuse_newer_sql):
        yield
    connection.connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, usual)


def test_a_match_every_route_and_the_tidying_work(site):
    world = make_world()
    for _name, path in ROUTES:
        visitor = world.visitors["admin" if path.startswith("/admin/") else "mover"]
        for method in ("get", "post"):
            assert tried(visitor, method, address(world, path)).status_code < 500, path
    tidy.call()


def test_an_import_finds_the_rows_that_it_has_just_added(site, tmp_path):
    shelf = [{"title": "Reefs", "position": 1}]
    (file := tmp_path / "reefs.jsonl").write_text(lines(case(number=1500, collections=shelf)))
    assert run_command("import_challenges", file)[0] == 0
    assert Collection.objects.get(title="Reefs").entries.get().challenge.number == 1500
