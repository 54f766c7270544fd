"""The pencil, trials and the timer, by hand."""

import pytest
from playwright.sync_api import expect

from puzzles.engine.cells import Cell
from puzzles.engine.marks import CellMark, Content, Heading
from puzzles.models import Challenge, Progress
from tests.browser import hands

pytestmark = [pytest.mark.browser, pytest.mark.once]

SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def first(server):
    return Challenge.objects.get(number=1)


@pytest.fixture
def square(first):
    return next(laid for laid in first.solution if laid["tile"] == "F")


def sheet(page):
    hands.settled(page)
    return Progress.objects.get().sheet


def point_of(page, cell):
    return hands.on_screen(page, cell.column + 0.5, cell.row + 0.5)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.parametrize("finger", [False, True], ids=["mouse", "finger"])
def test_marks_an_outline_and_a_trial(visitor, first, square, finger):
    page = visitor(phone=finger)
    tap = page.touchscreen.tap if finger else page.mouse.click
    cell = Cell.parse(square["at"])
    beside = cell.shifted((1, 0))
    page.goto("/puzzles/1/")
    press(page, "Pencil")
    press(page, "Pirate")
    hands.drag(page, point_of(page, cell), point_of(page, beside), finger)
    press(page, "E–W")
    tap(*point_of(page, beside))
    marked = CellMark(cell, Content.PIRATE), CellMark(beside, Content.PIRATE, Heading.EAST_WEST)
    expect(page.locator('#marks [href$="#pirate-east_west"]')).to_be_attached()
    assert sheet(page).marks.all == marked

    press(page, "Outline")
    hands.lay(page, first.puzzle.tileset, square, finger)
    start = sheet(page)
    assert (list(start.marks.outlines), start.placement) == (["F"], ())
    press(page, "Try from here")
    tap(*point_of(page, cell))
    expect(page.locator(".tried-tiles path")).to_have_count(1)
    press(page, "Go back")
    assert sheet(page) == start


def test_the_tools_by_keyboard(visitor, first, square):
    page = visitor()
    cell = Cell.parse(square["at"])
    page.goto("/puzzles/1/")
    hands.lay(page, first.puzzle.tileset, square)
    page.locator(f"#cell-{cell.name}").focus()
    for key in "o", "1", "4", "t", "3", "b", "z", "z", "Control+Shift+Z", "y":
        page.keyboard.press(key)
    done = sheet(page)
    assert done.marks.on(cell) == CellMark(cell, Content.NAVY, Heading.NORTH_SOUTH)
    assert (list(done.marks.outlines), done.placement, done.trial_start) == (["F"], (), None)
    page.keyboard.press("Delete")
    expect(page.locator("#announcer")).to_contain_text("Rubbed out: a navy ship lying north–south")
    page.keyboard.press("Enter")
    expect(page.locator(".piece.laid")).to_have_count(1)


def test_a_right_click_marks_no_ship(visitor, square):
    page = visitor()
    cell = Cell.parse(square["at"])
    page.goto("/puzzles/1/")
    for left in (CellMark(cell, Content.NO_SHIP),), ():
        page.mouse.click(*point_of(page, cell), button="right")
        assert sheet(page).marks.all == left


def test_the_tools_with_no_script(visitor, square):
    page = visitor(java_script_enabled=False)
    page.goto("/puzzles/1/")
    at = square["at"]
    for name in "Pencil", "Pirate", f"Mark {at}", "Try from here", f"Rub out on {at}", "Go back":
        press(page, name)
    for name in "Outline", "Tile F", "Turn", f"Lay it, with its top left corner on {at}":
        press(page, name)
    for name in "Undo", "Redo":
        press(page, name)
    expect(page.locator("#redo")).to_be_disabled()
    assert [one.get("content") or one["tile"] for one in Progress.objects.get().marks] == [
        "pirate",
        "F",
    ]


def test_the_timer_says_when_the_board_is_in_sight(visitor, first):
    page = visitor()
    signs = []

    def answer(route):
        signs.append(route.request.post_data_json["sign"])
        route.fulfill(json={"seconds": None})

    def after(change):
        with page.expect_response("**/clock.json"):
            change()
        return signs[-1]

    page.route("**/clock.json", answer)
    page.clock.install(time=0)
    page.clock.pause_at(1)
    assert after(lambda: page.goto("/puzzles/1/")) == "shown"
    assert after(lambda: page.clock.run_for(15_000)) == "still"
    assert after(lambda: page.evaluate(SET_HIDDEN, True)) == "hidden"
    page.clock.run_for(5_000)
    assert after(lambda: page.evaluate(SET_HIDDEN, False)) == "shown"
    assert after(lambda: page.clock.fast_forward("08:00:00")) == "shown"  # a closed laptop
    expect(page.locator("#elapsed")).to_have_text("0:15")
    page.locator("#timer").click()
    page.reload()
    expect(page.locator("#timer")).to_be_visible()
    expect(page.locator("#elapsed")).to_be_hidden()
