"""The real server: its first start, its event streams and its shutdown."""

import os
import re
import signal
import sqlite3
import stat
import subprocess
from contextlib import ExitStack, closing

import httpx

from tests.armada import Game
from tests.support import PASSWORD, children, eventually, manage, post, running_site, versions


def test_a_first_start_and_a_second(tmp_path):
    env = {"CROSSFIRE_DATA": str(tmp_path / "data"), "DATABASE_URL": ""}
    first_start = running_site(is_first_start=True, **env)
    with first_start as site, httpx.Client(base_url=site.url, timeout=30) as client:
        said = "".join(site.process.stdout.readline() for _ in range(3))
        link = re.search(r"/account/setup/\S+", said)[0]
        assert client.get("/healthz").text == "ok\n"
        assert client.get("/static/css/site.css").status_code == 200
        assert "Off the chart" in client.get("/nowhere").text  # not Django's debug page
        client.get(link)
        post(client, link, username="host", password1=PASSWORD, password2=PASSWORD)
        cookies = client.cookies
        taken = manage("serve", "--port", site.url.split(":")[2], env=env)
        assert b"Choose another with --port" in taken.stderr
    assert stat.S_IMODE((tmp_path / "data" / "secret-key").stat().st_mode) == 0o600
    with running_site(**env) as site:
        assert httpx.get(site.url + "/admin/", cookies=cookies, timeout=30).status_code == 200
        site.process.terminate()
        assert "/account/setup/" not in site.process.stdout.read()


def test_a_stream_has_one_event_on_connecting_and_one_for_each_change(server):
    with httpx.Client(base_url=server, timeout=30) as host, httpx.Client(base_url=server) as friend:
        host.get("/cards/")
        url = post(host, "/cards/new/", opponent="friend").headers["location"]
        with host.stream("GET", url + "events") as stream:
            assert stream.headers["content-type"] == "text/event-stream"
            events = versions(stream)
            assert next(events) == 0
            friend.get(url)
            post(friend, url + "join/")
            assert next(events) == 1


def test_many_streams_hear_of_changes_made_by_another_process(server):
    game = Game()
    with httpx.Client(base_url=server, timeout=30) as client, ExitStack() as stack:
        opened = (client.stream("GET", game.url + "events") for _ in range(30))
        streams = [versions(stack.enter_context(stream)) for stream in opened]
        game.step(game.south, "build S01 b1")
        game.step(game.north, "build S07 b1")
        assert [[next(stream) for _ in range(3)] for stream in streams] == [[1, 2, 3]] * 30


def test_shutting_down_ends_open_streams_cleanly(tmp_path):
    env = {"CROSSFIRE_DATA": str(tmp_path), "DATABASE_URL": ""}
    with running_site(**env) as site, httpx.Client(base_url=site.url, timeout=30) as client:
        client.get("/cards/")
        with client.stream(
            "GET", post(client, "/cards/new/").headers["location"] + "events"
        ) as stream:
            events = versions(stream)
            assert next(events) == 0
            site.process.terminate()
            assert list(events) == []  # a stream that was cut would raise


def test_workers_are_restarted_do_their_work_and_leave_with_the_server(tmp_path):
    def in_stock():
        with closing(sqlite3.connect(tmp_path / "crossfire.sqlite3")) as database:
            return database.execute("SELECT sum(in_stock) FROM puzzles_challenge").fetchone()[0]

    def is_running(pid):
        state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True).stdout
        return state.strip()[:1] not in (b"", b"Z")

    env = {"CROSSFIRE_DATA": str(tmp_path), "DATABASE_URL": ""}
    with running_site(**env) as site, httpx.Client(base_url=site.url, timeout=30) as client:

        def workers():
            return set(children(site.process.pid))

        first = eventually(lambda: len(found := workers()) == 2 and found)
        client.get("/cards/")
        url = post(client, "/cards/new/", opponent="captain").headers["location"]
        if legal := client.get(url + "view.json").json()["legal"]:
            post(client, url + "step/", number=0, step=legal[0])
        for pid in first:
            os.kill(int(pid), signal.SIGKILL)
        second = eventually(lambda: len(found := workers() - first) == 2 and found)
        eventually(lambda: client.get(url + "view.json").json()["legal"])  # the bot has played
        for _ in range(4):
            assert post(client, "/puzzles/fresh/", size=5, mode="war", level="junior").is_redirect
        eventually(lambda: in_stock() == 240)
        site.process.kill()
        eventually(lambda: not any(map(is_running, second)))
