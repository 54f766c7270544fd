"""Merges and replays add to a player's past, and never rewrite it."""

import re
from datetime import date, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from puzzles.models import Attempt, Challenge, Progress
from puzzles.services import fresh
from tests.puzzles.support import ADMIN, URL, lay_all, post, progress
from tests.support import PASSWORD

DAILY = "/puzzles/daily/"


@pytest.fixture(autouse=True)
def clock(set_time):
    set_time("2030-03-01 12:00")


def sign_in(client):
    client.post("/account/sign-in/", {"username": "Morgan", "password": PASSWORD})


def streak(client):
    return client.get("/puzzles/progress/").context["streak"]


def timed_run(client, solution, set_time, minutes, between=lambda: None):
    hour = timezone.now().hour + 1
    set_time(f"2030-03-01 {hour}:00")
    client.get(URL)
    post(client, "restart")
    post(client, "lay", solution[0])
    between()
    set_time(f"2030-03-01 {hour}:{minutes:02}")
    return lay_all(client, solution[1:]).text


@pytest.mark.parametrize("is_member_helped", [True, False])
@pytest.mark.parametrize(
    ("help", "outcome", "hints"),
    [("hint", "hinted", 1), ("check", "hinted", 1), ("solution", "aided", 0)],
)
def test_help_outlasts_the_board_that_a_merge_drops(
    client, member_client, solution, is_member_helped, help, outcome, hints
):
    helped, other = (member_client, client) if is_member_helped else (client, member_client)
    lay_all(other, solution[:3])
    post(helped, "lay", solution[0])
    post(helped, help)
    sign_in(client)
    lay_all(client, solution[3:])
    assert (progress(client)["outcome"], progress(client)["hints"]) == (outcome, hints)
    assert Progress.objects.get().best_time is None


def test_hints_on_both_sides_add_up_and_help_one_solve(client, member_client, solution, set_time):
    post(member_client, "hint")
    post(client, "hint")
    sign_in(client)
    assert progress(client)["hints"] == 2
    assert "You used 2 hints." in lay_all(client, solution).text
    assert "That was a replay." in timed_run(client, solution, set_time, 3)
    assert client.get("/puzzles/progress/").context["hints"] == 2


def test_a_merge_changes_only_whose_the_attempts_are(client, member_client, solution, set_time):
    post(member_client, "hint")
    lay_all(member_client, solution)
    timed_run(client, solution, set_time, 2)
    columns = [field.name for field in Attempt._meta.fields if field.name != "player"]
    before = list(Attempt.objects.order_by("pk").values(*columns))
    set_time("2030-04-01 12:00")
    sign_in(client)
    kept = Progress.objects.get()
    assert list(kept.attempts.values(*columns)) == before
    assert (kept.outcome_name, kept.best_time) == ("unaided", timedelta(minutes=2))
    assert (kept.solved_at, kept.updated_at) == (before[0]["solved_at"], before[1]["solved_at"])


def test_a_guests_tiles_outlast_a_members_empty_board(client, member_client, solution):
    lay_all(member_client, solution)
    post(member_client, "restart")
    lay_all(client, solution[:3])
    sign_in(client)
    assert (len(progress(client)["placement"]), progress(client)["outcome"]) == (3, "unaided")


@pytest.mark.parametrize("is_member_on_time", [True, False])
def test_a_later_solve_on_another_device_keeps_the_streak(
    site, client, member_client, set_time, is_member_on_time
):
    on_time, late = (member_client, client) if is_member_on_time else (client, member_client)
    solution = fresh.daily(day=date(2030, 3, 1)).solution
    post(on_time, "hint", url=DAILY)
    lay_all(on_time, solution, DAILY)
    set_time("2030-03-02 12:00")
    lay_all(late, solution, f"{DAILY}2030-03-01/")
    sign_in(client)
    assert streak(client) == 1


@pytest.fixture
def tomorrows_daily(client, solution, set_time):
    """Challenge 1, solved with a hint on the day before it is the daily."""
    Challenge.objects.filter(number=1).update(daily_on=date(2030, 3, 2))
    post(client, "hint")
    lay_all(client, solution)
    client.get(URL + "solution/")
    set_time("2030-03-02 12:00")


def calendar_mark(client):
    page = client.get(DAILY + "archive/").text
    return re.search(r'class="(\w*)" href="/puzzles/daily/2030-03-02', page)[1]


def test_a_daily_solved_before_its_day_starts_afresh(client, solution, tomorrows_daily):
    assert progress(client, DAILY) == progress(Client(), DAILY)
    assert (streak(client), calendar_mark(client)) == (0, "")
    assert post(client, "undo", url=DAILY).status_code == 422
    assert "Show the solution?" in client.get(DAILY + "solution/").text
    assert progress(client)["verdict"] == "solved"
    post(client, "lay", solution[0], DAILY)
    assert (progress(client, DAILY)["placement"], calendar_mark(client)) == (solution[:1], "begun")
    assert "Your streak is 1 day" in lay_all(client, solution[1:], DAILY).text
    assert (progress(client, DAILY)["verdict"], calendar_mark(client)) == ("solved", "unaided")
    assert progress(client)["outcome"] == "hinted"
    assert client.get("/puzzles/progress/").context["solved"] == 1


@pytest.mark.parametrize(("help", "days"), [("hint", 1), ("solution", 0)])
def test_help_on_such_a_daily_counts_as_on_any(client, solution, tomorrows_daily, help, days):
    post(client, help, url=DAILY)
    lay_all(client, solution, DAILY)
    assert (streak(client), calendar_mark(client)) == (days, "hinted" if days else "aided")


def test_a_replay_by_hints_says_so_and_sets_no_time(client, solution, set_time):
    timed_run(client, solution, set_time, 5)
    post(client, "restart")
    page = [post(client, "hint") for _ in range(24)][-1].text
    assert "Your first solve’s time stands: 5:00." in page
    assert progress(client)["outcome"] == "unaided"
    assert client.get("/puzzles/progress/").context["hints"] == 6
    assert "time stands: 5:00." in timed_run(client, solution, set_time, 4)


@pytest.mark.parametrize("method", ["get", "post"])
def test_reading_the_solution_afterwards_costs_nothing(client, solution, set_time, method):
    timed_run(client, solution, set_time, 5)
    getattr(client, method)(URL + "solution/")
    page = timed_run(client, solution, set_time, 1)
    assert ("time stands: 5:00." in page, "1:00" in page) == (True, True)
    assert "Solution seen" not in client.get("/puzzles/progress/").text


def test_a_replay_after_a_helped_solve_shows_its_time_but_sets_none(client, solution, set_time):
    page = timed_run(client, solution, set_time, 1, between=lambda: post(client, "check"))
    assert "Only a run without help sets a time." in page
    page = timed_run(client, solution, set_time, 9)
    assert ("9:00" in page, "this board has no time" in page) == (True, True)
    assert Progress.objects.get().best_time is None
    assert (progress(client)["outcome"], progress(client)["hints"]) == ("hinted", 1)


def test_putting_a_tile_back_is_no_new_solve(client, solution):
    post(client, "hint")
    lay_all(client, solution)
    post(client, "lift", {"tile": "A"})
    assert "You used 1 hint." in post(client, "undo").text
    assert Attempt.objects.count() == 1


def test_attempts_are_exported_and_go_with_their_member(member_client, solution):
    lay_all(member_client, solution)
    post(member_client, "restart")
    post(member_client, "hint")
    attempts = member_client.get("/account/export.json").json()["attempts"]
    assert [(one["challenge"], one["outcome"], one["hints"]) for one in attempts] == [
        (URL, "unaided", 0),
        (URL, "unsolved", 1),
    ]
    member_client.post("/account/delete/", {"password": PASSWORD})
    assert not Attempt.objects.exists()


def test_a_play_test_is_no_part_of_an_authors_past(author_client, solution):
    url = f"{ADMIN}{Challenge.objects.get(number=1).pk}/test/"
    post(author_client, "hint", url=url)
    assert "You used 1 hint." in lay_all(author_client, solution, url).text
    page = author_client.get("/puzzles/progress/").context
    assert (page["solved"], page["hints"], page["level"]) == (0, 0, False)
