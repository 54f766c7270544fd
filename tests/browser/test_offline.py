"""The puzzle with no network."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect

from crossfire_site.core.builds import BUILD_HEADER
from puzzles.models import Attempt, Challenge, Progress
from tests import chromium, fonts
from tests.browser import hands
from tests.browser.looking import session_cookie
from tests.browser.network import CUT, HOTEL, HUNG, REPLACED, UP, network_to
from tests.classes import School
from tests.puzzles.support import save_challenge
from tests.support import PASSWORD, eventually, free_port, site_on_the_test_database

pytestmark = [pytest.mark.browser, pytest.mark.once]


@pytest.fixture
def network(server):
    with network_to(server) as found:
        yield found


@pytest.fixture
def first(server):
    return Challenge.objects.get(number=1)


@pytest.fixture
def device(page_of, network):
    def new_page(client, **options):
        return page_of(client, base_url=network.url, **{"service_workers": "allow"} | options)

    return new_page


@pytest.fixture
def ready(device, member_client, first):
    """A member's page, after one visit in which they laid a tile."""
    page = device(member_client)
    begin(page, first)
    hands.boards_kept(page)
    return page


def begin(page, row):
    page.goto(row.get_absolute_url())
    lay(page, row, row.solution[:1])
    hands.settled(page)


def lay(page, row, placement):
    for laid in placement:
        hands.lay(page, row.puzzle.tileset, laid)


def on_screen(page):
    edition = page.locator("#game").get_attribute("data-edition")
    return Challenge.objects.filter(fingerprint=edition).first()


def solve(page, skipped=0):
    row = on_screen(page)
    lay(page, row, row.solution[skipped:])
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()
    expect(page.locator("#game.firing")).to_have_count(1)
    return row


def tiles_on_server(row):
    return len(Progress.objects.get(fingerprint=row.fingerprint).placement)


def test_three_boards_are_solved_on_a_train_and_found_on_another_device(
    shared_site, browser, member_client, tmp_path
):
    port = str(free_port())
    url = f"http://127.0.0.1:{port}"

    @contextmanager
    def phone():
        profile = chromium.with_profile(browser, tmp_path, fonts.environment(), base_url=url)
        yield profile.new_page()
        profile.close()

    with phone() as page:
        with site_on_the_test_database("--port", port):
            cookie = session_cookie(member_client) | {"url": url, "expires": 2**31}
            page.context.add_cookies([cookie])
            begin(page, Challenge.objects.get(number=1))
            hands.boards_kept(page)
        page.goto("/")
        expect(page.locator("#kept li")).to_have_count(23)
        page.get_by_role("link", name="Play", exact=True).click()
        expect(page.locator(".piece.laid")).to_have_count(1)
        solved = [solve(page, skipped=1)]
        page.get_by_role("link", name="Next", exact=True).click()
        page.wait_for_url(lambda address: not address.endswith("/puzzles/1/"))
        solved.append(solve(page))
        page.goto("/puzzles/daily/")
        page.wait_for_url("**/daily/*/")
        solved.append(solve(page))
        expect(page.locator("#unsent")).to_have_text("Moves on 3 boards wait to be sent.")
        expect(page.get_by_role("alert")).to_have_count(0)
    assert not Attempt.objects.exists()

    with phone() as page:
        page.goto(solved[1].get_absolute_url())
        expect(page.get_by_role("heading", name="Solved!")).to_be_visible()
        with site_on_the_test_database("--port", port):
            expect(page.locator("#unsent")).to_be_hidden(timeout=30_000)
            expect(page.locator("#news")).to_contain_text("enters no ranking")
    for row in solved:
        found = member_client.get(f"{row.get_absolute_url()}progress.json").json()
        assert (found["verdict"], found["outcome"]) == ("solved", "unaided")
    assert Attempt.objects.count() == 3
    assert "Your streak is 1 day" in member_client.get("/puzzles/daily/").text


def test_the_tools_work_and_the_rest_says_that_it_needs_the_server(ready, network, first):
    network.state = CUT
    ready.reload()
    lay(ready, first, first.solution[1:3])
    for name in ("Try from here", "Keep", "Restart", "Undo", "Undo"):
        ready.get_by_role("button", name=name, exact=True).click()
    expect(ready.locator(".piece.laid")).to_have_count(2)
    expect(ready.locator("#announcer")).to_contain_text("4 tiles are left to lay")
    for name in ("Hint", "Harder"):
        ready.locator("#news").evaluate("news => news.replaceChildren()")
        ready.get_by_role("button", name=name, exact=True).click()
        expect(ready.locator("#news")).to_contain_text("That needs the server")
    for address, said in [("/cards/", "Armada needs"), ("/rooms/", "Rooms and classes need")]:
        ready.goto(address)
        expect(ready.get_by_text(said)).to_be_visible()
        expect(ready.get_by_role("link", name="Challenge 1 Starter Begun")).to_be_visible()
    network.state = UP
    expect(ready.get_by_role("heading", name="No network")).to_have_count(0)
    ready.goto("/puzzles/1/")
    hands.settled(ready)
    assert tiles_on_server(first) == 2


def test_tomorrows_daily_opens_at_midnight(ready, network):
    network.state = CUT
    tomorrow = timezone.now() + timedelta(days=1)
    address = f"/puzzles/daily/{tomorrow.date()}/"
    ready.goto(address)
    expect(ready.get_by_text("Opens at midnight").locator("visible=true")).to_have_count(1)
    ready.clock.set_fixed_time(tomorrow)
    ready.goto("/puzzles/daily/")
    ready.wait_for_url(f"**{address}")
    expect(ready.locator("#board")).to_be_visible()


@pytest.mark.parametrize("state", [HOTEL, HUNG])
def test_a_hotels_page_and_a_hung_link_count_as_no_network(ready, network, first, state):
    network.state = state
    ready.goto("/puzzles/1/")
    lay(ready, first, first.solution[1:2])
    expect(ready.locator("#unsent")).to_be_visible()
    ready.goto("/puzzles/1/")
    expect(ready.locator(".piece.laid")).to_have_count(2)
    network.state = UP
    ready.reload()
    hands.settled(ready)
    assert tiles_on_server(first) == 2
    expect(ready.locator("html[data-kept]")).to_have_count(0)


def test_after_an_upgrade_the_kept_pages_are_new_and_queued_moves_arrive(ready, network, first):
    old = ready.request.get("/healthz").headers[BUILD_HEADER.lower()]
    network.state = CUT
    ready.reload()
    lay(ready, first, first.solution[1:2])
    network.swaps = {old: "0123456789ab", "Live lines of fire": "Upgraded lines"}
    network.state = UP
    expect(ready.get_by_label("Upgraded lines")).to_be_visible()
    assert tiles_on_server(first) == 2
    hands.boards_kept(ready)
    network.state = CUT
    ready.reload()
    expect(ready.locator("html[data-kept]").get_by_label("Upgraded lines")).to_be_visible()


def test_a_host_can_go_back_to_a_version_that_keeps_no_boards(ready, network):
    network.state = REPLACED
    ready.goto("/puzzles/1/")
    expect(ready.get_by_role("heading", name="An older site")).to_be_visible()
    assert ready.evaluate("navigator.serviceWorker.getRegistrations()") == []


def test_signing_out_asks_first_and_the_work_waits_for_its_owner(ready, network, first, member):
    account = ready.context.new_page()
    account.goto("/account/")
    network.state = CUT
    lay(ready, first, first.solution[1:2])
    ready.close()
    account.once("dialog", lambda question: question.dismiss())
    account.get_by_role("button", name="Sign out").click()
    account.once("dialog", lambda question: question.accept())
    account.get_by_role("button", name="Sign out").click()
    expect(account.get_by_text("No boards are kept here for you")).to_be_visible()
    account.goto("/puzzles/1/")
    expect(account.get_by_text("No boards are kept here for you")).to_be_visible()

    network.state = UP
    member.password = PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=1)  # the server's
    account.goto("/puzzles/1/")
    member.save()
    expect(account.get_by_role("link", name="Sign in", exact=True)).to_be_visible()
    expect(account.locator(".piece.laid")).to_have_count(0)
    assert tiles_on_server(first) == 1
    account.get_by_role("link", name="Sign in", exact=True).click()
    account.get_by_label("Username").fill(member.username)
    account.get_by_label("Password").fill(PASSWORD)
    account.get_by_role("button", name="Sign in").click()
    expect(account.locator(".piece.laid")).to_have_count(2)
    hands.settled(account)
    assert tiles_on_server(first) == 2


def test_an_ended_session_leaves_nothing_for_the_next_person(ready, network, first):
    network.state = CUT
    lay(ready, first, first.solution[1:2])
    ready.context.clear_cookies()
    ready.goto("/")
    expect(ready.get_by_text("No boards are kept here for you")).to_be_visible()
    network.state = UP
    begin(ready, first)
    assert [len(row.placement) for row in Progress.objects.all()] == [1, 1]


def test_a_page_that_was_left_open_makes_no_move_for_the_next_person(device, member_client, first):
    left_open = device(member_client, service_workers="block")
    begin(left_open, first)
    other = left_open.context.new_page()
    other.goto("/account/")
    other.get_by_role("button", name="Sign out").click()
    other.wait_for_url(lambda address: "account" not in address)
    lay(left_open, first, first.solution[1:2])
    expect(left_open.get_by_text("whoever used this device before")).to_be_visible()
    assert tiles_on_server(first) == 1


def homework_begun(device, network):
    school = School("Ann", "Bob")
    homework = school.set("homework", numbers="1").start()
    page = device(school["Ann"], service_workers="block")
    page.goto(f"{homework.url}boards/1/")
    hands.loaded(page)
    network.state = CUT
    row = Challenge.objects.get(number=1)
    lay(page, row, row.solution[:2])
    expect(page.locator("#unsent")).to_be_visible()
    return school, homework, page


def enter(page, school, name):
    page.goto("/classes/enter/")
    page.get_by_label("Type the code on your card").fill(school.pupil(name).code)
    page.keyboard.press("Enter")
    expect(page.locator("#device")).to_contain_text(name)


def test_a_pupils_moves_wait_while_another_has_the_device(device, network):
    school, homework, page = homework_begun(device, network)
    page.route("**/moves/", lambda route: route.abort())
    network.state = UP
    enter(page, school, "Bob")
    page.unroute("**/moves/")
    page.goto(f"{homework.url}boards/1/")
    hands.settled(page)
    expect(page.locator(".piece.laid")).to_have_count(0)
    assert not Progress.objects.exclude(placement=[]).exists()
    enter(page, school, "Ann")
    page.goto(f"{homework.url}boards/1/")
    hands.settled(page)
    found = page.request.get(f"{homework.url}boards/1/progress.json").json()
    assert len(found["placement"]) == 2


def test_a_tablet_keeps_no_boards_and_goes_back_to_its_names_when_it_can(device, network, first):
    tablet = device(Client())
    tablet.goto(School("Ann").tablet_link())
    for name in ("Make this a class tablet", "Ann"):
        tablet.get_by_role("button", name=name).click()
    expect(tablet.get_by_role("button", name="Next pupil")).to_be_visible()
    begin(tablet, first)
    hands.boards_kept(tablet)
    eventually(lambda: tablet.evaluate("caches.match('/puzzles/offline/').then(Boolean)"))
    network.state = CUT
    tablet.get_by_role("button", name="Next pupil").click()
    expect(tablet.get_by_text("Rooms and classes need the server")).to_be_visible()
    expect(tablet.locator("#kept li")).to_have_count(0)
    network.state = UP
    expect(tablet.get_by_role("heading", name="Tap your name")).to_be_visible()


def test_a_pupil_is_told_if_the_homework_closed_meanwhile(device, network):
    _school, homework, page = homework_begun(device, network)
    page.goto("about:blank")
    homework.do("finish/")
    network.state = UP
    page.goto("/classes/")
    expect(page.get_by_role("alert")).to_contain_text("This homework is closed.")
    page.get_by_role("button", name="Close").click()
    page.reload()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_newcomers_first_moves_outlast_a_closed_tab_and_a_lost_token(device, network, first):
    """With no service worker, as on plain HTTP."""
    page = device(Client(), service_workers="block")
    page.goto("/puzzles/1/")
    hands.loaded(page)
    network.state = CUT
    solve(page)
    later = page.context.new_page()
    page.close()
    later.context.clear_cookies(name="csrftoken")
    network.state = UP
    later.goto("/puzzles/")
    expect(later.locator('a[href="/puzzles/1/"]')).to_contain_text("Solved")


FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"
REFUSED = """for (const name of ["localStorage", "caches"]) Object.defineProperty(window, name, {
    get() { throw new DOMException("", "SecurityError"); } })"""


@pytest.mark.parametrize("fault", [FULL, REFUSED, ""], ids=["full", "refused", "cleared"])
def test_the_online_game_needs_no_storage(visitor, first, fault):
    page = visitor()
    page.add_init_script(fault)
    begin(page, first)
    if not fault:
        page.evaluate("localStorage.clear()")
    solve(page, skipped=1)
    expect(page.locator("#news")).to_contain_text("You used no hints.")
    assert Attempt.objects.get().time is not None


def test_a_board_that_an_author_changed_meanwhile_is_kept(ready, network):
    row, other = (Challenge.objects.get(number=number) for number in (17, 3))
    network.state = CUT
    ready.goto("/puzzles/17/")
    lay(ready, row, row.solution[:2])
    Challenge.objects.filter(pk=other.pk).delete()
    save_challenge(challenge=Challenge.objects.get(pk=row.pk), puzzle=other.puzzle)
    network.state = UP
    ready.get_by_role("link", name="Your earlier board is kept.").click()
    expect(ready.locator(".piece.laid")).to_have_count(2)


def test_the_ships_fire_before_the_server_answers_and_only_once(visitor, first):
    page = visitor()
    page.goto("/puzzles/1/")
    lay(page, first, first.solution[:-1])
    hands.turn_to(page, first.solution[-1])
    hands.settled(page)
    held = hands.hold(page, "**/moves/")
    solve(page, skipped=len(first.solution) - 1)
    page.evaluate("window.shot = document.querySelector('.fire .shot')")
    held().continue_()
    expect(page.locator("#next")).to_be_visible()
    assert page.evaluate("shot.isConnected && shot.parentNode.style.length === 1")
    expect(page.locator("#game.firing")).to_have_count(1)
