"""A device is not a person."""

import re

import pytest
from django.test import Client

from tests import members
from tests.armada import JSON
from tests.rooms import Class
from tests.support import HTMX, PASSWORD, has_word

pytestmark = pytest.mark.usefixtures("site")

BROWSER = {"Accept": "text/html"}


def sitting_on(page):
    return re.search(r'name="sitting" value="(.*?)"', page.text)[1]


def sign_in(client, **answer):
    data = {"username": "Morgan", "password": PASSWORD, **answer}
    return client.post("/account/sign-in/", data, headers=BROWSER)


def test_two_people_share_a_tablet_and_each_goes_on_with_their_own_code():
    school = Class("homework", "Ann").start()
    tablet, home = school["Ann"], Client()
    school.lay("Ann")
    code = school.json(tablet)["own_code"]
    assert code in tablet.get(school.url).text
    school.do("someone-else/", tablet)
    assert not has_word(tablet.get(school.url).text, "Ann")
    school.join("Bob", tablet)
    school.lay("Bob", board=2, tiles=2)
    link = home.get("/rooms/", {"code": code.lower()}).url
    home.post(link)
    school.people["Ann"] = home
    school.lay("Ann", board=2)
    assert school.points() == {"Ann": 2, "Bob": 0}
    tablet.post(link, {"make_way": ""})  # the code lasts, and Bob keeps his place
    assert school.json(tablet)["name"] == "Ann"
    assert [one["status"] for one in school.json()["players"]] == ["in", "in"]


def test_an_own_code_leads_into_the_rerun_too_until_it_is_replaced():
    first, home = Class("homework", "Ann").start(), Client()
    code, second = first.json(first["Ann"])["own_code"], first.do("again/").url
    home.post(home.get("/rooms/", {"code": code}).url)
    assert [home.get(url + "room.json").json()["name"] for url in (first.url, second)] == [
        "Ann"
    ] * 2
    first.do(first.page_of("Ann") + "put-back/")
    assert Client().get("/rooms/", {"code": code}).status_code == 404


@pytest.mark.parametrize("answer", [{"guest": "other"}, {}])
def test_a_sign_in_takes_nothing_unless_they_say_that_it_is_theirs(member, answer):
    school = Class("homework", "Ann").start()
    device = school["Ann"]
    members.lay(device, 1, 2)
    form = device.get("/account/sign-in/").text
    assert "as <bdi>Ann</bdi>. Was it you?" in form
    assert "checked" not in form
    sign_in(device, **answer)
    assert school.json(device)["name"] is None
    assert members.progress(device, 1)["placement"] == []
    [guest] = device.get("/account/").context["earlier_guests"]
    device.post(f"/account/earlier/{guest.pk}/")  # it was theirs after all
    assert school.json(device)["name"] == "Ann"
    assert len(members.progress(device, 1)["placement"]) == 2


def test_an_account_keeps_its_own_place_though_it_had_left(member_client):
    school = Class("homework").start()
    school.join("Ann", member_client)
    school.lay("Ann")
    school.do("status/", member_client, status="left")
    member_client.post("/account/sign-out/")
    school.join("Ann again", member_client).get(school.url + "boards/1/")
    sign_in(member_client, guest="mine")
    assert school.json(member_client)["name"] == "Ann"
    assert school.points() == {"Ann": 1}


def test_a_page_that_was_left_open_moves_nothing_for_the_next_person():
    school = Class("homework", "Ann").start()
    tablet, board = school["Ann"], school.url + "boards/1/"
    move = school.room.exercises.first().content["solution"][0]
    move["sitting"] = sitting_on(tablet.get(board))
    school.do("someone-else/", tablet)
    school.join("Bob", tablet)
    assert tablet.post(board + "lay/", move, headers=JSON).json()["code"] == "someone_else"
    assert tablet.post(board + "lay/", move, headers=HTMX)["HX-Redirect"]
    assert tablet.get(board + "progress.json").json()["placement"] == []


def test_a_guests_open_page_goes_on_after_they_sign_in(member, client):
    members.lay(client, 1, 1)
    sitting = sitting_on(client.get("/puzzles/1/"))
    sign_in(client, guest="mine")
    client.post("/puzzles/1/undo/", {"sitting": sitting})
    assert members.progress(client, 1)["placement"] == []


@pytest.mark.parametrize("end", ["sign-out", "new password"])
def test_a_members_stopwatch_does_not_pass_to_the_next_person(member, member_client, wait, end):
    for _ in range(2):
        wait(20)
        seconds = member_client.post("/puzzles/1/clock.json", {"sign": "still"}).json()["seconds"]
    assert seconds == 20
    if end == "sign-out":
        member_client.post("/account/sign-out/")
    else:
        member.set_password("another")
        member.save()
    assert member_client.post("/puzzles/1/clock.json", {"sign": "still"}).json()["seconds"] == 0


def test_a_skipped_lesson_does_not_pass_to_the_next_person(client):
    client.get("/puzzles/next/?after=907")
    assert client.get("/puzzles/next/").url == "/puzzles/1/"
    client.post("/classes/leave/")
    assert client.get("/puzzles/next/").url == "/puzzles/901/"
