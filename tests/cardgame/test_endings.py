import pytest
from django.test import Client

from cardgame.models import Match
from tests.armada import Game
from tests.support import HTMX, at_once


@pytest.fixture
def game(site):
    return Game()


def act(game, client, action):
    return client.post(f"{game.url}{action}/", headers=HTMX)


@pytest.mark.parametrize(
    "action", ["resign", "abort", "draw", "rematch", "decline", "claim", "takeback", "say", "here"]
)
def test_a_spectator_can_do_none_of_it(game, client, action):
    before = game.match.version
    assert act(game, client, action).status_code == 403
    assert game.match.version == before


def test_resigning_ends_the_match_for_both(game, client):
    assert "You resigned" in act(game, game.north, "resign").text
    assert "Opponent resigned, so you win" in game.south.get(game.url).text
    assert "by resignation" in game.south.get("/cards/").text
    assert "North resigned" in client.get(game.url).text
    expected = {"result": "south", "stop": "resigned", "to_move": None, "legal": []}
    assert game.view(game.south).items() >= expected.items()
    assert game.step(game.south, "build S01 b1").status_code == 422
    assert act(game, game.south, "resign").status_code == 409
    assert client.get(game.url + "record.json").status_code == 200


def test_a_match_can_be_aborted_only_until_both_have_had_a_turn(site):
    early, late = Game(), Game()
    for game in (early, late):
        game.step(game.south, "build S01 b1")
    late.step(late.north, "build S07 b1")
    assert [act(game, game.south, "abort").status_code for game in (early, late)] == [200, 409]
    assert early.view(early.north)["result"] is None
    assert "Opponent aborted it." in early.north.get("/cards/").text


def test_a_withdrawn_invitation_cannot_be_taken(site, client):
    url = client.post("/cards/new/").url
    client.post(url + "abort/")
    assert "withdrawn" in Client().post(url + "join/").text
    assert client.post(url + "rematch/").status_code == 409


def test_a_draw_needs_both(game):
    act(game, game.south, "draw")
    act(game, game.south, "draw")
    assert "offers a draw" in game.north.get(game.url).text
    act(game, game.north, "decline")
    assert "offers a draw" not in game.north.get(game.url).text
    assert "<b>Opponent</b> · Declined the offer." in game.south.get(game.url).text
    act(game, game.north, "draw")
    act(game, game.south, "draw")
    assert game.view(game.north).items() >= {"result": "draw", "stop": "agreed"}.items()


def test_playing_on_declines_the_others_offer_but_not_ones_own(game):
    act(game, game.south, "draw")
    game.step(game.south, "build S01 b1")
    assert game.match.offer == "south"
    game.step(game.north, "build S07 b1")
    assert game.match.offer == ""


def test_a_rematch_needs_both_swaps_the_seats_and_is_made_once(shared_site):
    game = Game()
    assert act(game, game.south, "rematch").status_code == 409
    act(game, game.south, "draw")
    act(game, game.south, "resign")
    assert act(game, game.north, "rematch").status_code == 200  # the draw offer does not count
    tabs = [Client() for _ in range(3)]
    for tab in tabs:
        tab.cookies = game.south.cookies
    [url] = set(
        at_once(*(lambda tab=tab: act(game, tab, "rematch")["HX-Redirect"] for tab in tabs))
    )
    assert Match.objects.count() == 2
    assert game.south.get(url + "view.json").json()["seat"] == "north"
    assert url in game.north.get(game.url).text


def test_the_gallery_shows_every_card(site, client):
    assert client.get("/cards/deck/").text.count('class="card ') == 48


def test_a_step_is_taken_back_by_consent_but_never_past_a_card(game):
    game.step(game.south, "build S01 b1")
    assert act(game, game.south, "takeback").status_code == 422  # it showed a card
    game.step(game.north, "build S07 b1")
    before = game.view(game.south)
    game.step(game.south, "move b1 b2")
    assert act(game, game.north, "takeback").status_code == 422  # not theirs
    act(game, game.south, "takeback")
    assert "asks to take their last step back" in game.north.get(game.url).text
    act(game, game.north, "takeback")
    assert game.view(game.south) | {"version": 0} == before | {"version": 0}
    game.step(game.south, "scout b1")
    assert act(game, game.south, "takeback").status_code == 422  # it drew a card


def test_a_request_to_take_back_lapses_with_the_next_step(game):
    game.step(game.south, "build S01 b1")
    game.step(game.north, "build S07 b1")
    game.step(game.south, "move b1 b2")
    act(game, game.south, "takeback")
    game.step(game.south, "end")
    assert game.match.offer == ""


def test_only_set_phrases_are_said(game):
    assert game.south.post(game.url + "say/", {"phrase": "<b>"}).status_code == 422
    game.south.post(game.url + "say/", {"phrase": "luck"})
    assert "<b>Opponent</b> · Good luck!" in game.north.get(game.url).text
