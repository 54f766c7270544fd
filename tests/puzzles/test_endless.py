import re
from datetime import date
from itertools import repeat
from random import Random

import pytest
from django.db import IntegrityError
from django.test import Client
from django_tasks_db.models import DBTaskResult

from puzzles import builtin
from puzzles.engine.reasoning.grading import grade
from puzzles.engine.reasoning.planner import path
from puzzles.models import Challenge
from puzzles.services import fresh
from tests.puzzles.support import lay_all, post
from tests.support import at_once

KIND = {"size": "5", "mode": "navy", "level": "expert"}


def daily(client, day=""):
    return client.get(f"/puzzles/daily/{day}challenge.json")


def solve_daily(client, day):
    return lay_all(
        client, fresh.daily(day=date.fromisoformat(day)).solution, f"/puzzles/daily/{day}/"
    )


def streak(client):
    return int(re.findall(r"<dd>(\d+)</dd>", client.get("/puzzles/progress/").text)[2])


def test_the_daily_changes_at_midnight_in_the_sites_time_zone(site, client, settings, set_time):
    settings.TIME_ZONE = "Asia/Tokyo"
    set_time("2030-03-01 14:59:59")
    first = daily(client).json()
    assert daily(Client()).json() == first
    assert daily(client, "2030-03-02/").status_code == 404
    set_time("2030-03-01 15:00:00")
    assert daily(client).json() == daily(client, "2030-03-02/").json() != first
    assert daily(client, "2030-03-01/").json() == first


@pytest.mark.parametrize("day", ["2024-12-31/", "2025-02-30/", "9999-01-01/"])
def test_other_days_have_none(site, client, day):
    assert daily(client, day).status_code == 404


def test_visitors_who_come_at_once_get_one_daily(shared_site):
    answers = at_once(*[lambda: daily(Client()).content] * 4)
    assert len(set(answers)) == Challenge.objects.exclude(day=None).count() == 1


def test_a_streak_needs_each_day_solved_on_that_day_without_the_solution(site, client, set_time):
    for day in ("2030-03-01", "2030-03-02"):
        set_time(f"{day} 12:00")
        page = solve_daily(client, day).text
    assert "Your streak is 2 days" in page
    set_time("2030-03-03 12:00")
    assert streak(client) == 2  # today's is still open
    set_time("2030-03-04 12:00")
    solve_daily(client, "2030-03-03")
    assert streak(client) == 0
    post(client, "solution", url="/puzzles/daily/")
    solve_daily(client, "2030-03-04")
    assert streak(client) == 0
    archive = client.get("/puzzles/daily/archive/").text
    assert re.findall(r'class="(\w*)" href="/puzzles/daily/2030', archive) == [
        *["unaided"] * 3,
        "aided",
    ]


def test_the_solution_of_todays_daily_comes_with_a_warning(site, client, set_time):
    set_time("2030-03-04 12:00")
    assert "not count for your streak" in client.get("/puzzles/daily/solution/").text
    assert "streak" not in client.get("/puzzles/daily/2030-02-25/solution/").text


@pytest.mark.parametrize("month", ["2025-01", "0001-01", "9999-12", "x", "2025-13"])
def test_the_archive_keeps_to_its_months(site, client, month):
    assert "/puzzles/daily/20" in client.get("/puzzles/daily/archive/", {"month": month}).text


def test_fresh_challenges_come_from_the_stock_and_keep_their_links(shared_site, client):
    fresh.load_first_stock()
    stored = Challenge.objects.count()
    links = [client.post("/puzzles/fresh/", KIND | {"size": "7"}).url for _ in range(4)]
    assert (len(set(links)), Challenge.objects.count()) == (4, stored)
    data = Client().get(links[0] + "challenge.json").json()
    assert (data["tileset"], data["mode"], data["level"]) == ("ocean", "navy", "expert")
    fresh.load_first_stock()
    assert Client().get(links[0] + "challenge.json").json() == data
    assert DBTaskResult.objects.count() == 1


def test_with_no_stock_one_is_made_and_can_be_solved(site, client):
    url = client.post("/puzzles/fresh/", KIND).url
    challenge = Challenge.objects.get(code=url.split("/")[-2])
    puzzle = challenge.puzzle
    assert grade(path(puzzle), len(puzzle.tileset.ship_tiles)).level == "expert"
    assert "Solved!" in lay_all(client, challenge.solution, url).text
    assert url not in client.get("/puzzles/").text


def test_with_no_stock_and_no_time_boards_are_turned_and_then_take_turns(site, client, monkeypatch):
    monkeypatch.setattr(fresh, "Random", lambda: Random(1))
    played = client.post("/puzzles/fresh/", KIND | {"level": "starter"}).url
    post(client, "turn", {"tile": "A"}, played)
    monkeypatch.setattr(fresh, "WAIT_SECONDS", -1)
    monkeypatch.setattr(fresh.Kind, "attempts", lambda *_: repeat(None))  # and no luck
    links = [client.post("/puzzles/fresh/", KIND | {"level": "starter"}).url for _ in range(9)]
    assert links == links[:3] * 3
    assert len({played, *links}) == 4
    assert "here is an earlier one" in client.get(links[-1]).text


def test_refilling_makes_up_what_was_taken(site, client, monkeypatch):
    monkeypatch.setattr(builtin, "STOCK_EACH", 1)
    fresh.load_first_stock()
    Challenge.objects.filter(tileset__name="classic", mode="navy", level="expert").update(
        in_stock=False
    )
    before = Challenge.objects.filter(in_stock=True).count()
    assert not fresh.refill(seconds=60)
    assert Challenge.objects.filter(in_stock=True).count() == before + 1


@pytest.mark.parametrize("change", [{"size": "9"}, {"mode": "truce"}, {"level": ""}])
def test_an_unknown_kind_is_refused(site, client, change):
    assert client.post("/puzzles/fresh/", KIND | change).status_code == 422


def test_generated_challenges_are_out_of_the_admins_reach(site, admin_client):
    pk = fresh.daily(day=date(2025, 1, 1)).pk
    assert admin_client.get(f"/admin/puzzles/challenge/{pk}/change/").status_code == 302


@pytest.mark.parametrize("day", [date(2026, 3, 1), date(2030, 3, 1), "chosen"])
def test_a_daily_that_cannot_be_stored_is_not_tried_for_ever(site, monkeypatch, day):
    def refuse(**row):
        raise IntegrityError("a column that this version does not fill")

    if day == "chosen":
        Challenge.objects.filter(number=1).update(daily_on=(day := date(2030, 3, 1)))
    monkeypatch.setattr(fresh, "store", refuse)
    with pytest.raises(IntegrityError):
        fresh.daily(day=day)
