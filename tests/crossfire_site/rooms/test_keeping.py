"""Results as CSV, running again, and what becomes of rooms and their people in the end."""

import csv
from datetime import timedelta

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from cardgame.models import Match
from crossfire_site.accounts.models import Player
from crossfire_site.live.models import Topic
from crossfire_site.profiles.tasks import tidy
from crossfire_site.rooms.models import Place, Room
from puzzles.models import Attempt, Progress
from tests.rooms import Class
from tests.support import PASSWORD, run_command


def sheet(school):
    text = school.organiser.get(school.url + "results.csv").content.decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines()))


def test_nicknames_stay_text_in_the_csv(site):
    guarded = {"=1+1": "'=1+1", "@x": "'@x", "007": "'007", "1/2": "'1/2", "a;=B1": "a;'=B1"}
    guarded |= {name: f"'{name}" for name in ("Mar 1", "May-5", "VRAI", "#N/A")}
    guarded |= {"Marc 1": "Marc 1", 'Zoë, "Z"': 'Zoë, "Z"', "李": "李"}
    school = Class("swiss", *guarded)
    pairings = school.play_round()
    rows = {row["name"]: row for row in sheet(school)}
    assert rows.keys() == set(guarded.values())
    for south, north in pairings:
        row = rows[guarded[south]]
        assert (row["points"], row["round 1 opponent"]) == ("1", guarded.get(north, ""))


def test_the_csv_of_homework(site):
    school = Class("homework", "Ann", "Bob").start()
    school.do("boards/2/hint/", school["Bob"])
    school.lay("Bob", 2)
    bob, ann = sheet(school)
    assert (bob["solved"], bob["board 2 outcome"], bob["board 2 hints"]) == ("1", "hinted", "1")
    assert (ann["name"], ann["board 2 outcome"], ann["board 2 seconds"]) == ("Ann", "unsolved", "")


def test_running_again_keeps_the_people_and_the_old_results(site):
    school = Class("race", "Ann", "Bob", "Rude", minutes=7).start()
    school.lay("Ann")
    school.do(school.page_of("Rude") + "status/", status="removed")
    first, again = school.url, school.do("again/").url
    assert school.do("again/").url == again
    assert school.json(school["Bob"])["sequel"] == again
    assert school.points() == {"Ann": 1, "Bob": 0}
    school.url = again
    assert (school.room.minutes, school.room.exercises.count(), school.room.round) == (7, 3, 0)
    assert school.start().points() == {"Ann": 0, "Bob": 0}
    assert school["Ann"].get(again + "boards/1/progress.json").json()["placement"] == []
    school.url = school.do("again/", kind="round_robin").url
    assert len(school.start().json()["pairings"]) == 1
    assert school.do("again/").json()["code"] == "round_in_play"
    assert school.organiser.get(first).status_code == 200


def test_deleting_leaves_nothing_of_a_room(site):
    homework, swiss = Class("homework", "Ann").start(), Class("swiss", "Ann", "Bob").start()
    homework.lay("Ann")
    for school in (homework, swiss):
        assert school.do("delete/", school["Ann"]).status_code == 403
        assert school.do("delete/").status_code == 302
    assert not any(model.objects.exists() for model in (Room, Place, Match, Progress, Attempt))
    assert Player.objects.count() == 5  # the people themselves


def test_tidying_takes_a_room_after_90_idle_days_and_none_of_its_people_before(site, set_time):
    set_time("2027-01-01T09:00")
    idle = Class("homework", "Ann").start()
    due_later = Class("homework", "Bob", last_day="2027-02-01")
    set_time("2027-03-31T09:00")
    topics, players = Topic.objects.count(), Player.objects.count()
    tidy.call()
    assert (Topic.objects.count(), Player.objects.count()) == (topics, players)
    assert idle.room.places.get().player
    set_time("2027-04-02T09:00")
    tidy.call()
    assert list(Room.objects.all()) == [due_later.room]
    Topic.objects.update(changed_at=timezone.now() - timedelta(2))
    tidy.call()
    assert {topic.name.split(":")[1] for topic in Topic.objects.all()} == {str(due_later.room.pk)}


def test_a_nickname_is_shown_nowhere_else(site, member_client):
    school = Class("swiss", "Kraken")
    school.join("Squid", member_client)
    school.play_round()
    for client in (member_client, Client()):
        for url in ("/", "/cards/", "/players/Morgan/", "/cards/leaderboard/", "/rooms/"):
            page = client.get(url).text
            assert "Kraken" not in page
            assert "Squid" not in page


def test_an_export_has_ones_own_part_and_nobody_elses(site, member_client):
    homework = Class("homework", "Kraken", organiser=member_client).start()
    swiss = Class("swiss", "Kraken")
    for school in (homework, swiss):
        school.join("Squid", member_client)
    homework.lay("Squid")
    swiss.start().resign("Kraken")
    export = member_client.get(reverse("profiles:export"))
    played, run = export.json()["rooms"]
    assert (played["is_organiser"], played["place"]["points"]) == (False, 1)
    assert (run["is_organiser"], run["place"]["name"]) == (True, "Squid")
    assert run["place"]["boards"][0]["attempts"][0]["outcome"] == "unaided"
    assert "Kraken" not in export.text


def test_deleting_an_account_takes_its_rooms_work_and_nicknames(site, member_client):
    Class("swiss", "Ann", "Bob", organiser=member_client).start()
    homework, swiss = Class("homework").start(), Class("swiss", "Kraken")
    for school in (homework, swiss):
        school.join("Squid", member_client)
    homework.lay("Squid")
    swiss.start()
    assert member_client.post("/account/delete/", {"password": PASSWORD}).status_code == 302
    assert set(Room.objects.all()) == {homework.room, swiss.room}
    assert (homework.points(), swiss.points()) == ({}, {"Kraken": 1})
    assert not Attempt.objects.exists()
    assert "Squid" not in str([*Place.objects.values(), *Match.objects.values("seat_names")])
    assert swiss.organiser.get(swiss.url).status_code == 200


def test_rooms_come_back_whole_from_a_backup(shared_site, tmp_path):
    race, swiss = Class("race", "Ann").start(), Class("swiss", "Ann", "Bob", "Cy")
    race.lay("Ann")
    swiss.play_round()
    swiss.start()
    before = race.json(race["Ann"]), swiss.json()
    run_command("backup", tmp_path / "file")
    for school in (race, swiss):
        school.do("delete/")
    run_command("restore", tmp_path / "file", "--replace")
    assert (race.json(race["Ann"]), swiss.json()) == before
