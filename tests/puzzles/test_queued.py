"""Moves that a device has queued, as the server takes them."""

import json
import re
from datetime import datetime, timedelta
from html import unescape

import pytest
from django.test import Client
from django.utils import timezone

from crossfire_site.accounts.owners import owner_cookie
from crossfire_site.hosting.models import Tally
from puzzles.models import Attempt, Challenge, Outcome, Progress
from puzzles.services import catalogue
from puzzles.services.fresh import daily
from tests.armada import JSON
from tests.classes import School
from tests.puzzles.support import URL, lay_all, post, progress, save_challenge
from tests.support import DATA, PASSWORD


class Device:
    """Does what the board's script does."""

    def __init__(self, client, url=URL, run="phone"):
        page = client.get(url).text
        self.client, self.url, self.moves = client, url, []
        self.owner = client.cookies[owner_cookie()].value.split(".")[0]
        start = json.loads(unescape(re.search('data-state="(.*?)"', page)[1]))
        self.queue = {
            "version": 1,
            "run": run,
            "edition": re.search('data-edition="(.*?)"', page)[1],
            "puzzle": json.loads(re.search('id="board-data".*?>(.*?)</', page)[1])["puzzle"],
            "ticket": start["ticket"],
            "start": start,
        }

    def do(self, action, values=None, seconds=40, offset=0):
        time = 1000 * timezone.now().timestamp()
        number = len(self.moves) + 1
        facts = {"number": number, "time": time, "offset": offset, "seconds": seconds}
        self.moves.append({"action": action, "values": values or {}, **facts})
        return self

    def lay(self, placement, **facts):
        for laid in placement:
            self.do("lay", laid, **facts)
        return self

    def send(self, **changes):
        queue = json.dumps(self.queue | {"moves": self.moves} | changes)
        return self.client.post(
            f"{self.url}moves/", {"queue": queue, "owner": self.owner}, headers=JSON
        )


@pytest.fixture
def laptop(member):
    client = Client()
    client.force_login(member)
    return client


@pytest.fixture
def days_board(site, set_time):
    set_time("2027-01-10T20:00")
    return daily(day=timezone.localdate())


def test_moves_that_are_sent_twice_or_out_of_order_count_once(client, solution):
    device = Device(client).lay(solution[:3]).do("undo")
    for moves in (device.moves[:2], device.moves, device.moves[:3], device.moves):
        assert device.send(moves=moves).status_code == 200
    assert progress(client)["placement"] == solution[:2]


@pytest.mark.parametrize(("here", "there"), [(2, 3), (3, 2), (2, 2)])
def test_of_two_devices_boards_the_fuller_stays_with_the_marks_of_both(
    member_client, laptop, solution, here, there
):
    cells = [cell.name for cell in Challenge.objects.get(number=1).puzzle.tileset.cells]
    islands = laptop.get(URL).context["play"].island_cells.split()
    one, other = [cell for cell in cells if cell not in islands][:2]
    device = Device(member_client)
    post(laptop, "mark", {"at": other, "mark": "navy"})
    lay_all(laptop, solution[-there:])
    device.do("mark", {"at": one, "mark": "pirate"}).lay(solution[:here]).send()
    found = progress(laptop)
    assert found["placement"] == (solution[:here] if here >= there else solution[-there:])
    assert {mark["at"] for mark in found["marks"]} == {one, other}


def test_a_solve_is_kept_even_if_the_other_board_stays(member_client, laptop, solution):
    device = Device(member_client).lay(solution).do("restart")
    lay_all(laptop, solution[:2])
    device.send()
    assert (progress(laptop)["placement"], progress(laptop)["outcome"]) == (solution[:2], "unaided")
    lay_all(laptop, solution[2:])
    assert Attempt.objects.count() == 1


@pytest.mark.parametrize("is_solved_there", [False, True])
@pytest.mark.parametrize(("aid", "outcome"), [("hint", "hinted"), ("solution", "aided")])
def test_help_on_another_device_counts_and_the_solve_counts_once(
    member_client, laptop, solution, aid, outcome, is_solved_there
):
    device = Device(member_client).lay(solution)
    post(laptop, aid)
    if is_solved_there:
        lay_all(laptop, solution)
    device.send()
    assert (progress(laptop)["outcome"], Attempt.objects.count()) == (outcome, 1)


@pytest.mark.parametrize("is_solved_late_there", [False, True])
def test_a_daily_that_is_sent_two_days_late_keeps_the_streak_and_is_not_ranked(
    member_client, laptop, days_board, set_time, is_solved_late_there
):
    url, rival = days_board.get_absolute_url(), Client()
    device = Device(member_client, url)
    lay_all(rival, days_board.solution, url)
    set_time("2027-01-11T02:00")  # which is still the tenth in New York
    device.lay(days_board.solution, seconds=75, offset=-300)
    for day in ("11", "12"):
        set_time(f"2027-01-{day}T20:00")
        lay_all(laptop, daily(day=timezone.localdate()).solution, "/puzzles/daily/")
    if is_solved_late_there:
        lay_all(laptop, days_board.solution, url)
    device.send()
    page = laptop.get(url)
    assert page.context["streak"] == 3
    assert "By your own clock</small> 1:15" in page.text
    assert "1:15, by my own clock" in page.context["shared"]
    assert page.context["day"].slower is None
    assert (rival.get(url).context["day"].others, rival.get(url).context["day"].timed) == (1, 0)
    assert Progress.objects.filter(fingerprint=days_board.fingerprint, best_time=None).count() == 1


@pytest.mark.parametrize("claimed", ["2027-01-10T20:00", "2027-02-01T00:00"])
def test_a_solve_is_dated_between_getting_the_board_and_arriving(
    client, days_board, set_time, claimed
):
    set_time("2027-01-13T09:00")
    device = Device(client, days_board.get_absolute_url())
    set_time(claimed)
    device.lay(days_board.solution)
    set_time("2027-01-13T09:00")
    device.send()
    assert Attempt.objects.get().solved_at == datetime.fromisoformat("2027-01-13T09:00Z")


@pytest.mark.parametrize(("thought", "is_ranked"), [(0, True), (600, False)])
def test_a_short_cut_keeps_a_time_ranked_and_a_long_one_does_not(
    client, solution, wait, thought, is_ranked
):
    device = Device(client)
    wait(10)
    device.lay(solution[:1], seconds=10).send(start=None)
    client.post(f"{URL}clock.json", {"sign": "shown"})
    wait(5 + thought)
    device.lay(solution[1:-1], seconds=15 + thought).send()
    device.lay(solution[-1:], seconds=15 + thought).send(start=None)
    solve = Attempt.objects.get()
    times = (timedelta(seconds=15), None) if is_ranked else (None, timedelta(seconds=615))
    assert (solve.time, solve.own_time) == times


def test_the_wait_for_the_network_is_no_part_of_a_time(client, solution, wait):
    device = Device(client)
    wait(10)
    device.lay(solution[:-1], seconds=10).send(start=None)
    device.lay(solution[-1:], seconds=12)
    wait(18)
    device.send()
    solve = Attempt.objects.get()
    assert (solve.time, solve.own_time) == (None, timedelta(seconds=12))


def test_a_rooms_solve_counts_when_it_arrives(site, wait):
    school = School("Ann")
    url = f"{school.set(numbers='1').start().url}boards/1/"
    device = Device(school["Ann"], url).lay(Challenge.objects.get(number=1).solution, seconds=900)
    wait(3600)
    device.send()
    solve = Attempt.objects.get()
    assert (solve.solved_at, solve.shown_for) == (timezone.now(), timedelta(seconds=900))


@pytest.mark.parametrize("change", ["retired", "deleted", "edited"])
def test_a_board_that_an_author_changed_loses_nothing(client, solution, change):
    device, rows = Device(client).lay(solution), Challenge.objects.filter(number=1)
    fingerprint = rows.get().fingerprint
    if change == "retired":
        catalogue.set_status(challenges=rows, status=Challenge.Status.RETIRED)
    elif change == "deleted":
        catalogue.delete_challenges(challenges=rows)
    else:
        other = Challenge.objects.get(number=2)
        other.delete()
        save_challenge(challenge=rows.get(), puzzle=other.puzzle)
    assert device.send(ticket="forged").status_code in (404, 409)
    assert device.send().status_code == 200
    assert Progress.objects.get(fingerprint=fingerprint).outcome == Outcome.UNAIDED
    if change == "edited":
        assert "Solved!" in client.get(client.get(URL).context["edition"].get_absolute_url()).text


def test_a_daily_that_an_author_replaced_keeps_the_streak(client, days_board):
    device = Device(client, days_board.get_absolute_url()).lay(days_board.solution)
    chosen = Challenge.objects.get(number=40)
    chosen.daily_on = days_board.day
    catalogue.store(challenge=chosen)
    device.send()
    assert daily(day=days_board.day).fingerprint == chosen.fingerprint
    assert "Your streak is 1 day" in client.get("/puzzles/daily/archive/").text


def sign_in(client, member, guest):
    form = {"username": member.username, "password": PASSWORD, "guest": guest}
    client.post("/account/sign-in/", form, headers={"Accept": "text/html"})


@pytest.mark.parametrize(("guest", "status"), [("mine", 200), ("other", 409)])
def test_a_guests_moves_follow_them_through_a_sign_in_and_nobody_else(
    client, member, solution, guest, status
):
    post(client, "lay", solution[0])
    device = Device(client).lay(solution[1:3])
    sign_in(client, member, guest)
    assert device.send().status_code == status
    assert len(progress(client)["placement"]) == (3 if status == 200 else 0)


def test_moves_are_refused_after_a_deleted_account_or_a_new_card(member_client, solution):
    school = School("Ann")
    devices = [Device(client).lay(solution) for client in (member_client, school["Ann"])]
    member_client.post("/account/delete/", {"password": PASSWORD})
    school.do(school.page_of("Ann") + "new-card/")
    for device in devices:
        assert device.send().json()["code"] == "someone_else"
        assert device.owner not in device.client.cookies[owner_cookie()].value
    assert not Progress.objects.exists()


def test_a_queue_of_the_first_version_arrives(client, solution):
    """Browsers hold such queues, so this file must never change."""
    queue = (DATA / "queue-1.json").read_text()
    assert client.post(f"{URL}moves/", {"queue": queue}, headers=JSON).status_code == 200
    found = progress(client)
    assert (found["placement"], found["is_on_trial"]) == (solution[:2], True)
    assert [mark.get("content") or mark["tile"] for mark in found["marks"]] == ["pirate", "F"]


OFF_BOARD = [{"tile": "A", "at": "z9", "turn": 0}]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda queue: queue.update(run="a b"),
        lambda queue: queue.update(moves=[]),
        lambda queue: queue.update(moves=queue["moves"] * 2),
        lambda queue: queue["moves"][0].update(action="hint"),
        lambda queue: queue["moves"][0].update(time=1e30),
        lambda queue: queue["moves"][0].update(seconds=float("nan")),
        lambda queue: queue["start"].update(history=[OFF_BOARD]),
        lambda queue: queue["start"]["sheet"].update(marks=[{"tile": "X", "outline": ["a1"]}]),
        lambda queue: queue["start"]["sheet"].update(marks=[{"at": "h8", "content": "navy"}]),
        lambda queue: queue["start"].update(tray_turns={"A": 7}),
    ],
)
def test_a_bad_queue_is_refused_whole(client, solution, spoil):
    device = Device(client).lay(solution[:1])
    queue = device.queue | {"moves": device.moves}
    spoil(queue)
    assert device.send(**queue).json()["code"] == "bad_queue"
    assert not Progress.objects.exists()


def test_a_newer_versions_queue_is_left_for_it(client, solution):
    assert Device(client).lay(solution).send(version=2).json()["code"] == "newer_queue"


@pytest.mark.parametrize("number", [901, 911, 1, 80])
def test_fetching_ahead_changes_nothing_and_gives_nothing_away(member_client, site, number):
    played = Challenge.objects.get(number=number)
    lay_all(member_client, played.solution, played.get_absolute_url())
    post(member_client, "lay", Challenge.objects.get(number=40).solution[0], "/puzzles/40/")
    rows = [list(model.objects.values()) for model in (Progress, Attempt, Tally)]
    boards = member_client.get("/puzzles/kept.json").json()["boards"]
    groups = [board["group"] for board in boards]
    assert groups == ["daily", "daily", "begun", *["next"] * 20]
    assert played.get_absolute_url() not in [board["url"] for board in boards]
    for board in boards:
        page = member_client.get(board["page"])
        assert page.text == Client().get(board["page"]).text
        assert not any(name.startswith("shown") for name in page.cookies)
    assert [list(model.objects.values()) for model in (Progress, Attempt, Tally)] == rows


def test_only_tomorrows_daily_is_fetched_ahead(client, days_board):
    assert client.get("/puzzles/daily/2027-01-11/kept/").status_code == 200
    assert client.get("/puzzles/daily/2027-01-11/").status_code == 404
    assert client.get("/puzzles/daily/2027-01-12/kept/").status_code == 404


def test_the_first_board_that_is_kept_is_the_one_that_play_gives(client, solution):
    lay_all(client, solution)
    boards = client.get("/puzzles/kept.json").json()["boards"]
    assert boards[2]["url"] == client.get("/puzzles/suggested/").url
