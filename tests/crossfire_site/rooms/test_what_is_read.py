"""Who sees what of a room, and whether it is true."""

import csv
from datetime import timedelta
from functools import partial

import pytest
from django.test import Client

from crossfire_site.core.http import Refusal
from crossfire_site.live.selectors import version_of
from crossfire_site.profiles.tasks import tidy
from crossfire_site.rooms.models import Room
from crossfire_site.rooms.presenters.work import Grid
from crossfire_site.rooms.services.boards import playable_exercise
from puzzles.engine.notation import read_laid
from puzzles.services import changing, progress
from puzzles.stopwatch import median_time
from tests.rooms import Class
from tests.support import HTMX

pytestmark = pytest.mark.usefixtures("site")


@pytest.mark.parametrize("kind", ["homework", "race", "swiss"])
def test_only_those_who_are_in_see_names(kind):
    school = Class(kind, "Wilhelmina", "Barnaby").start()
    for page in ("", "room.json"):
        assert "Wilhelmina" not in Client().get(school.url + page).text
        assert "Wilhelmina" in school["Wilhelmina"].get(school.url + page).text
        assert ("Wilhelmina" in school["Barnaby"].get(school.url + page).text) == (
            kind != "homework"
        )


def test_only_those_who_are_in_see_the_names_at_a_table():
    school = Class("swiss", "Wilhelmina", "Barnaby").start()
    school.join("Late")
    table = school.match_of("Barnaby").get_absolute_url()
    school.resign("Barnaby")
    for page in ("", "log/", "replay/", "view.json", "record.json"):
        assert "Wilhelmina" not in Client().get(table + page).text
    for client in (school.organiser, school["Late"]):
        assert "Wilhelmina" in client.get(table).text
        assert "Wilhelmina" in client.get(table + "replay/").text


def test_a_restart_a_pencil_mark_and_a_copied_solution_are_not_taken_for_something_else():
    school = Class("homework", "Ann", "Bob", "Cy", "Di", "Ed", "Flo", numbers="1").start()
    school.lay("Ann", tiles=2)
    school.do("boards/1/restart/", school["Ann"])
    tile = school.room.exercises.get().content["solution"][0]
    school.do("boards/1/lay/", school["Bob"], pencil="outline", **tile)
    school.do("boards/1/solution/", school["Cy"])
    school.lay("Cy")
    school["Di"].get(school.url + "boards/1/")
    school.lay("Flo")
    [column] = Grid(school.room).columns
    assert (column.solved, column.missed, column.not_begun) == (1, 3, 2)
    assert school.organiser.get(school.url).text.count("✓") == 1
    assert "✓" not in school["Cy"].get(school.url).text
    rows = csv.DictReader(school.organiser.get(school.url + "results.csv").text.splitlines())
    assert {row["name"]: row["board 1 state"] for row in rows} == {
        **{"Ann": "begun", "Bob": "begun", "Cy": "solution_seen"},
        **{"Di": "opened", "Ed": "not_opened", "Flo": "solved"},
    }


def test_the_csv_is_french_for_a_french_reader():
    school = Class("round_robin", "Ann", "Bob,=1").start()
    school.do(f"pairings/{school.json()['results'][0]['id']}/settle/", result="draw")
    text = school.organiser.get(school.url + "results.csv", headers={"Accept-Language": "fr"}).text
    heading, first, _second = text.removeprefix("\ufeff").splitlines()
    assert heading.startswith("rang;nom;statut;points;")
    assert first.startswith("1;Ann;présent;0,5;0,5;Bob,'=1;")


def test_a_median_of_two_is_halfway():
    assert median_time([timedelta(seconds=25), timedelta(seconds=137)]) == timedelta(seconds=81)


def test_a_last_day_ends_at_the_organisers_midnight(set_time):
    set_time("2027-03-02T03:00")  # still the 1st there
    school = Class("homework", "Ann", last_day="2027-03-01", timezone="America/Los_Angeles").start()
    assert "(America/Los_Angeles)" in school["Ann"].get(school.url).text
    school.do("settings/", hints="off")
    for time, status in [("07:59", "playing"), ("08:00", "over")]:
        set_time(f"2027-03-02T{time}")
        assert school.json()["status"] == status
    assert Class("homework", timezone="Mars/Olympus").json()["timezone"] == "UTC"


def test_closed_homework_has_no_timer_and_can_be_let_go_on(set_time):
    set_time("2027-03-01T23:59:50")
    school = Class("homework", "Ann", last_day="2027-03-01").start()
    board = school.url + "boards/1/"
    school.lay("Ann", tiles=1)
    set_time("2027-03-02T00:00:10")
    assert 'id="timer"' not in school["Ann"].get(board).text
    assert school["Ann"].post(board + "clock.json", {"sign": "still"}).json()["seconds"] == 0
    assert "Let it go on" in school.organiser.get(school.url).text
    school.do("reopen/")
    school.lay("Ann")
    assert school.points() == {"Ann": 1}


def test_a_move_that_was_waiting_when_the_room_ended_does_not_land():
    school = Class("race", "Ann", numbers="1").start()
    room, last = school.room, school.room.exercises.get().content["solution"][-1]
    school.lay("Ann", tiles=-1)
    playable = playable_exercise(room=room, place=room.places.get(), position=1)
    school.do("finish/")
    with pytest.raises(Refusal, match="This race is over"):
        changing.act(playable.solver, playable, partial(progress.lay, laid=read_laid(last)))
    assert school.points() == {"Ann": 0}


@pytest.mark.parametrize("page", ["", "results.csv"])
def test_opening_a_room_keeps_it(wait, page):
    school = Class("homework", "Ann").start()
    for _ in range(3):
        wait(timedelta(80).total_seconds())
        tidy.call()
        assert school.organiser.get(school.url + page).status_code == 200


def test_a_removed_person_and_their_name_stay_out_of_the_rerun_and_off_the_table():
    school = Class("swiss", "Rudeword", "Bob").start()
    table = school.match_of("Bob").get_absolute_url()
    school.do(school.page_of("Rudeword") + "status/", status="removed")
    assert "Rudeword" not in school["Bob"].get(table).text
    school.url = school.do("again/").url
    assert school.do("join/", school["Rudeword"], name="Cy").json()["code"] == "removed"
    assert school.do("join/", Client(), name="rudeword").json()["code"] == "name_taken"


def test_the_old_code_and_an_open_board_lead_to_the_rerun(client):
    school = Class("homework", "Ann").start()
    rerun, board = school.do("again/").url, school.url + "boards/1/"
    assert school["Ann"].get(board + "?recheck=").url == rerun
    assert school["Ann"].get(f"{board}?recheck={Room.objects.last().pk}").url == board
    assert rerun in client.get("/rooms/", {"code": school.room.code}, follow=True).text
    school.do("finish/")
    assert client.get("/rooms/", {"code": school.room.code}).url == rerun


def test_a_table_of_a_deleted_room_is_told_and_led_away():
    school = Class("swiss", "Ann", "Bob").start()
    match = school.match_of("Ann")
    school.do("delete/")
    assert version_of(match.topic) > match.version
    assert school["Ann"].get(match.get_absolute_url(), headers=HTMX)["HX-Redirect"] == "/cards/"
