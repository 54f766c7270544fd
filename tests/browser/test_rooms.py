"""A room in real browsers: an organiser at a desk, and people on phones."""

import pytest
from playwright.sync_api import expect

from cardgame.models import Match
from crossfire_site.rooms.models import Exercise, Room
from puzzles.models import Challenge
from tests.browser import hands
from tests.rooms import Class

pytestmark = [pytest.mark.browser, pytest.mark.once]


def join(page, code, name):
    page.goto("/")
    page.get_by_label("Type the code of a room or a card").fill(code.lower())
    page.keyboard.press("Enter")
    page.get_by_label("Your nickname").fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_text(f"You are in, as {name}")).to_be_visible()


def test_a_race_from_the_code_to_the_podium(visitor):
    desk, phone = visitor(), visitor(phone=True)
    desk.goto("/rooms/new/?kind=race")
    desk.get_by_label("Or these numbers").fill("1")
    desk.get_by_role("button", name="Open the room").click()
    code = desk.locator("#room-code").inner_text()
    desk.goto(desk.url + "projector/")
    join(phone, code, "Zoë")
    expect(desk.locator(".names")).to_have_text("Zoë")
    desk.get_by_role("button", name="Start the countdown").click()
    expect(phone.locator(".countdown")).to_be_visible()
    phone.wait_for_url("**/boards/1/")
    tileset = Challenge.objects.get(number=1).puzzle.tileset
    for laid in Exercise.objects.get().content["solution"]:
        hands.lay(phone, tileset, laid, finger=True)
    expect(phone.get_by_text("That was your last board.")).to_be_visible()
    expect(desk.locator(".podium")).to_contain_text("Zoë")


def test_the_end_of_a_race_takes_a_racer_back_to_the_room(visitor):
    school, phone = Class("race"), visitor(phone=True)
    join(phone, school.room.code, "Zoë")
    school.start()
    phone.goto(school.url + "boards/2/")
    school.do("finish/")
    expect(phone.locator("#state")).to_have_text("Finished")


def test_a_round_takes_a_player_to_their_table_and_back(visitor):
    school, phone = Class("swiss", "Ann"), visitor(phone=True)
    join(phone, school.room.code, "Zoë")
    school.start()
    phone.wait_for_url("**" + school.match_of("Ann").get_absolute_url())
    school.resign("Ann")
    phone.get_by_role("button", name="Stay here").tap()
    expect(phone.locator("#returning")).to_be_hidden()
    phone.locator("#to-event").tap()
    expect(phone.locator(".podium")).to_contain_text("Zoë")


def test_with_no_javascript_a_waiting_page_reloads_to_the_table(visitor):
    school, page = Class("swiss", "Ann"), visitor(java_script_enabled=False)
    join(page, school.room.code, "Zoë")
    school.start()
    page.get_by_role("link", name="Look again").click()
    page.wait_for_url("**" + school.match_of("Ann").get_absolute_url())


def test_the_next_round_finds_a_player_who_is_watching_another_table(visitor):
    school, phone = Class("round_robin", "Ann", "Bob"), visitor(phone=True)
    school.start()
    join(phone, school.room.code, "Zoë")
    phone.get_by_role("link", name="Watch").tap()
    expect(phone.get_by_role("link", name="Back to the room")).to_be_visible()
    school.resign("Ann")
    school.start()
    phone.wait_for_url("**" + Match.objects.latest("pk").get_absolute_url())


def test_the_projector_shows_every_line_of_long_standings_whole_in_turn(visitor):
    names = [f"P{number}" for number in range(10, 70)]
    school, screen = Class("homework", *names).start(), visitor()
    screen.clock.install()
    screen.goto(f"{school.url}organise/{school.room.organiser_key}/")
    screen.locator("main form button").click()
    screen.goto(school.url + "projector/")
    in_sight = """lines => lines.filter((line) => {
        const { left, right, bottom } = line.getBoundingClientRect();
        return left >= 0 && right <= innerWidth && bottom <= innerHeight;
    }).map((line) => line.querySelector("bdi").textContent)"""
    pages = []
    for _ in range(4):
        pages.append(screen.locator(".leaders li").evaluate_all(in_sight))
        screen.clock.run_for(7000)
    assert len(pages[0]) < len(names)
    assert sorted({name for page in pages for name in page}) == names


def test_an_open_homework_board_follows_the_rerun(page_of):
    school = Class("homework", "Ann").start()
    phone = page_of(school["Ann"], phone=True)
    with phone.expect_response("**/events?urgent"):
        phone.goto(school.url + "boards/1/")
    phone.wait_for_url("**" + school.do("again/").url)


def test_a_last_day_takes_the_browsers_time_zone(visitor):
    desk = visitor(timezone_id="Pacific/Auckland")
    desk.goto("/rooms/new/")
    expect(desk.locator("#zone")).to_have_text("Pacific/Auckland")
    desk.get_by_label("Or these numbers").fill("1")
    desk.get_by_role("button", name="Open the room").click()
    expect(desk.locator("#room-code")).to_be_visible()
    assert Room.objects.get().time_zone == "Pacific/Auckland"


def test_a_table_whose_room_is_deleted_says_so(page_of):
    school = Class("swiss", "Ann", "Bob").start()
    phone = page_of(school["Ann"], phone=True)
    phone.goto(school.match_of("Ann").get_absolute_url())
    school.do("delete/")
    expect(phone.get_by_text("That match has been deleted.")).to_be_visible()
