"""The daily goes by the player's own time zone."""

from datetime import date

import pytest
from django.test import Client

from puzzles.models import Attempt, Challenge
from puzzles.services import fresh

pytestmark = pytest.mark.usefixtures("site")


def today_of(client):
    return client.get("/puzzles/daily/").context["playable"].day


def solve_daily(client, day=None):
    day = day or today_of(client)
    for laid in fresh.daily(day=day).solution:
        client.post(f"/puzzles/daily/{day}/lay/", laid)
    return client.get(f"/puzzles/daily/{day}/")


def streak_of(client):
    return client.get("/puzzles/progress/").context["streak"]


@pytest.mark.parametrize(
    ("zone", "day"),
    [
        ("Pacific/Auckland", 11),
        ("Pacific%2FAuckland", 11),
        ("America/Lima", 10),
        ("../x", 10),
        ("", 10),
    ],
)
def test_today_is_the_players(client, set_time, zone, day):
    set_time("2026-03-10T20:00")
    client.cookies["timezone"] = zone
    assert today_of(client) == date(2026, 3, day)
    early = client.get(f"/puzzles/daily/2026-03-{day + 1}/")
    assert (early.status_code, "has not begun where you are" in early.text) == (404, True)


@pytest.mark.parametrize(
    ("journey", "streak"),
    [
        ([("03-10T19:00", "Pacific/Auckland"), ("03-12T08:00", "Pacific/Auckland")], 2),
        ([("03-10T04:00", "America/Los_Angeles"), ("03-10T22:00", "Pacific/Auckland")], 2),
        ([("03-10T19:00", "Pacific/Auckland"), ("03-12T20:00", "America/Los_Angeles")], 2),
        ([("03-10T12:00", "Europe/London"), ("03-12T12:00", "Europe/Paris")], 1),
    ],
)
def test_travel_breaks_no_streak_but_a_missed_day_does(client, set_time, journey, streak):
    for time, zone in journey:
        set_time(f"2026-{time}")
        client.cookies["timezone"] = zone
        solve_daily(client)
    assert streak_of(client) == streak


def test_a_streak_and_its_board_outlast_a_flight_west(client, set_time):
    set_time("2026-03-10T20:00")
    client.cookies["timezone"] = "Pacific/Auckland"
    solve_daily(client)
    client.cookies["timezone"] = "America/Los_Angeles"
    assert streak_of(client) == 1
    assert client.get("/puzzles/daily/2026-03-11/").context["play"].verdict == "solved"


def test_a_stored_streak_keeps_the_sites_days(client, set_time):
    for day in (9, 10):
        set_time(f"2026-03-{day:02}T23:00")
        solve_daily(client)
    Attempt.objects.update(utc_offset=None)
    client.cookies["timezone"] = "Pacific/Auckland"
    set_time("2026-03-11T22:00")  # the 12th there, and the 11th at the site
    assert streak_of(client) == 2


def test_others_are_those_who_solved_it_on_their_own_day(client, set_time):
    early = Client()
    early.cookies["timezone"] = "Pacific/Auckland"
    set_time("2026-03-10T20:00")
    solve_daily(early)
    set_time("2026-03-11T12:00")
    assert solve_daily(client).context["day"].others == 1


def test_a_lone_solver_sees_their_week_and_their_usual_time(client, set_time):
    set_time("2026-03-10T12:00")
    for laid in Challenge.objects.get(number=17).solution:  # a junior, as Tuesday's is
        client.post("/puzzles/17/lay/", laid)
    assert "adds nothing to your streak" in solve_daily(client, date(2026, 3, 9)).text
    page = solve_daily(client)
    assert [one.mark for one in page.context["week"]] == ["unaided"] * 2 + [""] * 5
    assert "usually takes you" in page.text
    assert "adds nothing" not in page.text
    client.post("/puzzles/daily/restart/")
    assert "The result that you share is your first solve’s." in solve_daily(client).text


def test_the_week_builds_up_to_larger_boards_once_the_shipped_days_end(monkeypatch):
    monkeypatch.setattr(fresh._making, "run", lambda job, day: job(day))
    days = date(2027, 1, 31), date(2027, 2, 1), date(2027, 2, 5), date(2027, 2, 7)
    assert [fresh.daily(day=day).puzzle.tileset.width for day in days] == [5, 5, 6, 7]
