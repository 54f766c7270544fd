from random import Random

import pytest
from django.db import IntegrityError
from django.test import Client

from cardgame.engine.notation import read_record
from cardgame.engine.positions import write_position
from cardgame.models import Deck, Match
from cardgame.services.decks import load_builtin_deck
from tests.armada import Game, dealt
from tests.support import at_once


@pytest.fixture
def game(site):
    return Game()


def test_opening_the_link_takes_no_seat_and_shows_no_hand(site, client):
    url = client.post("/cards/new/", {"opponent": "friend"}).url
    friend = Client()
    assert "Take the seat" in friend.get(url).text
    assert friend.get(url + "view.json").json()["seat"] is None
    view = client.get(url + "view.json").json()
    assert (view["status"], view["hand"], view["legal"]) == ("waiting", [], [])
    assert client.post(url + "step/", {"number": 0, "step": "draw"}).status_code == 422


def test_the_host_cannot_take_the_second_seat(site, client):
    url = client.post("/cards/new/").url
    client.post(url + "join/")
    assert Match.objects.get().status == "waiting"


def test_the_database_refuses_one_player_in_both_seats(game):
    with pytest.raises(IntegrityError):
        Match.objects.update(north=game.match.south)


def test_a_third_person_is_told_and_may_watch(game, client):
    response = client.post(game.url + "join/")
    assert (response.status_code, "You are watching" in response.text) == (409, True)


def test_seats_and_deals_are_drawn_by_lot(site, client):
    for _ in range(40):
        client.post("/cards/new/")
    assert 0 < Match.objects.filter(south=None).count() < 40
    assert len({tuple(match.deal) for match in Match.objects.all()}) == 40


def test_an_unknown_opponent_is_refused(site, client):
    assert client.post("/cards/new/", {"opponent": "kraken"}).status_code == 422
    assert not Match.objects.exists()


def test_refusals_come_in_order(game, client):
    assert game.step(client, "nonsense", number=9).status_code == 403
    assert game.step(game.north, "nonsense", number=9).status_code == 409
    assert "not your turn" in game.step(game.north, "build S01 b1").text
    for step in ("nonsense", "", "draw", "end", "build S01 a1", "build S48 b1", "\x00"):
        assert game.step(game.south, step).status_code == 422
    assert game.step(game.south, "build S01 b1", number="x").status_code == 422
    assert game.match.number == 0


def test_a_step_is_played_once(game):
    assert game.step(game.south, "build  S01   b1", number=0, htmx=False).url == game.url
    stale = game.step(game.south, "build S01 b1", number=0)
    assert (stale.status_code, 'data-number="1"' in stale.text) == (409, True)
    assert [step.text for step in game.match.steps.all()] == ["build S01 b1"]


def test_simultaneous_steps_play_once(shared_site):
    game = Game(dealt(fleets=({"c1": "S02"}, {})))
    tabs = [Client() for _ in range(6)]
    for tab in tabs:
        tab.cookies = game.south.cookies
    jobs = [lambda tab=tab: game.step(tab, "scout c1", number=0).status_code for tab in tabs]
    assert sorted(at_once(*jobs)) == [200, 409, 409, 409, 409, 409]
    assert len(game.view(game.south)["hand"]) == 1


def test_of_two_who_join_at_once_one_sits(shared_site, client):
    url = client.post("/cards/new/").url
    jobs = [lambda: Client().post(url + "join/").status_code] * 4
    assert sorted(at_once(*jobs)) == [302, 409, 409, 409]


def test_a_whole_match_replays_from_its_record(game, client):
    Deck.objects.all().delete()  # a match needs no deck
    for _ in game.play_out(Random(1)):
        if game.match.status != "over":
            assert game.south.get(game.url + "record.json").status_code == 403
    position = write_position(read_record(client.get(game.url + "record.json").json()).replay())
    hands = position.pop("hands")
    assert position["result"] == game.match.result
    for seat, hand in zip((game.south, game.north), hands, strict=True):
        assert game.view(seat).items() >= (position | {"hand": hand}).items()
    assert "Column e" in game.south.get(game.url).text
    assert client.get(game.url + "log/").text.count('class="number"') == game.match.number
    assert "The match is over" in game.step(game.south, "draw").text


def test_the_deck_comes_in_id_order(game, client):
    deck = client.get(game.url + "deck.json").json()
    assert [card["id"] for card in deck["cards"]] == [f"S{n:02}" for n in range(1, 49)]
    assert deck["rules"]["exits"] == ["b", "c", "d"]


def test_the_lobby_lists_only_my_matches(game, client):
    assert "Your turn" in game.south.get("/cards/").text
    assert "Their turn" in game.north.get("/cards/").text
    assert game.code not in client.get("/cards/").text


def test_a_start_leaves_an_edited_deck_alone(site):
    deck = Deck.objects.get()
    deck.cards[0]["name"] = "Crow’s nest"
    deck.save()
    load_builtin_deck()
    assert Deck.objects.get().cards == deck.cards


@pytest.mark.parametrize("route", ["", "view.json", "deck.json", "record.json", "events", "log/"])
def test_an_unknown_match_is_not_found(site, client, route):
    assert client.get(f"/cards/nosuchmatch/{route}").status_code == 404
    assert client.post("/cards/nosuchmatch/step/").status_code == 404
