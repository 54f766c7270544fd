"""What the site says of a match afterwards is so."""

import json
from dataclasses import replace
from random import Random

import pytest
from django.test import Client

from cardgame.engine.notation import read_record, write_cards, write_record
from cardgame.models import Match
from cardgame.models.matches import GONE
from cardgame.services import reviews
from cardgame.services.clocks.sweep import sweep
from cardgame.services.uploads import upload
from crossfire_site.core.http import Refusal
from tests.armada import CARDS, Game


def uploaded(record):
    return upload(content=json.dumps(record).encode())


def ended_by(stop, wait):
    game = Game(time="5+10")
    if stop != "aborted":
        game.open()
    wait({"flag": 311, "claimed": GONE.seconds + 1}.get(stop, 0))
    sweep()
    route = {"resigned": "resign", "agreed": "draw", "claimed": "claim"}.get(stop, "abort")
    for client in (game.north, game.south):
        client.post(f"{game.url}{route}/")
    return game


def test_nothing_done_afterwards_moves_a_matchs_date(wait, member_client):
    wait(-11 * 86_400)
    old = Game(host=member_client).open()
    member_client.post(old.url + "resign/")
    ended_at = old.match.ended_at
    wait(9 * 86_400)
    recent = Game(host=member_client)
    member_client.post(recent.url + "resign/")
    wait(2 * 86_400)
    for route in ("replay/", "say/", "rematch/", "decline/"):
        assert member_client.post(old.url + route, {"phrase": "thanks"}).status_code == 302
    assert old.match.ended_at == ended_at
    for url in ("/cards/", "/players/Morgan/"):
        page = member_client.get(url).text
        assert page.index(recent.code) < page.index(old.code)
        assert f"{ended_at.day}, {ended_at.year}" in page


def test_a_flag_dates_a_match_when_it_fell(wait):
    game = Game(time="1d").open()
    deadline = game.match.deadline
    wait(90_000)
    sweep()
    assert game.match.ended_at == deadline


@pytest.mark.parametrize(
    ("stop", "result", "words"),
    [
        ("resigned", "south", "North resigned"),
        ("agreed", "draw", "A draw, by agreement"),
        ("flag", "north", "South ran out of time"),
        ("claimed", "north", "South left"),
        ("aborted", None, "The match ended with no result"),
    ],
)
def test_a_record_keeps_how_its_match_ended(wait, client, stop, result, words):
    record = client.get(ended_by(stop, wait).url + "record.json").json()
    assert (record["stop"], record["result"]) == (stop, result)
    assert write_record(read_record(record)) == record
    url = uploaded(record).get_absolute_url()
    assert client.get(url + "record.json").json() == record
    assert words in client.get(url).text
    assert words in client.get(url + "replay/?at=2").text


@pytest.mark.parametrize(
    ("keys", "read_as"),
    [
        ({"stop": " Resigned", "result": "NORTH"}, ("resigned", "north")),
        ({"stop": "agreed"}, ("agreed", "draw")),
        ({"result": "south"}, ("unstated", "south")),
        ({"result": "1-0"}, ("aborted", "")),
        ({"stop": "bored"}, 'stop "bored" is not one of resigned'),
        ({"stop": "resigned"}, 'result must be "south" / "north", not null'),
        ({"stop": "agreed", "result": "north"}, 'result must be "draw", not "north"'),
    ],
)
def test_an_ending_is_read_as_it_is_meant_or_refused(wait, client, keys, read_as):
    record = client.get(ended_by("resigned", wait).url + "record.json").json()
    del record["stop"], record["result"]
    assert read_record(record | keys).replay()
    if isinstance(read_as, str):
        with pytest.raises(Refusal, match=read_as):
            uploaded(record | keys)
    else:
        match = uploaded(record | keys)
        assert (match.stop, match.result) == read_as
        assert client.get(match.get_absolute_url()).status_code == 200


def test_a_battle_decides_whatever_the_record_says(site, client):
    game = Game()
    list(game.play_out(Random(1)))
    record = client.get(game.url + "record.json").json()
    assert "stop" not in record
    match = uploaded(record | {"stop": "agreed", "result": "nobody"})
    assert (match.stop, match.result) == ("", game.match.result)


@pytest.mark.parametrize("name", ["Sea\u00a0Dog", "Ship\u00adwright", "کشتی\u200cها", "🏴‍☠️"])
def test_any_name_that_a_deck_may_hold_uploads_again(wait, client, name):
    game = ended_by("resigned", wait)
    cards = [replace(card, name=name) for card in CARDS.values()]
    Match.objects.update(cards=write_cards(cards))
    match = upload(content=client.get(game.url + "record.json").content)
    assert {card["name"] for card in match.cards} == {name}


@pytest.mark.parametrize("how", ["withdrawn", "expired"])
def test_a_closed_invitation_says_so_and_shows_no_table(wait, client, how):
    url = client.post("/cards/new/").url
    if how == "withdrawn":
        client.post(url + "abort/")
    wait(8 * 86_400)
    sweep()
    for visitor in (client, Client()):
        page = visitor.get(url + "replay/", follow=True).text
        assert "This invitation is closed" in page
        assert 'id="sky"' not in page
        assert visitor.get(url + "log/").url == url
        assert visitor.get(url + "view.json").json()["hand"] == []


def test_reviews_take_turns_and_uploads_get_at_most_half_of_them(wait, client, monkeypatch):
    def review_one_turn(view, steps, is_last):
        wait(1)

    game = Game()
    list(game.play_out(Random(1), 20))
    game.south.post(game.url + "resign/")
    record = client.get(game.url + "record.json").json()
    asked = [*(uploaded(record) for _ in range(3)), game.match]
    for match in asked:
        reviews.ask_for_review(code=match.code)
    monkeypatch.setattr(reviews, "judge", review_one_turn)
    for _ in range(3):
        reviews.work_on_reviews(seconds=0)
    *uploads, played = (Match.objects.get(pk=match.pk).review.steps_done for match in asked)
    assert uploads == [1, 1, 1]
    assert played >= 3
