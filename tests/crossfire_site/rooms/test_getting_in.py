from datetime import date

import pytest
from django.test import Client

from crossfire_site.accounts.models import Player
from crossfire_site.rooms.models import MAX_PEOPLE, Place, Room
from tests.armada import JSON
from tests.rooms import Class
from tests.support import HTMX, PASSWORD, at_once


def sign_in(client):
    answer = client.post("/account/sign-in/", {"username": "Morgan", "password": PASSWORD})
    assert answer.status_code == 302


@pytest.mark.parametrize("kind", ["swiss", "round_robin"])
def test_a_guest_opens_a_room_with_only_its_kind(site, kind):
    school = Class(kind)
    page = school.organiser.get(school.url).text
    assert school.room.code in page
    assert f"http://testserver{school.url}" in page
    assert 'class="segno"' in page
    assert school.room.rounds == (4 if kind == "swiss" else None)
    found = school.json()
    assert [found[key] for key in ("round", "players", "pairings", "match")] == [0, [], [], None]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"kind": "party"}, "homework, race, swiss, round_robin"),
        ({"kind": "swiss", "rounds": "0"}, "rounds"),
        ({"kind": "swiss", "deck": "none"}, "deck"),
        ({"kind": "race", "numbers": "1, 9999"}, "no challenge 9999"),
        ({"kind": "race", "numbers": "1-80"}, "at most 30"),
        ({"kind": "homework", "numbers": "1", "last_day": "2020-01-01"}, "from today"),
    ],
)
def test_bad_terms_name_their_cause_and_make_nothing(site, client, fields, cause):
    answer = client.post("/rooms/new/", fields, headers=JSON)
    assert answer.status_code == 422
    assert cause in answer.json()["error"]
    assert client.post("/rooms/new/", fields).status_code == 422
    assert not Room.objects.exists()
    assert not Player.objects.exists()


def test_a_code_leads_to_its_room_however_it_is_typed(site, client):
    school = Class("swiss")
    code = school.room.code
    for typed in (code, f" {code[:3].lower()}-{code[3:]} "):
        assert client.get("/rooms/", {"code": typed}).url == school.url
    assert client.get(f"/rooms/{code.lower()}/").url == school.url
    assert code not in client.get("/rooms/").text


def test_wrong_codes_are_throttled_but_never_lock_the_class_out(site, settings):
    settings.LIMITS = settings.LIMITS | {"codes": (3, 600)}
    school, elsewhere = Class("swiss"), Client(REMOTE_ADDR="192.0.2.7")
    right = {"code": school.room.code}
    for client in (Client(), elsewhere):
        tries = [client.get("/rooms/", {"code": "AAAAAA"}).status_code for _ in range(4)]
        assert tries == [404, 404, 404, 429]
        assert client.get("/rooms/AAAAAA/").status_code == 429
    assert Client().get("/rooms/", right).url == school.url  # the organiser's own address
    assert elsewhere.get("/rooms/", right).status_code == 429
    school.join("Ann", elsewhere)  # by the link
    assert Client(REMOTE_ADDR="192.0.2.7").get("/rooms/", right).url == school.url


def test_nicknames_are_in_any_script_and_unique_in_any_case(site):
    names = "Zoë", "李小龍", "مریم", "अनु", "🐙", "<b>=1+1</b>"
    school = Class("swiss", *names)
    assert tuple(school.points()) == names
    assert "<b>=1+1" not in school.organiser.get(school.url).text
    players = Player.objects.count()
    for name, code in [
        ("ZOE\u0308 ", "name_taken"),
        (" \u2800", "no_name"),
        ("x" * 33, "long_name"),
        ("a\u202eb", "bad_name"),
        ("a\0", "bad_name"),
        ("You", "bad_name"),
    ]:
        assert school.do("join/", Client(), name=name).json()["code"] == code
    assert Player.objects.count() == players
    Class("swiss", "Zoë")


def test_joining_twice_keeps_one_place(site):
    school = Class("swiss", "Ann")
    assert school.do("join/", school["Ann"], name="Annie").status_code == 302
    assert school.points() == {"Ann": 0}


def test_the_last_place_and_a_name_go_to_one_person_each(shared_site):
    school = Class("swiss")
    clients = [Client() for _ in range(4)]
    at_once(*(lambda one=one: school.do("join/", one, name="Ann") for one in clients))
    assert school.points() == {"Ann": 0}
    room = school.room
    Place.objects.bulk_create(Place(room=room, name=n, name_key=n) for n in range(MAX_PEOPLE - 2))
    jobs = [lambda one=one: school.do("join/", Client(), name=one) for one in "wxyz"]
    refusals = [one.json() for one in at_once(*jobs) if one.status_code != 302]
    assert (
        refusals == [{"error": "This room is full: it holds 200 people.", "code": "room_full"}] * 3
    )


def test_signing_in_keeps_place_work_and_the_running_of_the_room(site, member):
    school = Class("homework", "Ann").start()
    school.lay("Ann")
    sign_in(school["Ann"])
    assert school.json(school["Ann"])["name"] == "Ann"
    assert school.points() == {"Ann": 1}
    sign_in(school.organiser)
    assert school.do("door/", door="closed").status_code == 302


def test_signing_in_keeps_the_seat(site, member):
    school = Class("swiss", "Ann", "Bob").start()
    sign_in(school["Ann"])
    school.resign("Ann")
    assert school.points() == {"Bob": 1, "Ann": 0}
    table = school["Bob"].get(school.json(school["Bob"])["match"]).text
    assert "Ann" in table
    assert "Morgan" not in table


@pytest.mark.parametrize(("has_played", "kept"), [(False, "Guest"), (True, "Member")])
def test_one_who_turns_out_to_hold_two_places_loses_no_result(
    site, member_client, has_played, kept
):
    school = Class("homework", "Guest").start()
    school.join("Member", member_client)
    school.lay("Guest")
    if has_played:
        school.lay("Member")
    sign_in(school["Guest"])
    assert school.json(school["Guest"])["name"] == kept
    assert school.points() == {"Guest": 1} | ({"Member": 1} if has_played else {})
    assert ("What you did as “Guest” stays" in school["Guest"].get("/").text) == has_played


def test_putting_back_moves_the_place_and_nothing_of_the_account(site, member_client):
    school = Class("homework").start()
    school.join("Ann", member_client)
    school.lay("Ann", tiles=2)
    tablet = school.join("Ann again")
    school.do("door/", door="closed")
    link = school.return_link("Ann")
    assert tablet.get("/rooms/", {"code": link.split("/")[-2]}).url == link
    assert "Are you" in tablet.get(link).text
    assert [tablet.post(link).status_code for _ in range(2)] == [302, 302]
    assert len(tablet.get(school.url + "boards/1/progress.json").json()["placement"]) == 2
    assert school.points() == {"Ann": 0}
    assert "Morgan" not in tablet.get("/account/").text
    assert member_client.get(school.url + "boards/1/").status_code == 403
    school.do(school.page_of("Ann") + "put-back/")
    assert Client().post(link).status_code == 404


def test_putting_back_moves_the_seat(site):
    school = Class("swiss", "Ann", "Bob").start()
    link, table = school.return_link("Ann"), school.json(school["Ann"])["match"]
    assert school["Bob"].post(link, headers=JSON).json()["code"] == "has_place"
    (tablet := Client()).post(link)
    assert tablet.get(table + "view.json").json()["seat"]
    assert school["Ann"].get(table + "view.json").json()["seat"] is None


def test_renaming_removing_and_the_door(site):
    school = Class("swiss", "Rude", "Bob").start()
    school.join("Di")
    page = school.page_of("Rude")
    assert school.do(page + "rename/", name="bob").json()["code"] == "name_taken"
    school.do(page + "rename/", name="Ann")
    assert sorted(school.match_of("Bob").seat_names) == ["Ann", "Bob"]
    school.do(page + "status/", status="removed")
    assert school.points() == {"Bob": 1, "Di": 0}
    assert school.do("join/", school["Rude"], name="Cy").json()["code"] == "removed"
    school.do(page + "status/", status="in")
    assert school.points() == {"Bob": 1, "Ann": 0, "Di": 0}
    school.do("door/", door="closed")
    assert school.do("join/", Client(), name="Cy").json()["code"] == "door_closed"
    school.join("Teacher", school.organiser)


def test_a_second_device_runs_the_room_until_its_link_is_replaced(site):
    school, phone = Class("swiss", "Ann", "Bob"), Client()
    key = school.room.organiser_key
    link = f"{school.url}organise/{key}/"
    assert key not in school["Ann"].get(school.url).text
    assert key not in school.organiser.get(school.url + "projector/").text
    phone.get(link)
    assert school.do("start/", phone).status_code == 403
    phone.post(link)
    assert school.do("start/", phone).status_code == 302
    school.do("new-link/")
    assert school.do("door/", phone, door="closed").status_code == 403
    assert phone.post(link).status_code == 404


def test_an_open_page_of_a_deleted_room_is_told_so(site):
    school = Class("swiss", "Ann")
    school.do("delete/")
    onward = school["Ann"].get(school.url, headers=HTMX)["HX-Redirect"]
    assert "has been deleted" in school["Ann"].get(onward).text


def test_a_nickname_that_only_looks_different_is_taken(site):
    school = Class("swiss", "Ann", "Bill", "Саша", "Al", "A1", "Ann 2", "Zoe", "Zoë")
    for name in ("\u0410nn", "\u0391nn", "BiII", "C\u0430\u0448\u0430"):
        assert school.do("join/", Client(), name=name).json()["code"] == "name_taken"


def test_a_pasted_link_does_for_a_code(site, client):
    school = Class("swiss")
    for path in (school.url, f"/rooms/{school.room.code.lower()}"):
        assert client.get("/rooms/", {"code": f"https://example.org{path}"}).url == school.url
    assert client.get("/rooms/", {"code": "https://example.org/rooms/none/"}).status_code == 404


def test_a_pasted_nickname_loses_the_unseen_marks_round_it(site):
    assert Class("swiss", "\u202aAnn\u202c\u200f").points() == {"Ann": 0}


def test_a_last_day_is_read_as_people_write_it_unless_it_is_ambiguous(site, client, set_time):
    set_time("2027-01-01T12:00")
    for text in ("2027-03-31", "31/03/2027", "2027/3/31", "31 mars 2027"):
        assert Class("homework", last_day=text).room.last_day == date(2027, 3, 31)
    terms = {"kind": "homework", "numbers": "1", "last_day": "03/04/2027"}
    refused = client.post("/rooms/new/", terms, headers=JSON)
    assert "it could be 2027-03-04 or 2027-04-03" in refused.json()["error"]
