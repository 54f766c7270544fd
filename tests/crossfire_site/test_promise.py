"""A program that follows a release's user docs keeps working. See `tests/promise/walk.py`."""

import json
import re
import subprocess
import sys

import httpx
import pytest

from tests.armada import dealt, set_position
from tests.promise import docs
from tests.promise.breaks import DELIBERATE, LOST_FACTS
from tests.promise.facts import Facts
from tests.promise.visitor import Visitor
from tests.promise.walk import walk
from tests.releases import RELEASES, checkout
from tests.support import DATA, TOP, versions

RELEASED = DATA / "released"


def recorded(release):
    return json.loads((RELEASED / f"{release}.json").read_text())


def test_the_code_gives_all_that_each_release_gave(tmp_path):
    facts = walk(TOP, tmp_path, RELEASES)
    broken = set()
    for release in RELEASES:
        promised = {key: held for key, held in recorded(release).items() if key not in DELIBERATE}
        broken.update(facts.lacks(promised))
    assert broken == set(LOST_FACTS), "No longer true:\n" + "\n".join(sorted(broken))


def test_each_deliberate_break_is_of_something_that_was_released():
    assert set(DELIBERATE).difference(*map(recorded, RELEASES)) == set()


ROOM = {"status": "over", "players": [{"name": "Pupil 1", "points": 2}]}


@pytest.mark.parametrize(
    ("status", "answer", "lost"),
    [
        (200, ROOM | {"added": 1}, []),
        (202, ROOM, ["status 200"]),
        (200, ROOM | {"status": "ended"}, ['.status is "over"']),
        (200, ROOM | {"players": [{"points": 2}]}, [".players[].name is a string"]),
        (200, ROOM | {"players": [{"name": "", "points": "2"}]}, [".players[].points is a number"]),
    ],
)
def test_a_broken_promise_is_found(status, answer, lost):
    def facts_of(response, key):
        site = httpx.MockTransport(lambda request: response)
        Visitor(site, facts := Facts()).get(f"/rooms/{key}/room.json")
        return facts

    promised = json.loads(facts_of(httpx.Response(200, json=ROOM), "then").as_json())
    today = facts_of(httpx.Response(status, json=answer), "now")
    assert today.lacks(promised) == [f"GET /rooms/<>/room.json: {fact}" for fact in lost]


def requests_in(questions):
    """By method and path, the names of the fields that were sent."""
    sent = {}
    for question in questions:
        if found := re.match(r"(GET|POST) (\S+)(?: with ([^(]+))?", question):
            sent.setdefault(found.group(1, 2), set()).update((found[3] or "").split())
    return sent


def commands_in(questions):
    """By name, the flags that were given."""
    given = {}
    for question in questions:
        if found := re.match(r"manage.py (\w+)(.*)", question):
            given.setdefault(found[1], set()).update(docs.FLAG.findall(found[2]))
    return given


@pytest.mark.parametrize("release", RELEASES)
def test_the_walk_has_every_route_and_field_that_a_release_shows(release):
    sent = requests_in(recorded(release))
    lines = list(docs.routes(checkout(release)))
    assert len(lines) > 40
    for routes, fields in lines:
        assert set(routes) - set(sent) == set()
        assert fields.difference(*(sent[route] for route in routes)) == set(), routes


@pytest.mark.parametrize("release", RELEASES)
def test_the_walk_has_every_command_and_flag_that_a_release_shows(release):
    given = commands_in(recorded(release))
    shown = docs.commands(checkout(release))
    assert len(shown) > 15
    assert set(shown) - set(given) == set()
    for name, flags in shown.items():
        assert flags - given[name] == set(), name
    assert docs.lone_flags(checkout(release)).difference(*given.values()) == set()


@pytest.mark.parametrize("release", RELEASES)
def test_the_walk_has_every_setting_and_throttle_that_a_release_shows(release):
    top = checkout(release)
    shown = docs.settings(top) | {f"the throttle {name}" for name in docs.throttles(top)}
    assert len(shown) > 20
    assert shown - set(recorded(release)) == set()


DOCUMENTED = re.search(r"```python\n(.*?)```", (TOP / "docs" / "formats.md").read_text(), re.S)[1]
BOT_CLIENTS = sorted({(RELEASED / "bot_client.txt").read_text(), DOCUMENTED})


@pytest.mark.parametrize("program", BOT_CLIENTS, ids=range(len(BOT_CLIENTS)))
def test_the_bot_client_plays_a_match_to_its_battle(server, client, program):
    url = client.post("/cards/new/", {"opponent": "friend", "time": "5+10"}).url
    set_position(url.split("/")[2], dealt(["S01"], ["S02"], pile=["S03", "S04", "S05", "BATTLE"]))
    command = [sys.executable, "-c", program, server + url]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as bot,
        httpx.stream("GET", server + url + "events", timeout=60, trust_env=False) as events,
    ):
        try:
            for _ in versions(events):
                view = client.get(url + "view.json").json()
                if view["status"] == "over":
                    break
                if view["legal"]:
                    client.post(url + "step/", {"number": view["number"], "step": view["legal"][0]})
            said, _ = bot.communicate(timeout=60)
        finally:
            bot.kill()
    assert (view["stop"], bot.returncode) == (None, 0)
    assert said.endswith(f"and the result is {view['result']}\n")
