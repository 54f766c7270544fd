"""An offer does only what its players meant, however late or often a press comes."""

import re

import pytest
from django.utils import timezone

from cardgame.engine.offers import MAX_OFFERS
from cardgame.models import Match
from cardgame.models.matches import GONE
from cardgame.services import bots
from crossfire_site.accounts.services.members import bot_player
from crossfire_site.hosting.mail import send_due
from tests.armada import JSON, Game

KINDS = "draw", "takeback", "rematch"


def ready_for(kind, **terms):
    """A match in which south can make this offer."""
    game = Game(**terms).open()
    game.step(game.south, "move b1 b2")
    if kind == "rematch":
        game.south.post(game.url + "resign/")
    return game


def button(game, client, words):
    """Returns a function that presses this button of the page as it is now."""
    page = client.get(game.url).text
    [tag] = re.findall(rf"<button([^>]*)>{words}</button>", page)
    given = dict(re.findall(r'(\w+)="([^"]*)"', tag))
    data = {given["name"]: given["value"]} if "name" in given else {}
    return lambda **headers: client.post(given["formaction"], data, headers=headers)


def state(game):
    return game.match.version, Match.objects.count()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("words", ["Accept", "Decline"])
@pytest.mark.parametrize("is_made_again", [False, True])
def test_an_answer_to_a_withdrawn_offer_does_nothing(site, kind, words, is_made_again):
    game = ready_for(kind)
    game.south.post(f"{game.url}{kind}/")
    press = button(game, game.north, words)
    button(game, game.south, "Withdraw")()
    if is_made_again:
        game.south.post(f"{game.url}{kind}/")
    before, answer = state(game), press()
    assert (answer.status_code, state(game)) == (409, before)
    assert "That offer no longer stands" in answer.text


@pytest.mark.parametrize("kind", KINDS)
def test_accept_works_once(site, kind):
    game = ready_for(kind)
    game.south.post(f"{game.url}{kind}/")
    press, offered = button(game, game.north, "Accept"), state(game)
    assert press().status_code == 302
    accepted = state(game)
    press()
    assert offered != accepted == state(game)
    assert game.view(game.north)["offer"] is None


def test_an_id_answers_only_its_own_kind_and_only_for_the_other_player(site):
    game = ready_for("takeback")
    game.south.post(game.url + "takeback/")
    named, before = {"offer": game.view(game.north)["offer_id"]}, state(game)
    for client, route in [(game.north, "draw/"), (game.south, "takeback/")]:
        assert client.post(game.url + route, named, headers=JSON).json()["code"] == "stale_offer"
    assert game.north.post(game.url + "draw/", {"offer": "x"}).status_code == 422
    assert state(game) == before


def test_a_late_withdrawal_does_not_decline_the_others_offer(site):
    game = ready_for("draw")
    game.south.post(game.url + "draw/")
    withdraw = button(game, game.south, "Withdraw")
    game.north.post(game.url + "decline/")
    game.north.post(game.url + "draw/")
    assert (withdraw().status_code, game.match.offer) == (409, "north")


def test_offers_that_cross_agree_only_if_they_are_the_same(site):
    game = ready_for("takeback")
    offer_a_draw = button(game, game.north, "Offer a draw")
    game.south.post(game.url + "takeback/")
    assert offer_a_draw(**JSON).json()["code"] == "crossed_offer"
    assert game.match.offered == "takeback"
    game.south.post(game.url + "draw/")
    offer_a_draw()
    assert game.match.stop == "agreed"


def test_asking_for_a_takeback_never_allows_the_others(site):
    game = Game().play_full_handed(6)
    ask = button(game, game.north, "Take my step back")
    game.step(game.south, "move b2 b3")
    game.south.post(game.url + "takeback/")
    assert (ask().status_code, game.match.number) == (409, 7)


def test_a_bot_takes_back_one_step_for_a_press_that_comes_twice(site):
    game = Game().play_full_handed()
    Match.objects.update(north=bot_player(level="cadet"))
    ask = button(game, game.south, "Take my step back")
    assert [ask().status_code, ask().status_code, game.match.number] == [302, 409, 7]


def test_a_bot_plays_no_step_that_it_chose_before_a_takeback(site, monkeypatch):
    def play_otherwise(seconds):
        for _ in range(2):
            game.south.post(game.url + "takeback/")
        for step in ("move b2 a2", "end"):
            assert game.step(game.south, step).status_code == 200

    game = Game().play_full_handed()
    Match.objects.update(north=bot_player(level="cadet"), bot_due=timezone.now())
    monkeypatch.setattr(bots, "sleep", play_otherwise)
    assert bots.play_due_step()
    assert (game.match.number, game.match.to_move) == (8, "north")


@pytest.mark.parametrize("kind", KINDS)
def test_nobody_can_be_pestered(site, kind):
    game = ready_for(kind)
    for _ in range(MAX_OFFERS):
        assert game.south.post(f"{game.url}{kind}/").status_code == 302
        game.north.post(game.url + "decline/")
    assert game.south.post(f"{game.url}{kind}/", headers=JSON).json()["code"] == "too_many_offers"
    assert game.view(game.north)["offer"] is None


def test_repeating_an_offer_tells_nobody_again(site):
    game = ready_for("draw")
    game.south.post(game.url + "draw/")
    before = state(game)
    game.south.post(game.url + "draw/")
    assert state(game) == before


@pytest.mark.parametrize(("time", "matches"), [("5+10", 1), ("1d", 2), ("", 2)])
def test_a_live_rematch_does_not_start_without_the_one_who_offered_it(wait, time, matches):
    game = ready_for("rematch", time=time)
    game.south.post(game.url + "rematch/")
    accept = button(game, game.north, "Accept")
    wait(GONE.seconds + 1)
    accept()
    assert Match.objects.count() == matches


@pytest.mark.parametrize("route", ["", "here/", "say/"])
def test_a_lapsed_rematch_stays_lapsed_when_its_player_comes_back(wait, route):
    game = ready_for("rematch", time="5+10")
    game.south.post(game.url + "rematch/")
    accept = button(game, game.north, "Accept")
    wait(GONE.seconds + 1)
    (game.south.post if route else game.south.get)(game.url + route, {"phrase": "thanks"})
    assert (accept().status_code, Match.objects.count()) == (409, 1)


def test_a_takeback_leaves_both_a_whole_day_and_mails_the_asker(wait, member_client, mailoutbox):
    game = Game(time="1d", host=member_client).seat_south(member_client).play_full_handed()
    member_client.post("/account/turn-mail/", {"wanted": "yes"})
    send_due()
    game.south.post(game.url + "takeback/")
    wait(23 * 3600)
    game.north.post(game.url + "takeback/")
    send_due()
    assert [mail.subject for mail in mailoutbox] == ["Your turn in Armada, against a guest"]
    game.step(game.south, "end")
    assert game.view(game.north)["clocks"]["seconds"] == [86_400, 86_400]
