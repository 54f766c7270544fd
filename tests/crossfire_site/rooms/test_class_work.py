"""What a class is set, and its report."""

import csv

import pytest
from django.test import Client

from crossfire_site.rooms.models import Room
from puzzles.models import Attempt
from puzzles.techniques import IDEAS
from tests.armada import JSON
from tests.classes import School, with_work
from tests.support import statements

pytestmark = pytest.mark.usefixtures("site")


def report_of(school, language="en", separator=","):
    text = school.teacher.get(school.url + "report.csv", headers={"Accept-Language": language}).text
    rows = csv.DictReader(text.removeprefix("\ufeff").splitlines(), delimiter=separator)
    return {next(iter(row.values())): row for row in rows}


def test_a_room_has_its_pupils_in_it_and_takes_nobody_else():
    school = School("Ann", "Bob", "Cy")
    work = school.set(pupils=[school.pupil(name).pk for name in ("Ann", "Bob")]).start()
    assert work.json(school["Ann"])["name"] == "Ann"
    for outsider in (Client(), school["Cy"]):
        assert work.do("join/", outsider, name="Di").json()["code"] == "class_only"
        assert work.json(outsider)["players"] == []
    assert work.do("status/", school["Ann"], status="left").status_code == 409
    assert work.do(work.page_of("Ann") + "put-back/").status_code == 409


def test_only_a_teacher_sets_work_and_for_someone():
    school = School("Ann")
    terms = {"kind": "homework", "numbers": "1", "class": school.url}
    asked = [
        school["Ann"].post("/rooms/new/", terms, headers=JSON),
        school.teacher.post("/rooms/new/", terms | {"class": "/classes/x/"}, headers=JSON),
        school.teacher.post("/rooms/new/", terms | {"pupils": ""}, headers=JSON),
    ]
    assert [one.json()["code"] for one in asked] == ["not_teacher", "unknown_class", "no_pupils"]
    assert not Room.objects.exists()


def test_a_rerun_stays_in_the_class_and_has_its_new_pupils():
    school = School("Ann")
    (work := school.set().start()).do("finish/")
    school.do("pupils/", names="Bob")
    work.url = work.do("again/").url
    assert list(work.points()) == ["Ann", "Bob"]
    assert school.json()["rooms"][-1] == work.url


def test_the_lesson_and_the_techniques_can_be_set_with_their_words():
    school = School("Ann")
    work = school.set(numbers="901-903, 951").start()
    assert "Drag both tiles onto the board" in school["Ann"].get(work.url + "boards/1/").text
    assert "Every cell needs a tile" in school["Ann"].get(work.url + "boards/4/").text
    work.lay("Ann")
    assert work.points() == {"Ann": 1}


def test_a_pupils_page_leads_to_their_next_board():
    school = School("Ann")
    done, begun = school.set(numbers="1").start(), school.set().start()
    school.set()  # not started
    race = school.set("race")
    done.lay("Ann")
    begun.lay("Ann")
    desk = school["Ann"].get("/classes/").context["desk"]
    assert [[piece.url for piece in pieces] for pieces in desk] == [
        *([race.url], [begun.url + "boards/2/"], [done.url])
    ]


def test_a_pupil_is_called_to_a_race_and_to_their_table():
    school = School("Ann", "Bob", "Cy")

    def call(name):
        return school[name].get("/classes/call.json").json()["go"]

    race = school.set("race", pupils=school.pupil("Ann").pk)
    assert call("Ann") == ""
    race.do("start/")
    assert (call("Ann"), call("Bob")) == (race.url, "")
    tournament = school.set("swiss", pupils=[school.pupil(name).pk for name in ("Bob", "Cy")])
    table = tournament.start().match_of("Bob").get_absolute_url()
    assert call("Bob") == table
    school["Bob"].get(table)
    assert call("Bob") == ""


def test_the_report_has_each_pupil_against_each_piece_of_work():
    school = with_work()
    rows = report_of(school)
    columns = "1. 1–3 solved", "1. 1–3 hints", "1. 1–3 solutions seen", "3. Homework boards"
    assert {name: [row[column] for column in columns] for name, row in rows.items()} == {
        "A1": ["1", "0", "0", "2"],
        "B2": ["0", "1", "1", ""],
        "C3": ["0", "0", "0", ""],
    }
    assert sorted(row["2. Round robin points"] for row in rows.values()) == ["0", "1", "1"]
    assert [row["stuck"] for row in rows.values()] == ["no", "yes", "no"]
    assert "," in report_of(school, "fr", ";")["A1"]["secondes"]


def test_a_pupil_is_stuck_on_what_their_hints_showed_or_else_on_the_boards_hardest_step(wait):
    school = School("Ann", "Bob", "Cy")
    work = school.set(numbers="40, 957").start()
    work.do("boards/1/hint/", school["Ann"])
    assert report_of(school)["Ann"]["stuck"] == "no"  # she has only just begun
    [technique] = Attempt.objects.get().techniques
    for name in ("Bob", "Cy"):
        work.lay(name, board=1, tiles=1)
    work.do("boards/2/restart/", school["Bob"])
    work.lay("Bob", board=2, tiles=1)
    wait(400)
    work.do("boards/2/undo/", school["Bob"])
    assert [row["stuck on"] for row in report_of(school).values()] == [
        IDEAS[technique].name,
        next(idea.name for idea in IDEAS.values() if idea.number == 957),
        "",
    ]


def test_an_absence_is_no_defeat_and_homework_does_not_end_it():
    school = School("Ann", "Bob", "Cy", "Di")
    tournament = school.set("swiss").start()
    for name in ("Ann", "Bob", "Cy"):
        tournament.json(school[name])
    tournament.do("absences/")
    school["Di"].get("/classes/")
    assert tournament.room.places.get(name="Di").is_absent
    assert [row["1. Swiss tournament absences"] for row in report_of(school).values()] == [*"0001"]
    assert "Absent" in school.teacher.get(school.url + school.page_of("Di")).text


def test_a_pupil_who_was_there_for_their_bye_keeps_it():
    school = School("Ann", "Bob", "Cy")
    tournament = school.set("tournament")
    *_matches, (name, _bye) = tournament.play_round()
    school[name].get("/classes/call.json")
    tournament.start().do("absences/")
    assert tournament.points()[name] == 1


def test_a_pupils_own_page_names_no_other():
    school = with_work()
    page = school.teacher.get(school.url + school.page_of("B2")).text
    assert "Solution seen" in page
    assert ">A1<" not in page
    assert ">C3<" not in page
    assert school.pupil("B2").code not in page


def test_the_export_has_the_boards_the_work_and_the_pairings():
    school = with_work()
    homework, tournament, _lesson = school.teacher.get(school.url + "export.json").json()["work"]
    states = [board["state"] for board in homework["results"]["B2"]]
    assert states == ["begun", "solution_seen", "not_opened"]
    assert len(homework["boards"]) == 3
    assert [one["result"] for one in tournament["pairings"]] == ["south", "south"]


def test_more_work_costs_the_report_no_more_queries():
    school, counts = with_work(), []
    for _ in range(2):
        with statements() as made:
            school.teacher.get(school.url + "report/")
        counts.append(len(made))
        school.set().start().lay("C3")
        school.set("swiss").play_round()
    assert counts[0] == counts[1]


def test_names_and_titles_stay_text_in_the_report():
    school = School("=1+1", "<b>Ann", title='"4/B"\n')
    school.set(title="x;=2").start()
    assert list(report_of(school)) == ["<b>Ann", "'=1+1"]
    assert ";=" not in school.teacher.get(school.url + "report.csv").text
    assert "<b>Ann" not in school.teacher.get(school.url + "report/").text
