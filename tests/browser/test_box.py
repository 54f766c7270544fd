"""My box, by touch on a phone, by keyboard, and with no JavaScript."""

import pytest
from playwright.sync_api import expect

from crossfire_site.workshop.models import OwnChallenge, OwnSet
from puzzles.engine import notation
from puzzles.engine.cells import DIRECTIONS, Piece, Side
from tests.boxes import CUTTING, MISCOLOURED, PRINTED, SOLUTION, TILES, run_searches
from tests.browser import hands
from tests.browser.hands import drag, lay, middle_of, on_screen, settled

pytestmark = [pytest.mark.browser, pytest.mark.once]


def ready(page):
    expect(page.locator("#game:not(.loading, .unsettled)")).to_be_visible()


def draw_by_touch(page):
    def middle(cell):
        return middle_of(page.locator(f"#cell-{cell.name}"))

    for part in CUTTING.parts().values():
        cells = list(part)
        for count, cell in enumerate(cells[1:], 1):
            start = next(one for one in cells[:count] if cell in map(one.shifted, DIRECTIONS))
            drag(page, middle(start), middle(cell), finger=True)
    for cell, (_number, piece) in CUTTING.cells.items():
        if piece is not Piece.WATER:
            page.locator(f'label:has([value="{piece}"])').tap()
            page.locator(f"#cell-{cell.name}").tap()


def enter_by_touch(page, puzzle):
    for laid in notation.write_placement(puzzle.islands):
        lay(page, TILES, laid, finger=True)
        settled(page)
    for cell, side in puzzle.clues:
        for _tap in range(1 if side is Side.NAVY else 2):
            page.touchscreen.tap(*on_screen(page, cell.column + 0.5, cell.row + 0.5))
        name = "anchor" if side is Side.NAVY else "skull"
        expect(page.get_by_role("gridcell", name=f"{cell.name}, {name}")).to_be_attached()
    page.locator(f"[data-send=mode][value={puzzle.mode}]").tap()


def test_a_guest_with_a_phone_draws_enters_mends_checks_and_finds_more(visitor):
    page = visitor(phone=True)
    page.goto("/box/")
    page.get_by_role("link", name="Draw my tiles").tap()
    ready(page)
    draw_by_touch(page)
    page.get_by_role("button", name="Save my tiles").tap()
    page.get_by_role("link", name="Enter a challenge").tap()
    assert OwnSet.objects.get().tiles == TILES
    ready(page)
    enter_by_touch(page, MISCOLOURED)
    page.get_by_role("button", name="Save and check").tap()
    expect(page.get_by_text("The clue on a1 may be an anchor")).to_be_visible()
    page.get_by_role("button", name="Make this change").tap()
    page.get_by_role("link", name="Play it").tap()
    assert OwnChallenge.objects.get().puzzle == PRINTED
    lay(page, TILES, SOLUTION[0], finger=True)
    page.locator("#check").tap()
    expect(page.locator("#checked")).to_have_text("Yes: your tile is right.")
    page.get_by_role("link", name="Your challenges").tap()
    page.get_by_label("How many").fill("2")
    page.get_by_role("button", name="Find new challenges").tap()
    expect(page.get_by_role("progressbar")).to_be_visible()
    run_searches()
    expect(page.locator("#outcome")).to_contain_text("2 new challenges are ready.")
    expect(page.locator(".challenges > li")).to_have_count(3)
    expect(page.locator("#trouble")).to_be_hidden()


def test_tiles_are_drawn_by_keyboard(visitor):
    page = visitor()
    page.goto("/box/draw/")
    ready(page)
    page.locator("#cell-a1").focus()
    for key in ("Shift+ArrowRight", "Shift+ArrowDown", "ArrowDown", "Space"):
        page.keyboard.press(key)
    ready(page)
    page.keyboard.press("Tab")
    for _brush in range(2):
        page.keyboard.press("ArrowDown")
    for key in ("Shift+Tab", "Enter"):
        page.keyboard.press(key)
    said = {"a1": "water, tile I1", "b2": "water, tile I1", "a2": "empty"}
    for cell, words in (said | {"b3": "navy ship lying north–south, tile A"}).items():
        expect(page.locator(f"#cell-{cell}")).to_have_attribute("aria-label", f"{cell}, {words}")


def test_both_editors_work_with_no_script(visitor):
    page = visitor(java_script_enabled=False)
    page.goto("/box/draw/")
    for side in ("Width", "Height"):
        page.get_by_label(side).select_option("2")
    strokes = [("tile", "a1 b1"), ("tile", "a2"), ("tile", "b2"), ("N", "a1"), ("p", "a2")]
    for brush, cells in strokes:
        page.locator(f'label:has([value="{brush}"])').click()
        page.get_by_label("Cells for the brush").fill(cells)
        page.get_by_role("button", name="Use the brush").click()
        expect(page.get_by_label("Cells for the brush")).to_be_empty()
    page.get_by_role("button", name="Save my tiles").click()
    page.get_by_role("link", name="Make a challenge").click()
    page.get_by_label("I1: top left cell").fill("b2")
    page.get_by_label("Anchors").fill("a1")
    page.get_by_role("button", name="Show it on the board").click()
    expect(page.locator("#verdict")).to_contain_text("solution")
    page.get_by_role("button", name="Save and check").click()
    expect(page.get_by_role("link", name="Edit it")).to_be_visible()
    assert OwnChallenge.objects.get().content["clues"] == {"navy": ["a1"], "pirate": []}


def test_a_stroke_can_be_undone_and_an_unsaved_drawing_outlasts_a_look_at_the_rules(visitor):
    page = visitor(phone=True)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/box/draw/")
    for ends in (("a1", "c1"), ("a2", "b2")):
        cells = (hands.middle_of(page.locator(f"#cell-{name}")) for name in ends)
        hands.drag(page, *cells, finger=True)
        hands.settled(page)
    expect(page.locator("#verdict")).to_contain_text("20 cells")
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator("#verdict")).to_contain_text("22 cells")
    page.get_by_role("link", name="Puzzle rules").tap()
    page.wait_for_url("**/rules/puzzle/")
    page.go_back()
    expect(page.locator("#verdict")).to_contain_text("22 cells")
