"""A room in real browsers: an organiser at a desk, and people on phones."""

import pytest
from playwright.sync_api import expect

from crossfire_site.rooms.models import Task
from puzzles.models import Challenge
from tests.browser import hands
from tests.rooms import Class

pytestmark = [pytest.mark.browser, pytest.mark.once]


def join(page, code, name):
    page.goto("/")
    page.get_by_label("Join a room with its code").fill(code.lower())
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
    for laid in Task.objects.get().content["solution"]:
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
