"""What programs and rooms get: refusals with codes, seating two players, and word of the end."""

from html import unescape
from urllib.parse import urljoin

import pytest
from django.test import Client

from cardgame.engine.cards import BATTLE
from cardgame.models import Match
from cardgame.services.clocks.sweep import sweep
from cardgame.services.match.acting import act
from cardgame.services.match.ending import Resign
from cardgame.services.match.offers import Draw
from cardgame.services.match.starting import start_match
from cardgame.signals import match_ended
from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal
from crossfire_site.profiles.services.removal import remove_player
from tests.armada import JSON, Game, dealt, set_position


@pytest.mark.parametrize(
    ("who", "route", "data", "status", "code"),
    [
        ("stranger", "step/", {}, 403, "not_seated"),
        ("stranger", "here/", {}, 403, "not_seated"),
        ("stranger", "join/", {}, 409, "seat_taken"),
        ("south", "step/", {}, 422, "no_number"),
        ("south", "step/", {"number": 1}, 409, "stale_step"),
        ("south", "step/", {"number": 2, "step": "fly"}, 422, "illegal_step"),
        ("north", "step/", {"number": 2, "step": "draw"}, 422, "not_your_turn"),
        ("south", "abort/", {}, 409, "too_late"),
        ("south", "claim/", {}, 409, "too_early"),
        ("south", "takeback/", {}, 422, "no_takeback"),
        ("south", "rematch/", {}, 409, "no_rematch"),
        ("south", "say/", {}, 422, "unknown_phrase"),
        ("south", "../new/", {"deck": "none"}, 422, "unknown_deck"),
        ("south", "../new/", {"rated": "on"}, 403, "members_only"),
        ("south", "../upload/", {}, 422, "invalid"),
    ],
)
def test_a_refusal_has_a_code_for_programs(site, who, route, data, status, code):
    game = Game().open()
    client, url = getattr(game, who, Client()), urljoin(game.url, route)
    answer = client.post(url, data, headers=JSON)
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    page = client.post(url, data, headers={"Accept": "*/*"})
    assert page.status_code == status
    assert answer.json()["error"] in unescape(page.text)


def test_two_given_players_are_seated_as_asked(site):
    south, north, gone = (Player.objects.create() for _ in range(3))
    match = start_match(south=south, north=north, time_control="5+10")
    match.refresh_from_db()
    assert (match.players, match.to_move) == ((south, north), "south")
    assert match.deadline
    Player.objects.filter(pk=gone.pk).delete()
    for terms in ({"north": south}, {"north": gone}, {"north": north, "is_rated": True}):
        with pytest.raises(Refusal):
            start_match(south=south, **terms)
    assert Match.objects.count() == 1


@pytest.mark.parametrize("ending", ["battle", "resignation", "draw", "flag", "removal"])
def test_every_ending_is_told_once_and_after_its_commit(
    wait, django_capture_on_commit_callbacks, request, ending
):
    def listen(match, **signal):
        told.append((match.code, match.result, match.ended_at))

    game, told = Game(time="5+10").open(), []
    match_ended.connect(listen)
    request.addfinalizer(lambda: match_ended.disconnect(listen))
    with django_capture_on_commit_callbacks(execute=True):
        if ending == "battle":
            set_position(game.code, dealt(pile=[BATTLE]))
            game.step(game.south, "draw")
        elif ending == "resignation":
            act(game.code, game.match.south, Resign())
        elif ending == "draw":
            for player in game.match.players:
                act(game.code, player, Draw())
        elif ending == "removal":
            remove_player(player=game.match.south)
        wait(311)
        sweep()
        game.north.post(game.url + "say/", {"phrase": "thanks"})
        assert told == []
    assert game.match.ended_at
    assert told == [(game.code, game.match.result, game.match.ended_at)]
