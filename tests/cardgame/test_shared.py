"""Pass-and-play, and matches that belong to an event."""

import re
from random import Random

import pytest
from django.test import Client

from cardgame.models import Match
from cardgame.services.match.starting import start_match
from crossfire_site.accounts.models import Player
from tests.armada import CARDS, JSON, dealt, set_position
from tests.support import HTMX, PASSWORD, has_word


class Device:
    def __init__(self, state=None):
        self.client = Client()
        self.url = self.client.post("/cards/new/", {"opponent": "shared", "rated": "on"}).url
        if state:
            set_position(self.match.code, state)

    @property
    def match(self):
        return Match.objects.get(code=self.url.split("/")[2])

    def view(self):
        return self.client.get(self.url + "view.json").json()

    def post(self, route, headers=HTMX, **data):
        data = {"number": self.match.number} | data
        return self.client.post(f"{self.url}{route}/", data, headers=headers)

    def everything(self):
        routes = ["", "view.json", "log/", "?draft=own:b1"]
        return "".join(self.client.get(self.url + route).text for route in routes)


@pytest.fixture
def device(site):
    return Device(dealt(south=["S01", "S02"], north=["S07"]))


def shows(text, card):
    return has_word(text, card) or CARDS[card].name in text


def test_no_hand_shows_between_turns_and_then_only_the_movers(device):
    assert not any(shows(device.everything(), card) for card in ("S01", "S02", "S07"))
    device.post("join")
    assert [shows(device.everything(), card) for card in ("S02", "S07")] == [True, False]
    answer = device.post("step", step="build S01 b1").text
    assert "Pass the device to North" in answer
    assert not any(shows(answer + device.everything(), card) for card in ("S02", "S07"))
    device.post("join")
    assert [shows(device.everything(), card) for card in ("S02", "S07")] == [False, True]


@pytest.mark.parametrize("headers", [HTMX, {}])
def test_a_card_that_ends_the_turn_is_shown_to_its_drawer_once(site, headers):
    device = Device(dealt(south=["S01"], north=["S07"], pile=["S30", "S31", "S32", "BATTLE"]))
    device.post("join")
    answer = device.post("step", headers, step="draw")
    assert not shows(Client().get(device.url).text, "S30")
    page = answer.text if headers else device.client.get(answer.url).text
    assert "South: see the card that you drew" in page
    assert [card for card in ("S01", "S07", "S30", "S31") if shows(page, card)] == ["S30"]
    assert not shows(device.everything(), "S30")


def test_a_late_press_neither_plays_nor_shows_for_the_next_player(device):
    device.post("join")
    device.post("step", step="draw")
    assert device.post("step", JSON, step="draw").json()["code"] == "covered"
    assert device.post("join", JSON, number=0).json()["code"] == "stale_step"
    assert (device.view()["covered"], device.match.number) == (True, 1)


def test_with_no_script_a_draft_is_posted_so_that_the_history_names_no_card(device):
    assert re.search('<form id="point" [^>]*method="post"', device.post("join").text)
    assert 'data-draft="card:S02"' in device.client.post(device.url, {"draft": "card:S02"}).text
    device.post("step", step="draw")
    assert not shows(device.client.post(device.url, {"draft": "card:S02"}).text, "S02")


def test_a_stranger_with_the_link_only_watches(device):
    stranger = Client()
    assert stranger.post(device.url + "join/", headers=JSON).json()["code"] == "seat_taken"
    device.post("join")
    assert not shows(stranger.get(device.url).text, "S01")
    assert device.view()["seat"] == "south"


def test_a_whole_match_is_unrated_names_a_seat_and_has_a_replay_and_a_rematch(site):
    device, random = Device(), Random(2)
    while device.match.to_move:
        device.post("join", {})
        device.post("step", {}, step=random.choice(device.view()["legal"]))
    verdict = {"draw": "A draw", "south": "South wins", "north": "North wins"}[device.match.result]
    assert not device.match.is_rated
    assert verdict in device.client.get(device.url).text
    assert device.client.get(device.url + "replay/").status_code == 200
    assert "Pass the device to South" in device.client.get(device.post("rematch", {}).url).text


def test_it_is_the_mover_who_resigns(device):
    for action in ("join", "step", "join"):
        device.post(action, step="draw")
    assert "North resigned" in device.post("resign").text


def test_it_follows_a_guest_into_an_account_on_norths_turn(device, member):
    for action in ("join", "step"):
        device.post(action, step="draw")
    device.client.post("/account/sign-in/", {"username": member.username, "password": PASSWORD})
    assert (device.match.south.user, device.match.north) == (member, None)
    assert shows(device.post("join").text, "S07")


def test_an_events_match_shows_its_own_names_and_the_way_back(site, member, member_client):
    seated = Player.objects.get_or_create(user=member)[0]
    terms = {"seat_names": ["Fox", "<Owl>"], "event_url": "/somewhere/"}
    url = start_match(south=seated, north=Player.objects.create(), **terms).get_absolute_url()
    watched = Client().get(url).text
    assert not has_word(watched, "Fox")  # only the event can say who is in it
    assert "&lt;Owl&gt;" in member_client.get(url).text
    assert member.username not in watched
    assert "/somewhere/" not in watched
    assert 'href="/somewhere/"' in member_client.post(url + "resign/", headers=HTMX).text
