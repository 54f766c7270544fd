"""Time counts while a board is shown. A solved daily compares it, and gives a result to share."""

import re
from datetime import date, datetime, timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from crossfire_site.accounts.models import Player
from puzzles.models import Attempt, Challenge, Progress
from puzzles.selectors import statistics
from puzzles.services import fresh
from tests.puzzles.support import URL, lay_all, post
from tests.support import PASSWORD

DAILY = "/puzzles/daily/"
NIGHT = 10 * 3600


@pytest.fixture
def wait(set_time):
    now = [datetime(2030, 3, 1, 8)]

    def pass_seconds(seconds):
        now[0] += timedelta(seconds=seconds)
        set_time(now[0].isoformat())

    pass_seconds(0)
    return pass_seconds


def sign(client, name, url=URL, **more):
    return client.post(url + "clock.json", {"sign": name} | more).json()["seconds"]


def act(client, solution, wait, script):
    for word in script.split():
        if word.lstrip("-").isdigit() or word == "night":
            wait(NIGHT if word == "night" else int(word))
        elif word == "open":
            client.get(URL)
        elif word == "choose":
            client.get(URL, {"tile": "A"})
        elif word == "lay":
            post(client, "lay", solution[0])
        elif word == "restart":
            post(client, "restart")
        else:
            sign(client, word)


@pytest.mark.parametrize("has_row", [False, True], ids=["looking", "playing"])
@pytest.mark.parametrize(
    ("script", "seconds"),
    [
        pytest.param("open 1 shown 15 still 15 still 4", 35, id="thinking"),
        pytest.param("open shown 9 hidden night shown 5", 14, id="a hidden tab"),
        pytest.param("open shown 9 hidden 20 shown 5", 14, id="a glance elsewhere"),
        pytest.param("open hidden 300 shown 5", 5, id="opened in the background"),
        pytest.param("open shown 15 still night shown 5", 20, id="a closed laptop"),
        pytest.param("open shown 15 still night still 5", 50, id="a sleep that went unnoticed"),
        pytest.param("open shown 5 open shown 10 still 5 still 10 still", 30, id="two windows"),
        pytest.param("open shown 5 shown hidden 15 still", 20, id="a late word from the other tab"),
        pytest.param("open shown 10 hidden open shown 5", 15, id="a reload"),
        pytest.param("open 200 choose 100 lay open 60", 360, id="no script"),
        pytest.param("open 60 lay open night open 30", 90, id="no script, and a night away"),
        pytest.param("open night", 600, id="no script, and a page left open"),
        pytest.param("open shown hidden 20 lay hidden 20", 40, id="moves on a hidden board"),
        pytest.param("open shown 10 lay 10 restart 10", 30, id="a restart"),
        pytest.param("open shown 10 lay -60 lay 5", 15, id="a clock set back"),
    ],
)
def test_time_counts_while_the_board_is_shown(client, solution, wait, has_row, script, seconds):
    if has_row:
        act(client, solution, wait, "restart hidden night")
    act(client, solution, wait, script)
    lay_all(client, solution)
    assert Progress.objects.get().best_time == timedelta(seconds=seconds)


def test_looking_creates_no_row(client, site, wait):
    client.get(DAILY)
    wait(12)
    assert sign(client, "shown", "/puzzles/daily/2030-03-01/") == 12
    assert re.search(r'role="timer">0:12<', client.get(DAILY).text)
    assert not any(model.objects.exists() for model in (Player, Session, Progress))


def test_a_client_cannot_name_its_time(client, solution, wait):
    act(client, solution, wait, "open shown")
    [name] = (name for name in client.cookies if name.startswith("shown_"))
    early = client.cookies[name].value
    act(client, solution, wait, "15 still 15 lay")
    for cookie in (early, early.replace("_0.000_", "_-25.000_"), "nonsense"):
        client.cookies[name] = cookie
        assert sign(client, "still", seconds=1) == 30
    assert client.post(URL + "clock.json", {"sign": "opened"}).status_code == 422


def test_a_browser_holds_only_its_latest_boards(client, site, wait):
    for number in range(1, 15):
        sign(client, "shown", f"/puzzles/{number}/")
    wait(5)
    assert [sign(client, "still", f"/puzzles/{number}/") for number in (5, 4)] == [5, 0]


def test_a_sign_is_no_move(client, solution, wait):
    act(client, solution, wait, "lay")
    played_at = Progress.objects.get().updated_at
    act(client, solution, wait, "5 still")
    assert Progress.objects.get().updated_at == played_at


def test_a_replay_is_timed_from_the_empty_board(client, solution, wait):
    act(client, solution, wait, "open 100")
    assert 'id="timer"' not in lay_all(client, solution).text
    assert sign(client, "still") is None
    act(client, solution, wait, "open 300 restart shown 15 still 5")
    lay_all(client, solution)
    assert [one.time.seconds for one in Attempt.objects.order_by("pk")] == [100, 20]


def test_a_merge_adds_up_both_sides_time(wait, client, member_client, solution):
    act(member_client, solution, wait, "open 40 lay hidden")
    act(client, solution, wait, "open 20 lay hidden")
    client.post("/account/sign-in/", {"username": "Morgan", "password": PASSWORD})
    assert sign(client, "shown") == 60


def test_the_timer_can_be_hidden_with_no_script(client, site):
    for hide, pressed in ("1", "true"), ("", "false"):
        page = client.post(URL + "timer/", {"hide": hide}, follow=True).text
        assert re.search(f'id="timer"[^>]*aria-pressed="{pressed}"', page)
    assert not Player.objects.exists()


def test_a_run_from_before_the_stopwatch_sets_an_old_time_that_is_never_compared(
    client, solution, wait
):
    post(client, "lay", solution[0])
    Progress.objects.update(last_sign=None, watch_state="")
    assert 'id="timer"' not in client.get(URL).text
    act(client, solution, wait, "7 still")
    assert "from the first tile, your first solve took 0:07" in lay_all(client, solution).text
    act(client, solution, wait, "restart 90")
    assert "your first solve took 0:07" in lay_all(client, solution).text
    row = Challenge.objects.get(number=1)
    assert statistics.fared([row])[row.pk][0].median is None


@pytest.fixture
def daily(site, wait):
    Challenge.objects.filter(number=1).update(daily_on=date(2030, 3, 1))
    return fresh.daily(day=date(2030, 3, 1))


def solve_daily(client, daily, wait, seconds, help=None):
    client.get(DAILY)
    wait(seconds)
    if help:
        post(client, help, url=DAILY)
    return lay_all(client, daily.solution, DAILY)


def shared(page):
    return re.search(r"<textarea[^>]*>(.*?)</textarea>", page.text, re.DOTALL)[1]


def test_a_solved_daily_tells_how_the_others_did(client, daily, wait):
    other = Client()
    assert "other player" not in solve_daily(other, daily, wait, 50).text
    post(other, "restart", url=DAILY)
    solve_daily(other, daily, wait, 5)
    for seconds, help in (200, None), (400, None), (10, "hint"), (10, "solution"):
        solve_daily(Client(), daily, wait, seconds, help)
    for when in (timezone.now(), timezone.now() + timedelta(1)):  # an old time, and a late solve
        Attempt.objects.create(
            player=Player.objects.create(),
            fingerprint=daily.fingerprint,
            outcome=3,
            time=timedelta(seconds=1),
            solved_at=when,
            updated_at=when,
        )
    assert 'id="day"' not in client.get(DAILY).text
    page = solve_daily(client, daily, wait, 125)
    for text in ("5 other players", "Without hints: 4.", "is 3:20.", "faster than 2 of 3."):
        assert text in page.text
    bars = page.context["day"].bars
    assert [bar.solves for bar in bars] == [1, 0, 1, 1, 1, 0]
    assert [bar.label for bar in bars if bar.is_own] == ["2–3"]


@pytest.mark.parametrize(
    ("help", "result"),
    [
        (None, "⏱️ 2:05 · ⚓ No hints"),
        ("hint", "⏱️ 2:05 · 💡 1 hint"),
        ("solution", "🏳️ Solution seen"),
    ],
)
def test_the_result_to_share_is_the_first_solves_and_spoils_nothing(
    client, daily, wait, help, result
):
    link = "http://testserver/puzzles/daily/2030-03-01/"
    expected = f"Crossfire · Daily, 1 Mar 2030 · Starter\n{result}\n{link}"
    assert shared(solve_daily(client, daily, wait, 125, help)) == expected
    post(client, "restart", url=DAILY)
    assert shared(solve_daily(client, daily, wait, 3)) == expected
