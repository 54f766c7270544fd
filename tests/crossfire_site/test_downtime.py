"""Time in which the site was not running counts against nobody."""

import os
import subprocess
import sys
from datetime import timedelta

import httpx
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from cardgame.models import Match
from cardgame.services.clocks.sweep import sweep
from crossfire_site.accounts.models import Player
from crossfire_site.hosting.heartbeats import beat, uptime_ago
from crossfire_site.profiles.services.tidying import tidy
from crossfire_site.rooms.models import Room
from crossfire_site.workshop.models import Box
from tests.boxes import Owner
from tests.rooms import Class
from tests.support import DATA, TOP, eventually, own_site, post, run_command, running_site, sql

DAY = 86_400


def leave_things():
    """One of each thing that is deleted in time, and a function that counts them."""
    Class("homework", "Ann")
    Owner()
    Client().post("/puzzles/1/hint/")
    Player.objects.create()
    record = SimpleUploadedFile("record", (DATA / "stored" / "record.json").read_bytes())
    Client().post("/cards/upload/", {"record": record})
    return lambda: [model.objects.count() for model in (Room, Box, Match, Player)]


def tidy_all():
    while tidy():
        pass


@pytest.mark.parametrize("is_back", [True, False])
def test_nothing_is_deleted_for_the_time_that_the_site_was_off(wait, caplog, is_back):
    count = leave_things()
    before = count()
    wait(20 * DAY)
    wait(500 * DAY, up=False)
    if is_back:
        sweep()
    tidy_all()
    assert count() == before
    sweep()
    caplog.clear()
    wait(11 * DAY)
    tidy_all()
    assert caplog.messages == ["Tidying removed idle guests: 1, old uploaded records: 1."]
    wait(58 * DAY)
    tidy_all()
    assert Room.objects.exists()
    wait(2 * DAY)
    tidy_all()
    assert "idle rooms: 1" in caplog.text
    wait(310 * DAY)
    tidy_all()
    assert count() == [0, 0, 0, 0]


def test_uptime_adds_up_the_stretches_between_outages(wait):
    began = timezone.now()
    for _ in range(5):
        wait(3600)
        wait(DAY, up=False)
        sweep()
    assert uptime_ago(timedelta(hours=4.5)) == began + timedelta(hours=0.5)
    assert uptime_ago(timedelta(hours=6)) == began - timedelta(hours=1)


def test_an_invitation_does_not_expire_while_the_site_is_off(wait, client):
    client.post("/cards/new/")
    for days, up, status in [(6, True, "waiting"), (90, False, "waiting"), (2, True, "over")]:
        wait(days * DAY, up)
        sweep()
        assert Match.objects.get().status == status


def test_a_restore_brings_back_what_was_due_to_go(shared_site, tmp_path, set_time):
    set_time("2027-01-01T12:00")
    count = leave_things()
    before = count()
    Room.objects.update(active_at=timezone.now() - timedelta(days=91))
    sweep()
    run_command("backup", file := tmp_path / "file")
    set_time("2028-06-01T12:00")
    run_command("restore", file, "--replace")
    for day, rooms in [("01", 1), ("07", 1), ("09", 0)]:
        sweep()
        set_time(f"2028-06-{day}T12:00")
        beat("web")
        tidy_all()
        assert count()[:3] == [rooms, *before[1:3]]


@pytest.mark.once
def test_no_clock_runs_while_only_the_workers_do(tmp_path):
    env = own_site(tmp_path)
    host, friend = (httpx.Client(timeout=30, trust_env=False) for _ in range(2))
    with running_site("--no-worker", **env) as site:
        for client in (host, friend):
            client.base_url = site.url
            client.get("/cards/")
        table = post(host, "/cards/new/", time="5+10").headers["location"]
        post(friend, table + "join/")
    sql(  # as if the web process had stopped ten minutes ago, with four left on the clock
        tmp_path,
        "UPDATE hosting_heartbeat SET at = datetime('now', '-10 minutes');"
        "UPDATE cardgame_match SET deadline = datetime('now', '-6 minutes')",
    )
    command = [sys.executable, TOP / "manage.py", "work", "bots"]
    worker = subprocess.Popen(command, env=os.environ | env)
    try:
        eventually(lambda: sql(tmp_path, "SELECT * FROM hosting_heartbeat WHERE part = 'bots'"))
        with running_site("--no-worker", **env) as site:
            eventually(lambda: sql(tmp_path, "SELECT * FROM hosting_downtime"))
            view = host.get(site.url + table + "view.json").json()
    finally:
        worker.kill()
    assert view["status"] == "playing"
    assert sorted(view["clocks"]["seconds"]) == pytest.approx([240, 300], abs=30)
