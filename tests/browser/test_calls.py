"""Waiting for an opponent from another page, and being called over."""

import pytest
from django.test import Client
from playwright.sync_api import expect

from tests.armada import Game

pytestmark = pytest.mark.browser


def open_a_seat(page):
    page.goto("/cards/")
    page.get_by_role("button", name="Pair me with anyone").click()
    expect(page.get_by_text("Your seat is in the lobby")).to_be_visible()
    return page.url


def sit_down():
    return Client().post("/cards/new/", {"opponent": "anyone", "time": "10+20"}).url


def test_one_who_plays_a_bot_while_they_wait_is_called_over(visitor):
    page = visitor(phone=True)
    seat = open_a_seat(page)
    with page.expect_response("**/cards/here/"):
        page.get_by_role("button", name="Play a bot while you wait").tap()
    expect(page.get_by_role("link", name="Your seat is open")).to_be_visible()
    assert seat.endswith(sit_down())
    page.get_by_role("link", name="Go to the match").tap()
    page.wait_for_url(seat)
    expect(page.locator(".clock.running[data-seconds]")).to_be_visible()


def test_after_back_the_lobby_still_waits_and_goes_to_the_match(visitor):
    page = visitor()
    seat = open_a_seat(page)
    page.go_back()
    expect(page.locator("#pressing")).to_contain_text("Waiting")
    page.wait_for_event("response", lambda answer: answer.url.endswith("/cards/here/"))
    assert seat.endswith(sit_down())
    page.wait_for_url(seat)


def test_a_rematch_finds_its_offerer_in_the_replay(seat):
    game = Game(time="5+10").open()
    game.south.post(game.url + "resign/")
    page = seat(game, game.north)
    page.get_by_role("button", name="Rematch").click()
    expect(page.locator("#rematch-offer")).to_be_visible()
    page.goto(game.url + "replay/")
    game.south.post(game.url + "rematch/")
    page.get_by_role("link", name="Go to the match").click()
    expect(page.locator(".clock.running")).to_contain_text("4:5")


def test_the_lobby_brings_a_turn_to_the_top_as_it_comes(page_of):
    game = Game()
    page = page_of(game.north)
    page.goto("/cards/")
    game.step(game.south, "build S01 b1")
    page.evaluate("htmx.trigger('#lists', 'changed')")
    expect(page.locator("#pressing")).to_contain_text("Your turn")
    expect(page.locator("#yours")).to_have_count(0)


def test_with_no_network_the_header_says_nothing(page_of):
    page = page_of(Game().south)
    page.route("**/cards/here/", lambda route: route.abort())
    page.goto("/help/")
    expect(page.locator("#turns a")).to_have_count(0)
    expect(page.locator("#trouble")).to_be_hidden()
    page.unroute("**/cards/here/")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_role("link", name="Your turn")).to_be_visible()
