from datetime import timedelta
from random import Random

import pytest
from django_tasks_db.models import DBTaskResult

from cardgame.bots.levels import by_network
from cardgame.engine.notation import read_record
from cardgame.models import Match
from cardgame.services import bots
from cardgame.services.match import saving, starting
from cardgame.tasks import play_bots


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(saving, "BOT_PACE", timedelta(0))
    monkeypatch.setattr(by_network, "ADMIRAL_WORK", 200)


def start(client, level="cadet"):
    """A match in which it is the bot's turn."""
    url = client.post("/cards/new/", {"opponent": level}).url
    if legal := client.get(url + "view.json").json()["legal"]:
        client.post(url + "step/", {"number": 0, "step": legal[0]})
    return url


@pytest.mark.parametrize("level", ["cadet", "captain", "admiral"])
def test_a_whole_match_against_a_bot_and_a_rematch(site, client, level):
    url, random = start(client, level), Random(1)
    assert f"{level.title()} (bot)" in client.get(url).text
    play_bots.call()
    while legal := (view := client.get(url + "view.json").json())["legal"]:
        client.post(url + "step/", {"number": view["number"], "step": random.choice(legal)})
        play_bots.call()
    assert read_record(client.get(url + "record.json").json()).replay().table.ending
    again = client.post(url + "rematch/").url
    assert {view["seat"], client.get(again + "view.json").json()["seat"]} == {"south", "north"}


def test_a_request_only_enqueues_the_bot(shared_site, client):
    start(client)
    match = Match.objects.get()
    assert match.players[match.to_move == "north"].bot == "cadet"
    assert DBTaskResult.objects.get().queue_name == "bots"


def test_past_the_limit_a_new_bot_match_is_refused_but_a_friends_is_not(site, client, monkeypatch):
    monkeypatch.setattr(starting, "MAX_AWAITING_BOTS", 2)
    start(client), start(client)
    refused = client.post("/cards/new/", {"opponent": "admiral"})
    assert (refused.status_code, "all busy" in refused.text, Match.objects.count()) == (
        503,
        True,
        2,
    )
    assert client.post("/cards/new/", {"opponent": "friend"}).status_code == 302


def test_the_admiral_thinks_less_when_many_wait(site, client, monkeypatch):
    budgets, choose = [], by_network.best_planned
    monkeypatch.setattr(
        by_network, "best_planned", lambda *args: budgets.append(args[2]) or choose(*args)
    )
    for _ in range(4):
        start(client, "admiral")
    play_bots.call()
    assert (budgets[0], budgets[-1]) == (50, 200)


def test_one_matchs_fault_holds_up_no_other(site, client):
    broken, sound = (start(client).split("/")[2] for _ in range(2))
    Match.objects.filter(code=broken).update(snapshot={})
    play_bots.call()
    assert Match.objects.get(code=sound).bot_due is None
    assert Match.objects.get(code=broken).bot_due is not None


def test_a_match_that_ends_while_the_bot_thinks_stays_ended(site, client, monkeypatch, caplog):
    url = start(client)
    monkeypatch.setattr(bots, "sleep", lambda _: client.post(url + "abort/"))
    before = Match.objects.get().number
    play_bots.call()
    assert (Match.objects.get().number, Match.objects.get().status) == (before, "over")
    assert not caplog.records
