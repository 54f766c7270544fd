import gzip
import json
import re
import shutil
import stat
from contextlib import ExitStack
from datetime import timedelta

import httpx
import pytest
from django.core.management.base import CommandError
from django.db import connection
from django.utils import timezone

from crossfire_site.accounts.models import Player
from crossfire_site.hosting import daily_backups
from crossfire_site.hosting.daily_backups import back_up_if_due
from crossfire_site.hosting.heartbeats import beat, last_beat
from puzzles.models import Challenge
from tests.armada import Game
from tests.rooms import Class
from tests.support import (
    DATA,
    TOP,
    eventually,
    manage,
    own_site,
    post,
    run_command,
    running_site,
    sql,
    versions,
)


def test_an_id_is_never_given_again(transactional_db, tmp_path):
    env = {"CROSSFIRE_DATA": str(tmp_path), "DATABASE_URL": ""}
    make = "print(Player.objects.create(pk=7000).pk); Player.objects.all().delete()"
    manage("migrate", env=env)
    assert manage("shell", "-v0", "-c", make, env=env).stdout == b"7000\n"
    manage("backup", tmp_path / "file", env=env)
    run_command("restore", tmp_path / "file")
    assert Player.objects.create().pk > 7000


@pytest.mark.parametrize(
    "damage", [lambda lines: lines[:1], lambda lines: [*lines[:2], b"[1]", *lines[2:]]]
)
def test_a_damaged_backup_changes_nothing(transactional_db, tmp_path, damage):
    run_command("backup", file := tmp_path / "file")
    file.write_bytes(
        gzip.compress(b"\n".join(damage(gzip.decompress(file.read_bytes()).splitlines())))
    )
    kept = Player.objects.create()
    with pytest.raises(CommandError, match="Nothing was restored"):
        run_command("restore", file, "--replace")
    assert Player.objects.get() == kept
    assert Player.objects.create().pk > kept.pk


def test_a_backup_overwrites_only_a_backup(transactional_db, tmp_path):
    (file := tmp_path / "crossfire.sqlite3").write_text("precious")
    with pytest.raises(CommandError, match="left alone"):
        run_command("backup", file)
    assert file.read_text() == "precious"


def lines_of(file):
    return [json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()]


def test_a_backup_has_every_table_or_names_it(transactional_db, tmp_path):
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE the_hosts_own (id integer)")
        try:
            _status, _out, warning = run_command("backup", file := tmp_path / "file")
        finally:
            cursor.execute("DROP TABLE the_hosts_own")
    held = {line["table"] for line in lines_of(file) if "table" in line}
    assert set(connection.introspection.table_names()) - held == {"django_migrations"}
    assert warning.endswith("not Crossfire's: the_hosts_own\n")


def test_a_site_backs_itself_up_soon_after_its_start(tmp_path):
    with running_site(**own_site(tmp_path)):
        [file] = eventually(lambda: list(tmp_path.glob("backups/*.jsonl.gz")))
        eventually(lambda: len(sql(tmp_path, "SELECT * FROM hosting_heartbeat")) == 4)
    assert [stat.S_IMODE(one.stat().st_mode) for one in (file.parent, file)] == [0o700, 0o600]
    assert manage("restore", file, env=own_site(tmp_path / "elsewhere")).returncode == 0


@pytest.mark.once
def test_a_setting_stops_the_daily_backups(tmp_path):
    with running_site(**own_site(tmp_path, CROSSFIRE_BACKUPS="off")):
        eventually(lambda: sql(tmp_path, "SELECT * FROM hosting_heartbeat WHERE part = 'chores'"))
    assert not [*tmp_path.glob("backup*"), *TOP.glob("off")]


def test_there_is_one_a_day_and_seven_are_kept(transactional_db, tmp_path, set_time):
    (tmp_path / "mine.jsonl.gz").touch()
    (tmp_path / ".draft-crossfire-2027-02-01.jsonl.gz-killed").mkdir()
    for day in range(1, 10):
        set_time(f"2027-03-0{day}T12:00")
        back_up_if_due(tmp_path)
    made = (last := tmp_path / "crossfire-2027-03-09.jsonl.gz").stat()
    back_up_if_due(tmp_path)
    days = [f"crossfire-2027-03-0{day}.jsonl.gz" for day in range(3, 10)]
    assert sorted(file.name for file in tmp_path.iterdir()) == [*days, "mine.jsonl.gz"]
    assert last.stat() == made


def test_a_full_disk_skips_the_backup_and_tells_the_admin(
    transactional_db, admin_client, tmp_path, monkeypatch, caplog
):
    (earlier := tmp_path / "crossfire-2020-01-01.jsonl.gz").touch()
    with monkeypatch.context() as patch:
        patch.setattr(daily_backups, "SPARE_BYTES", 2 * shutil.disk_usage(tmp_path).total)
        back_up_if_due(tmp_path)
    assert (list(tmp_path.iterdir()), "nearly full" in caplog.text) == ([earlier], True)
    assert "None yet. The last try failed" in admin_client.get("/admin/").text
    back_up_if_due(tmp_path)
    page = admin_client.get("/admin/").text
    assert ("The last was made" in page, "failed" in page) == (True, False)


def test_a_site_that_has_lost_its_data_leaves_the_backups_alone(transactional_db, tmp_path, caplog):
    Player.objects.create()
    run_command("backup", last := tmp_path / "crossfire-2020-01-01.jsonl.gz")
    Player.objects.all().delete()
    back_up_if_due(tmp_path)
    assert (list(tmp_path.iterdir()), "Should one be restored?" in caplog.text) == ([last], True)
    beat("chores")
    run_command("restore", last)
    assert last_beat("chores")
    back_up_if_due(tmp_path)
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.once
def test_a_stopped_sites_one_file_holds_all_of_it(tmp_path):
    with running_site("--no-worker", **own_site(tmp_path)) as site:
        client = httpx.Client(base_url=site.url, timeout=30)
        client.get("/cards/")
        post(client, "/cards/new/")
    (copy := tmp_path / "copy").mkdir()
    shutil.copy(tmp_path / "crossfire.sqlite3", copy)
    assert sql(copy, "SELECT count(*) FROM cardgame_match") == [(1,)]


def test_the_admin_sees_whether_each_worker_runs(admin_client):
    beat("bots")
    beat("chores", timezone.now() - timedelta(minutes=5))
    cells = re.findall(r"<td>([^<]+)</td>", admin_client.get("/admin/").text)
    assert cells[2:4] == ["Running.", "Not running. It was last seen 5\xa0minutes ago."]


def test_an_older_backup_gets_all_the_built_in_boards(shared_site, client):
    built_in = set(Challenge.objects.exclude(shipped="").values_list("number", "fingerprint"))
    run_command("restore", DATA / "stored" / "backup.jsonl.gz")
    assert built_in <= set(Challenge.objects.values_list("number", "fingerprint"))
    assert client.get("/puzzles/951/").status_code == 200


def test_open_pages_hear_of_a_restore_and_of_what_follows(server, tmp_path):
    school, game = Class("homework", "Ann"), Game().open()
    run_command("backup", file := tmp_path / "file")
    later = Class("race")
    for name in ("Bob", "Cy", "Di"):
        school.join(name)
    school.start()
    game.south.post(game.url + "resign/")
    pages = [
        (school.organiser, school.url + "events"),
        (school["Ann"], school.url + "events?urgent"),
        (later.organiser, later.url + "events"),
        (game.north, game.url + "events"),
    ]
    with ExitStack() as stack:
        streams = []
        for client, path in pages:
            cookies = {name: morsel.value for name, morsel in client.cookies.items()}
            stream = httpx.stream("GET", server + path, cookies=cookies, timeout=30)
            streams.append(versions(stack.enter_context(stream)))
        seen = [next(stream) for stream in streams]
        run_command("restore", file, "--replace")
        heard = [next(stream) for stream in streams]
        assert all(after > before for before, after in zip(seen, heard, strict=True))
        school.start()
        assert next(streams[1]) > heard[1]


@pytest.mark.once
@pytest.mark.parametrize("is_the_same", [True, False])
def test_a_given_key_is_in_no_backup_and_the_old_one_is_not_lost(tmp_path, capfd, is_the_same):
    stored = gzip.decompress((DATA / "stored" / "site.sqlite3.gz").read_bytes())
    (tmp_path / "crossfire.sqlite3").write_bytes(stored)
    old = "the-key-that-the-site-made"
    sql(tmp_path, f"INSERT INTO hosting_secret (id, key) VALUES (1, '{old}')")
    env = own_site(tmp_path, CROSSFIRE_SECRET_KEY=old if is_the_same else "another")
    manage("backup", first := tmp_path / "first", env=env)
    with running_site("--no-worker", **env):
        assert sql(tmp_path, "SELECT key FROM hosting_secret") == []
    assert ("guests are cut off" in capfd.readouterr().err) != is_the_same
    [copy] = tmp_path.glob("before-upgrade/*")
    assert old.encode() not in gzip.decompress(first.read_bytes()) + copy.read_bytes()
    said = manage("restore", first, env=own_site(tmp_path / "elsewhere")).stdout
    assert b"They hold no key" in said
    with running_site("--no-worker", **own_site(tmp_path)):
        assert sql(tmp_path, "SELECT key FROM hosting_secret") == [(old,)]
