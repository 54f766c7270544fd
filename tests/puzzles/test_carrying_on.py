"""Where the list's first button leads, and what it says."""

import re

import pytest
from django.test import Client

from crossfire_site.accounts.models import Player
from puzzles.models import Challenge
from tests.puzzles.support import lay_all, post
from tests.support import PASSWORD

DAILY = "/puzzles/daily/"
START = "Start with the lesson", "/puzzles/901/"


def button(client):
    page = client.get("/puzzles/").text
    link, label = re.search(r'class="button primary" href="(.*?)">(.*?)<', page).groups()
    return label, client.get(link).url


def lay(client, number, tiles=None):
    lay_all(client, Challenge.objects.get(number=number).solution[:tiles], f"/puzzles/{number}/")


def skip(client):
    link = re.search(r'href="([^"]*)">Skip the lesson', client.get("/puzzles/901/").text)[1]
    assert client.get(link).url == "/puzzles/1/"


@pytest.mark.parametrize("action", ["hint", "turn", "solution"])
def test_a_look_at_the_daily_leaves_the_lesson_first(site, client, set_time, action):
    set_time("2030-03-04 12:00")
    post(client, action, {"tile": "A"}, DAILY)
    assert button(client) == START


def test_a_visitors_skip_is_remembered_with_no_row(site, client):
    skip(client)
    assert button(client) == ("Carry on", "/puzzles/1/")
    assert "/puzzles/9" not in client.get("/puzzles/suggested/").url
    assert not Player.objects.exists()


def test_a_members_skip_is_remembered_on_another_device(site, member, member_client):
    skip(member_client)
    (elsewhere := Client()).force_login(member)
    assert button(elsewhere) == ("Carry on", "/puzzles/1/")
    assert elsewhere.get("/puzzles/suggested/").url == "/puzzles/1/"


def test_a_visitors_skip_goes_with_them_into_an_account(site, client, member):
    skip(client)
    client.post("/account/sign-in/", {"username": member.username, "password": PASSWORD})
    (elsewhere := Client()).force_login(member)
    assert button(elsewhere) == ("Carry on", "/puzzles/1/")


def test_carry_on_goes_to_where_the_player_left_off(site, client):
    lay(client, 901)
    assert button(client) == ("Carry on", "/puzzles/902/")
    lay(client, 7, tiles=1)
    lay(client, 40, tiles=1)
    assert button(client) == ("Carry on", "/puzzles/40/")
    lay(client, 40)
    assert button(client)[1] == "/puzzles/7/"
    lay(client, 7)
    assert button(client)[1] == "/puzzles/8/"


def test_an_unfinished_fresh_one_waits_until_another_is_played(site, client):
    url = client.post("/puzzles/fresh/", {"size": "5", "mode": "navy", "level": "starter"}).url
    post(client, "lay", Challenge.objects.get(kind="fresh").solution[0], url)
    assert button(client) == ("Carry on", url)
    lay(client, 1)
    assert button(client)[1] == "/puzzles/2/"
