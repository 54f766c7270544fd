"""An upgrade keeps a way back, and an older version leaves a newer database alone."""

import gzip
import os
import re
import stat
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import httpx
import psycopg
import pytest
from django.db import connection

from tests import prepared
from tests.postgres import private_postgres
from tests.releases import RELEASES, checkout
from tests.support import DATA, PASSWORD, TOP, eventually, manage, own_site, post, running_site, sql

pytestmark = pytest.mark.once

DATABASES = ["SQLite", pytest.param("PostgreSQL", marks=pytest.mark.postgres)]
FROM_THE_FUTURE = """
    INSERT INTO django_migrations (app, name, applied) VALUES ('puzzles', '9999_next', '2030-01-01')
"""


@pytest.fixture
def env(request, tmp_path):
    """Of a site that has not started yet."""
    with ExitStack() as stack:
        url = ""
        if request.param == "PostgreSQL":
            cluster = stack.enter_context(private_postgres(is_durable=False))
            url = cluster.url.removesuffix("postgres") + "site"
            on_postgres(url, "CREATE DATABASE site")
        yield own_site(tmp_path / "the site’s data", DATABASE_URL=url)


def on_postgres(url, statement, database="postgres"):
    with psycopg.connect(url, dbname=database, autocommit=True) as link:
        link.execute(statement)


@contextmanager
def visiting(top, env, client):
    program = [top / "manage.py"]
    with running_site("--no-worker", program=program, is_first_start=True, **env) as site:
        client.base_url = site.url
        yield


def copies_in(folder):
    return sorted((folder / "before-upgrade").iterdir())


def old_site(folder):
    stored = gzip.decompress((DATA / "stored" / "site.sqlite3.gz").read_bytes())
    (folder / "crossfire.sqlite3").write_bytes(stored)
    return own_site(folder)


def dump(folder):
    """The tables, and what they hold."""
    tables = sql(folder, "SELECT name, sql FROM sqlite_master WHERE type = 'table'")
    return {table: sql(folder, f"SELECT * FROM {table[0]}") for table in tables}


@pytest.mark.parametrize("env", DATABASES, indirect=True)
@pytest.mark.parametrize("release", RELEASES)
def test_a_release_is_upgraded_and_runs_again_on_the_copy(env, release, tmp_path, capfd):
    def state():
        export = client.get("/account/export.json").json()
        view = client.get(table + "view.json").json()
        hints = [row["hints"] for row in export["progress"]]
        return export["account"]["email"], hints, view["hand"], view["status"]

    client = httpx.Client(timeout=60, trust_env=False)
    with visiting(checkout(release), env, client):
        client.get("/cards/")
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        post(client, "/account/sign-up/", username="Kit", email="kit@example.org", **passwords)
        post(client, "/puzzles/901/hint/")
        table = post(client, "/cards/new/", opponent="cadet").headers["location"]
        before = state()
    with visiting(TOP, env, client):
        assert state() == before
        post(client, table + "resign/")
        assert state() != before
    said = capfd.readouterr().err
    [copy] = copies_in(tmp_path / "the site’s data")
    assert (str(copy) in said, stat.S_IMODE(copy.stat().st_mode)) == (True, 0o600)

    command = re.search(r"To go back.*\n(.*)", said)[1]
    assert command in (tmp_path / "the site’s data" / "going-back.txt").read_text()
    if url := env["DATABASE_URL"]:
        on_postgres(url, "ALTER DATABASE site RENAME TO upgraded")
        on_postgres(url, "CREATE DATABASE site")
        command = command.replace("--dbname site", f"--dbname {url}")
    subprocess.run(command, shell=True, check=True)
    with visiting(checkout(release), env, client):
        assert state() == before
        assert post(client, table + "resign/").is_redirect


MIGRATING = [
    ["migrate"],
    ["export_deck"],
    ["export_challenges"],
    ["import_deck", DATA / "stored" / "deck.csv"],
    ["import_challenges", DATA / "stored" / "challenges.jsonl"],
    ["restore", DATA / "stored" / "backup.jsonl.gz", "--replace"],
    ["serve", "--port", "0"],
]


def test_no_command_migrates_without_a_copy_unless_it_is_told_to(tmp_path):
    env, before = old_site(tmp_path), dump(tmp_path)
    (tmp_path / "before-upgrade").write_text("in the folder's way")
    for command in MIGRATING:
        stopped = manage(*command, env=env)
        assert (stopped.returncode, b"add --no-copy" in stopped.stderr) == (1, True), command
        assert b"--no-copy" in manage(command[0], "--help").stdout
    assert dump(tmp_path) == before
    assert manage("export_deck", "--no-copy", env=env).stdout.startswith(b"id,name")


@pytest.mark.postgres
@pytest.mark.parametrize("env", ["PostgreSQL"], indirect=True)
def test_with_no_pg_dump_only_a_new_site_is_migrated(env):
    env |= {"PATH": "/nowhere"}
    assert manage("migrate", "accounts", "0001", env=env).returncode == 0
    stopped = manage("migrate", env=env)
    assert (stopped.returncode, b"pg_dump" in stopped.stderr) == (1, True)
    assert manage("migrate", "--no-copy", env=env).returncode == 0


def test_the_last_three_copies_are_kept_and_a_failed_upgrade_changes_nothing(tmp_path):
    (folder := tmp_path / "before-upgrade").mkdir()
    earlier = [folder / f"crossfire-2026-0{n}-01-120000.000000.sqlite3" for n in (1, 2, 3)]
    for file in (*earlier, folder / "mine.sqlite3"):
        file.touch()
    env = old_site(tmp_path)
    sql(tmp_path, "CREATE TABLE hosting_queuedmail (id)")  # in a late migration's way
    before = dump(tmp_path)
    failed = manage("export_deck", env=env)
    assert (failed.returncode, b"as it was" in failed.stderr) == (1, True)
    assert (dump(tmp_path), copies_in(tmp_path)[:-1]) == (before, earlier)
    sql(tmp_path, "DROP TABLE hosting_queuedmail")
    for _twice in range(2):
        assert manage("export_deck", env=env).stdout.startswith(b"id,name")
    *kept, new, mine = copies_in(tmp_path)
    assert (kept, new.stat().st_size > 0, mine.name) == (earlier[1:], True, "mine.sqlite3")


def test_every_command_refuses_a_newer_database_and_writes_nothing(tmp_path):
    prepared.fill(env := own_site(tmp_path))
    sql(tmp_path, FROM_THE_FUTURE)
    before = (tmp_path / "crossfire.sqlite3").read_bytes()
    others = [
        *(["backup", tmp_path / "backup"], ["work", "bots"], ["work", "chores"], ["load_builtins"]),
        *(["reset_password", "Kit"], ["changepassword", "Kit"], ["clearsessions"]),
        ["shell", "-c", "Player.objects.create()"],
        ["import_deck", DATA / "stored" / "deck.csv", "--dry-run"],
    ]
    for command in (*MIGRATING, *others):
        refused = manage(*command, env=env)
        [sentence] = refused.stderr.decode().splitlines()
        assert (refused.returncode, sentence[:17]) == (1, "A newer Crossfire"), command
    assert (tmp_path / "crossfire.sqlite3").read_bytes() == before
    assert not (tmp_path / "backup").exists()


@pytest.mark.parametrize("env", DATABASES, indirect=True)
def test_running_processes_stop_when_another_migrates(env, tmp_path, capfd):
    env |= {"CROSSFIRE_BACKUPS": str(tmp_path / "backups")}
    with running_site("--no-worker", **env) as site:
        command = [sys.executable, TOP / "manage.py", "work", "chores"]
        worker = subprocess.Popen(command, env=os.environ | env)
        try:
            eventually(lambda: list(tmp_path.glob("backups/*.gz")))
            if url := env["DATABASE_URL"]:
                on_postgres(url, FROM_THE_FUTURE, "site")
            else:
                sql(tmp_path / "the site’s data", FROM_THE_FUTURE)
            assert (site.process.wait(60), worker.wait(60)) == (1, 1)
        finally:
            worker.kill()
    assert capfd.readouterr().err.count("A newer Crossfire") == 2


def test_the_health_check_fails_at_once_on_a_newer_database(db, client):
    assert client.get("/healthz").status_code == 200
    with connection.cursor() as cursor:
        cursor.execute(FROM_THE_FUTURE)
    assert client.get("/healthz").status_code == 503
