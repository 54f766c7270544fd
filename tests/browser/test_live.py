"""Pages that hear of changes. Each database tells of them in its own way, so these run on both."""

import pytest
from playwright.sync_api import expect

from cardgame.tasks import play_bots
from tests.armada import dealt
from tests.browser import hands

pytestmark = pytest.mark.browser


def test_a_tab_that_was_offline_catches_up_by_itself(table):
    south, north, _ = table(dealt(south=["S01"]))
    north.route("**/events", lambda route: route.abort())
    north.reload()
    north.get_by_text("Player aid").click()
    hands.play_step(south, "build S01 c1")
    north.unroute("**/events")
    expect(north.locator("#prompt")).to_contain_text("Your turn")
    expect(north.get_by_text("The connection is lost")).to_be_hidden()
    expect(north.locator("#aid")).to_have_attribute("open", "")


def test_a_draw_is_agreed_and_both_go_on_to_the_rematch(table):
    south, north, link = table(dealt(south=["S01"]))
    south.get_by_text("End the match early").click()
    south.get_by_role("button", name="Offer a draw").click()
    north.get_by_role("button", name="Accept").click()
    expect(south.locator("#stopped")).to_contain_text("A draw, by agreement")
    south.get_by_role("button", name="Rematch").click()
    expect(north.locator("#stopped")).to_contain_text("offers a rematch")
    north.get_by_role("button", name="Accept").click()
    expect(north.locator("#prompt")).to_contain_text("Your turn")
    expect(south.locator("#prompt")).to_contain_text("Opponent to move")
    assert south.url == north.url != link


def test_a_lone_visitor_plays_a_bot_in_one_click(visitor):
    page = visitor(phone=True)
    page.goto("/")
    page.get_by_role("button", name="Play a bot").tap()
    page.wait_for_url("**/cards/*/")
    if legal := page.request.get(page.url + "view.json").json()["legal"]:
        hands.play_step(page, legal[0])
    expect(page.locator("#prompt")).to_contain_text("Cadet (bot) to move")
    play_bots.call()
    expect(page.locator("#prompt")).to_contain_text("Your turn")
    expect(page.locator("#log")).to_contain_text("Cadet (bot)")


def test_the_lobby_shows_a_new_seat_live_and_the_clock_then_runs(visitor):
    host, other = visitor(), visitor(phone=True)
    for page in (other, host):
        page.goto("/cards/")
    host.get_by_label("Time").select_option("5+10")
    host.get_by_role("button", name="Pair me with anyone").click()
    other.locator("#seats").get_by_role("link").click()
    other.get_by_role("button", name="Take the seat").click()
    expect(host.locator("#presence")).to_have_text("here")
    expect(host.locator(".clock.running")).to_contain_text("4:5")
    expect(host.locator(".clock:not(.running)")).to_have_text("5:00")
