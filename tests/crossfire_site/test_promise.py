"""A program written against a release keeps working. See `tests/interface.py`."""

import json
import re
import subprocess
import sys

import httpx
import pytest

from cardgame.engine.cards import BATTLE
from tests import interface
from tests.armada import Game, dealt, set_position
from tests.support import DATA, TOP, versions

RELEASED = DATA / "released"
ROWS = [row for file in sorted(RELEASED.glob("*.json")) for row in json.loads(file.read_text())]


def released(part):
    rows = [(name, value) for of, name, value in ROWS if of == part]
    assert rows
    return rows


def test_every_released_command_flag_route_and_setting_is_still_there():
    commands = interface.commands()
    for name, flags in released("commands"):
        assert set(flags) - set(commands[name]) == set(), name
    assert {path for path, _ in released("routes")} - set(interface.routes()) == set()
    assert {name for name, _ in released("settings")} - set(interface.settings()) == set()


def test_json_keeps_its_released_keys(site, member_client):
    game = Game(host=member_client, time="5+10").open()
    member_client.post(game.url + "resign/")
    released_keys = {
        game.url + "view.json": (
            "result to_move pile discard hand blocked fleets strengths legal seat status number "
            "version hand_sizes supply turn_markers quiet_turns clocks offer stop"
        ),
        game.url + "deck.json": "rules cards",
        game.url + "record.json": "format rules cards pile steps",
        "/puzzles/1/challenge.json": "tileset mode islands level title number",
        "/puzzles/1/progress.json": "placement verdict hints saw_solution outcome",
        "/account/export.json": "format account rating progress matches",
    }
    for url, keys in released_keys.items():
        assert set(keys.split()) - set(member_client.get(url).json()) == set(), url


DOCUMENTED = re.search(r"```python\n(.*?)```", (TOP / "docs" / "formats.md").read_text(), re.S)[1]
BOT_CLIENTS = sorted({(RELEASED / "bot_client.txt").read_text(), DOCUMENTED})


@pytest.mark.parametrize("program", BOT_CLIENTS, ids=range(len(BOT_CLIENTS)))
def test_the_bot_client_plays_a_match_to_its_battle(server, client, program):
    url = client.post("/cards/new/", {"opponent": "friend", "time": "5+10"}).url
    set_position(url.split("/")[2], dealt(["S01"], ["S02"], pile=["S03", "S04", "S05", BATTLE]))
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
