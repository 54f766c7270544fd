"""Progress that was stored before there were attempts."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from tests.support import DATA, manage

STORED = DATA / "stored"
DAY = "2026-01-05 10:00:00"
PASTS = [  # outcome, hints, saw_solution, best_time in microseconds, solved_at
    (0, 0, False, None, None),
    (0, 2, False, None, None),
    (0, 0, True, None, None),
    (1, 1, True, None, DAY),
    (2, 3, False, 9_000_000, DAY),
    (3, 0, False, 8_000_000, DAY),
    (3, 0, True, 7_000_000, DAY),
]
REPORT = """
import json
from django.core.management import call_command
from puzzles.engine.sheet import read_sheet, write_sheet
from puzzles.selectors.history import Past, past_of
def rewritten(stored):
    return write_sheet(read_sheet(stored))
call_command("migrate", verbosity=0)
rows = Progress.objects.order_by("pk")
print(json.dumps({
    "stored": [[getattr(row, name) for name in Past._fields] for row in rows],
    "summed": [past_of(row.attempts) for row in rows],
    "attempts": [[(one.outcome, one.saw_solution) for one in row.attempts] for row in rows],
    "undone": [list(map(rewritten, row.history)) == row.history for row in rows],
    "kinds": list(Challenge.objects.order_by("pk").values_list("kind", flat=True)),
}, default=str))
"""

pytestmark = pytest.mark.once


def migrated(folder):
    env = {"CROSSFIRE_DATA": str(folder), "DATABASE_URL": ""}
    done = manage("shell", "-v0", "-c", REPORT, env=env)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def copy_row(database, table, **changes):
    names = [column[1] for column in database.execute(f"PRAGMA table_info({table})")][1:]
    values = ", ".join(f":{name}" if name in changes else name for name in names)
    sql = f"INSERT INTO {table} ({', '.join(names)}) SELECT {values} FROM {table} WHERE id = 1"
    database.execute(sql, changes)


def test_every_stored_past_becomes_attempts_and_every_challenge_gets_its_kind(tmp_path):
    file = tmp_path / "crossfire.sqlite3"
    file.write_bytes(gzip.decompress((STORED / "site.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(file)) as database, database:
        for key, past in enumerate(PASTS):
            names = "outcome", "hints", "saw_solution", "best_time", "solved_at"
            changes = dict(zip(names, past, strict=True))
            copy_row(database, "puzzles_progress", fingerprint=key, **changes)
        for address in (
            {"number": 901},
            {"day": "2026-01-05"},
            {"code": "a"},
            {"code": "b", "edition_of_id": 1},
        ):
            copy_row(database, "puzzles_challenge", **{"number": None} | address)
    found = migrated(tmp_path)
    assert found["summed"] == found["stored"]
    times = [(past[3], past[-1]) for past in found["stored"][-4:]]
    assert times == [(None, False), ("0:00:09", True), ("0:00:08", True), ("0:00:07", True)]
    assert found["undone"] == [True] * len(found["stored"])
    assert [tuple(past[:3]) for past in found["summed"][1:]] == [past[:3] for past in PASTS]
    assert (found["attempts"][1], found["attempts"][-1]) == ([], [[3, False], [0, True]])
    assert found["kinds"] == [
        "built_in",
        "authored",
        "authored",
        "lesson",
        "daily",
        "fresh",
        "edition",
    ]


def test_a_stored_backup_comes_back_with_attempts(tmp_path):
    env = {"CROSSFIRE_DATA": str(tmp_path), "DATABASE_URL": ""}
    assert manage("restore", STORED / "backup.jsonl.gz", env=env).returncode == 0
    found = migrated(tmp_path)
    assert found["summed"] == found["stored"]
    assert found["attempts"] == [[[2, False]]]
    assert found["kinds"][:3] == ["built_in", "authored", "authored"]  # the built-in ones follow
