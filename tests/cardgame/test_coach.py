"""Advice, a second try at a turn, and the ladder."""

import re
from datetime import timedelta
from random import Random

import pytest
from django.test import Client

from cardgame import coach
from cardgame.bots.levels import by_network
from cardgame.engine.table import Seat
from cardgame.engine.view import View
from cardgame.models import Advice, Match
from cardgame.selectors.ladder import ladder_of
from cardgame.selectors.positions import record_from
from cardgame.services.match import saving
from cardgame.tasks import play_bots
from crossfire_site.accounts.models import Player
from crossfire_site.accounts.services.members import bot_player
from tests.armada import JSON, Game, dealt
from tests.support import HTMX, statements


@pytest.fixture(autouse=True)
def quick_bots(site, monkeypatch):
    monkeypatch.setattr(saving, "BOT_PACE", timedelta(0))
    monkeypatch.setattr(by_network, "ADMIRAL_WORK", 200)


def view(client, url):
    return client.get(url + "view.json").json()


def my_turn(client, level="cadet"):
    url = client.post("/cards/new/", {"opponent": level}).url
    play_bots.call()
    return url


def step(client, url, text):
    client.post(url + "step/", {"number": view(client, url)["number"], "step": text})
    play_bots.call()


def test_advice_is_a_legal_turn_and_marks_the_match(client):
    url = my_turn(client)
    assert view(client, url)["helped"] is False
    client.post(url + "advice/")
    advised = view(client, url)
    assert advised["helped"] is True
    assert advised["advice"][0] in advised["legal"]
    assert 'id="advice"' in client.get(url).text
    client.post(url + "advice/")
    assert view(client, url) == advised


def test_an_onlooker_neither_sees_advice_nor_asks_for_it(client):
    url, onlooker = my_turn(client), Client()
    assert onlooker.post(url + "advice/").status_code == 403
    assert view(client, url)["helped"] is False
    client.post(url + "advice/")
    assert view(onlooker, url)["advice"] == []
    assert 'id="advice"' not in onlooker.get(url).text


def test_advice_ends_with_another_step_and_the_mark_stays(client):
    url = my_turn(client)
    client.post(url + "advice/")
    advised = view(client, url)
    step(client, url, next(one for one in advised["legal"] if one != advised["advice"][0]))
    after = view(client, url)
    assert (after["advice"], after["helped"]) == ([], True)


@pytest.fixture
def advised(client, monkeypatch):
    """South's turn against a bot, with a whole turn advised."""
    monkeypatch.setattr(coach, "advised_turn", lambda view: ["move b1 b2", "move b2 b3", "end"])
    game = Game().play_full_handed(2)
    Match.objects.update(north=bot_player(level="cadet"))
    game.south.post(game.url + "advice/")
    return game


def test_advice_shrinks_as_it_is_followed_and_a_takeback_ends_it(advised):
    advised.step(advised.south, "move b1 b2")
    assert advised.view(advised.south)["advice"] == ["move b2 b3", "end"]
    page = advised.south.post(advised.url + "takeback/", headers=HTMX).text
    assert ('id="advice"' in page, 'id="helped"' in page) == (False, True)
    before = advised.view(advised.south)
    assert (before["number"], before["advice"]) == (2, [])
    advised.south.post(advised.url + "advice/")
    after = advised.view(advised.south)
    assert (len(after["advice"]), after["version"]) == (3, before["version"] + 1)


def test_advice_marks_its_ships_and_cells(advised):
    def marked():
        page = advised.south.get(advised.url).text
        return set(re.findall(r'<button id="([^"]+)"[^>]* marked', page))

    assert marked() == {"own:b1", "own:b2", "own:b3"}
    Advice.objects.update(steps=["build S01 c1"])
    assert marked() == {"card:S01", "own:c1"}
    Advice.objects.all().delete()
    assert marked() == set()


def test_advice_is_the_same_each_time():
    seen = View.of(
        dealt(south=["S01", "S04", "S09", "S20"], fleets=({"b1": "S08"}, {})), Seat.SOUTH
    )
    assert len({tuple(coach.advised_turn(seen)) for _ in range(4)}) == 1


def test_advice_adds_no_query_to_a_step(advised):
    with statements() as with_advice:
        assert 'id="advice"' in advised.step(advised.south, "move b1 b2").text
    Advice.objects.all().delete()
    with statements() as without:
        assert advised.step(advised.south, "move b2 b3").status_code == 200
    assert len(with_advice) == len(without)


def test_following_advice_plays_a_whole_match(client):
    url = my_turn(client)
    while (seen := view(client, url))["legal"]:
        if seen["advice"]:
            assert seen["advice"][0] in seen["legal"]
            step(client, url, seen["advice"][0])
        else:
            assert client.post(url + "advice/").status_code == 302
    match = Match.objects.get()
    assert match.status == Match.Status.OVER
    assert not ladder_of(next(one for one in match.players if not one.bot)).beaten


def test_advice_for_a_position_that_has_gone_is_refused(client):
    url = my_turn(client)
    late = client.post(url + "advice/", {"number": view(client, url)["number"] + 1}, headers=JSON)
    assert (late.status_code, view(client, url)["helped"]) == (409, False)


def test_there_is_no_advice_against_a_person():
    game = Game()
    assert game.south.post(game.url + "advice/").status_code == 403
    assert not game.match.is_helped


@pytest.fixture
def finished():
    game = Game()
    list(game.play_out(Random(1)))
    return game


def positions(game):
    return record_from(game.match).positions()


def turn_start(game):
    return next(
        at for at, one in enumerate(positions(game)) if at > 9 and not one.table.turn_markers
    )


def test_a_turn_is_tried_again_from_the_same_table_with_another_pile(finished, client):
    at = turn_start(finished)
    url = client.post(finished.url + "retry/", {"at": at}).url
    again = Match.objects.get(retry__original=finished.match)
    then, now = positions(finished)[at], record_from(again).replay()
    assert (now.table.fleets, now.hands) == (then.table.fleets, then.hands)
    assert sorted(now.pile) == sorted(then.pile)
    assert now.pile != then.pile
    assert (again.is_rated, again.has_bot) == (False, True)
    assert view(client, url)["legal"]
    assert client.post(finished.url + "retry/", {"at": at}).url == url


def test_a_second_try_can_be_played_out(finished, client):
    url = client.post(finished.url + "retry/", {"at": turn_start(finished)}).url
    random = Random(1)
    while legal := view(client, url)["legal"]:
        step(client, url, random.choice(legal))
    assert record_from(Match.objects.get(retry__original=finished.match)).replay().table.ending
    assert client.get(url + "replay/").status_code == 200


def test_only_the_start_of_a_turn_can_be_tried_again(finished, client):
    midway = next(at for at, one in enumerate(positions(finished)) if one.table.turn_markers)
    players = Player.objects.count()
    for at in ("", "x", -1, midway, finished.match.number, 10**30):
        assert client.post(finished.url + "retry/", {"at": at}).status_code in (400, 422)
    assert (Match.objects.count(), Player.objects.count()) == (1, players)


def test_a_match_in_play_cannot_be_tried_again():
    game = Game().open()
    assert game.south.post(game.url + "retry/", {"at": 1}).status_code == 409
    assert Match.objects.count() == 1
