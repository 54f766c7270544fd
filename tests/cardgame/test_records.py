"""A match's steps while it lasts, and its record once it has left the site and come back."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from cardgame.engine.cards import BATTLE
from cardgame.models import Match
from cardgame.services.match.starting import start_match
from cardgame.tactics.catalogue import shipped
from crossfire_site.accounts.models import Player
from tests.armada import JSON, Game, dealt

pytestmark = pytest.mark.usefixtures("site")


def upload(client, record):
    file = SimpleUploadedFile("record.json", json.dumps(record).encode())
    return client.post("/cards/upload/", {"record": file}).url.removesuffix("replay/")


def test_anyone_may_follow_the_steps_and_they_end_as_the_records():
    game = Game()
    assert Client().get(game.url + "steps.json").json() == {"steps": []}
    answer = Client().get(game.open().url + "steps.json")
    assert answer.json() == {"steps": ["build S01 b1", "build S07 b1"]}
    assert "no-store" in answer["Cache-Control"]
    game.south.post(game.url + "resign/")
    assert Client().get(game.url + "record.json").json()["steps"] == answer.json()["steps"]
    assert Client().get("/cards/nosuchmatch/steps.json").status_code == 404


def test_an_upload_keeps_its_players_names(client, member_client):
    game = Game(host=member_client).seat_south(member_client).open()
    game.north.post(game.url + "resign/")
    record = client.get(game.url + "record.json").json()
    assert record["names"] == ["Morgan", ""]
    url = upload(client, record)
    for page in (client.get(url).text, client.get(url + "replay/").text):
        assert "<b>Morgan</b>" in page
        assert "/players/Morgan/" not in page  # anyone can write any name in a file
    assert client.get(url + "record.json").json() == record


@pytest.mark.parametrize("names", ["Ann", ["Ann"], [1, None], ["A\0nn", " "], {"south": "Ann"}])
def test_names_that_cannot_be_shown_are_left_out(client, names):
    record = client.get("/cards/tactics/1/record.json").json()
    assert (
        client.get(upload(client, record | {"names": names}) + "record.json").json().get("names")
        is None
    )


def test_an_events_nicknames_stay_out_of_the_record(member, member_client):
    seated = Player.objects.get_or_create(user=member)[0]
    terms = {"seat_names": ["Fox", "Owl"], "event_url": "/somewhere/"}
    url = start_match(south=seated, north=Player.objects.create(), **terms).get_absolute_url()
    member_client.post(url + "resign/")
    assert "names" not in member_client.get(url + "record.json").json()


def test_a_tactics_record_can_be_played_on_from_its_position(client):
    record = client.get("/cards/tactics/1/record.json").json()
    url, at = upload(client, record), len(record["steps"])
    assert 'id="play-on"' in client.get(url + "replay/", {"at": at}).text
    view = client.get(client.post(url + "retry/", {"at": at}).url + "view.json").json()
    assert view["hand"] == list(shipped()[0].after().view.hand)
    assert shipped()[0].solution[0] in view["legal"]


def test_there_is_no_playing_on_after_the_battle(client):
    record = client.get("/cards/tactics/1/record.json").json()
    pile = [card for card in record["pile"] if card != BATTLE]
    url = upload(
        client, record | {"pile": [*pile[:9], BATTLE, *pile[9:]], "steps": ["build S25 d1"]}
    )
    assert Match.objects.get().result == "south"
    assert 'id="play-on"' not in client.get(url + "replay/", {"at": 1}).text
    assert client.post(url + "retry/", {"at": 1}, headers=JSON).json()["code"] == "no_turn"


def test_the_tie_breaks_totals_are_in_one_order_for_the_loser_too():
    fleets = {"a1": "S06"}, {"b1": "S01"}
    game = Game(dealt(fleets=fleets, pile=[BATTLE], tie_break=True))
    game.step(game.south, "draw")
    most, fewest = (max(pair) for pair in game.view(game.south)["strengths"][:2])
    for client in (game.south, game.north):
        page = client.get(game.url).text
        assert f"on the tie-break, {most} to {fewest}" in page
        assert f"total strength counts: {most} to {fewest}" in page
