"""The battle counter on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser import hands

pytestmark = [pytest.mark.browser, pytest.mark.once]

PRESSES = ["Amber 5", "Amber 5", "North, Column b", "Teal 7", "North, Column c", "Ivory 2"]


def enter(page):
    for name in PRESSES:
        page.get_by_role("radio" if "Column" in name else "button", name=name).tap()


def test_a_quick_thumb_loses_no_press_on_a_slow_line(visitor):
    page, held = visitor(phone=True), []
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/cards/counter/")
    page.route("**/cards/counter/?*", lambda route: held.append(route), times=1)
    enter(page)
    page.get_by_role("radio", name="South, Column e").tap()
    held[0].continue_()
    expect(page.locator("#verdict")).to_have_text("North wins, 2–1")
    expect(page.locator("#place-sa .count-strength")).to_have_text("= 11")
    expect(page.get_by_role("radio", name="South, Column e")).to_be_checked()
    assert page.evaluate("scrollY") == 0
    page.wait_for_url("**/*nc32*")
    page.reload()
    expect(page.locator("#verdict")).to_have_text("North wins, 2–1")


def test_the_tie_break_counts_at_once(visitor):
    page = visitor(phone=True)
    page.goto("/cards/counter/?ships=sa05+nb03&tie_break=off")
    page.get_by_label("Tie-break").check()
    expect(page.locator("#verdict")).to_have_text("South wins on the tie-break, 6 to 4")


def test_with_no_javascript(visitor):
    page = visitor(phone=True, java_script_enabled=False)
    page.goto("/cards/counter/")
    enter(page)
    expect(page.locator("#verdict")).to_have_text("North wins, 2–1")
    page.get_by_role("button", name="Remove a ship").tap()
    expect(page.locator("#verdict")).to_have_text("South wins on the tie-break, 11 to 8")


def test_a_full_column_is_forgotten_once_another_is_chosen(visitor):
    page = visitor(phone=True)
    page.goto("/cards/counter/?ships=sa05+sa05+sa05")
    page.get_by_role("button", name="Amber 5").tap()
    expect(page.locator("#verdict")).to_contain_text("is full")
    page.get_by_role("radio", name="North, Column b").tap()
    expect(page.locator("#verdict")).to_have_text("South wins, 1–0")


def test_a_double_click_removes_one_ship(visitor):
    page = visitor()
    page.goto("/cards/counter/?ships=sa05+sa03")
    page.get_by_role("button", name="Remove a ship").dblclick()
    hands.settled(page)
    expect(page.locator("[name=ships]")).to_have_value("sa05")
