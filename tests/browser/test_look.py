"""How the puzzle's page looks, as far as a measure can say."""

import re

import pytest
from playwright.sync_api import expect

from puzzles.models import Challenge
from puzzles.presenters.steps import MAX_TEXT
from tests.browser import hands
from tests.browser.looking import MEASURE_TABLE

pytestmark = [pytest.mark.browser, pytest.mark.once]

DESK, PHONE, ON_ITS_SIDE, SMALL_ON_ITS_SIDE = (1280, 800), (390, 844), (844, 390), (667, 320)
ONE_OF_EACH_SIZE = 1, 101, 201


def measure(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    return page.evaluate(MEASURE_TABLE)


def test_the_board_and_all_its_tiles_fit_the_screen_and_the_tiles_are_large(visitor):
    page = visitor(phone=True)
    least_scales = {DESK: 0.7, PHONE: 0.5, ON_ITS_SIDE: 0.5, SMALL_ON_ITS_SIDE: 0.35}
    for number in ONE_OF_EACH_SIZE:
        page.goto(f"/puzzles/{number}/")
        for size, least in least_scales.items():
            table = measure(page, size)
            assert table["faults"] == [], (number, size)
            assert table["scale"] >= least, (number, size)


def test_a_hint_moves_neither_the_board_nor_the_tray(visitor):
    page, sizes = visitor(), (PHONE, ON_ITS_SIDE, DESK)
    page.goto("/puzzles/80/")
    before = [measure(page, size)["boxes"] for size in sizes]
    for button in ("#hint", "#further"):
        page.locator(button).click()
        hands.settled(page)
        for size, boxes in zip(sizes, before, strict=True):
            assert measure(page, size)["boxes"] == boxes, size
            if size != PHONE:  # there it is scrolled to as it comes
                expect(page.locator("#further")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("height", [664, 844])
@pytest.mark.parametrize("number", [80, 240])
def test_a_phone_shows_the_board_the_tray_and_a_long_hint_together(visitor, number, height):
    page = visitor(phone=True)
    page.set_viewport_size({"width": 390, "height": height})
    page.goto(f"/puzzles/{number}/")
    longest = ("Only tiles A, B and C can cover c4. " * 9)[:MAX_TEXT]

    def lengthen(route):
        answer = route.fetch()
        html = re.sub(r"<p>[^<]*(</p>\s*</div>)", rf"<p>{longest}\1", answer.text(), count=1)
        marks = {name: answer.headers[name] for name in ("crossfire-partial", "crossfire-build")}
        route.fulfill(body=html, content_type="text/html", headers=marks)

    page.locator("#hint").tap()
    for is_long in (False, True):
        if is_long:
            page.route("**/hint/", lengthen)
            page.locator("#further").tap()
            expect(page.locator("#advice")).to_contain_text(longest.strip())
        hands.settled(page)
        board, tray, hint = (
            page.locator(part).bounding_box() for part in ("#board", ".tray", "#advice")
        )
        assert board["y"] > -1
        assert tray["y"] + tray["height"] <= hint["y"]
        expect(page.locator("#further")).to_be_in_viewport(ratio=1)


def test_the_coordinates_can_be_read_on_every_board(visitor):
    page = visitor(phone=True)
    script = """() => [...document.querySelectorAll("#board .label")].map(
        (label) => parseFloat(getComputedStyle(label).fontSize) * label.getScreenCTM().a)"""
    for number in (*ONE_OF_EACH_SIZE, 901):
        page.goto(f"/puzzles/{number}/")
        for width, height in (DESK, PHONE, (390, 664), ON_ITS_SIDE, SMALL_ON_ITS_SIDE):
            page.set_viewport_size({"width": width, "height": height})
            assert min(page.evaluate(script)) >= 11, (number, width, height)


def solve_a_total_war(page, client):
    """The last tile is laid on the page."""
    war = Challenge.objects.filter(mode="war", number__lte=80).first()
    *others, last = war.solution
    for laid in others:
        client.post(war.get_absolute_url() + "lay/", laid)
    page.goto(war.get_absolute_url())
    hands.lay(page, war.puzzle.tileset, last)
    expect(page.get_by_role("heading", name="Solved!")).to_be_in_viewport()


def delays(page, name):
    script = """name => document.getAnimations()
        .filter((one) => one.animationName === name)
        .map((one) => one.effect.getTiming().delay)"""
    return page.evaluate(script, name)


def test_a_solve_fires_each_ship_in_turn_and_then_sinks_them(page_of, member_client):
    page = page_of(member_client)
    page.goto("/healthz")
    device = page.context.new_cdp_session(page)
    device.send("Animation.enable")
    device.send("Animation.setPlaybackRate", {"playbackRate": 0})  # so that none is missed
    solve_a_total_war(page, member_client)
    broadsides, sinkings = delays(page, "smoke"), delays(page, "sink")
    assert len(set(broadsides)) == len(sinkings) == 7
    assert max(broadsides) < min(sinkings) < 3000
    page.keyboard.press("Shift")
    assert delays(page, "sink") == []


def test_with_reduced_motion_a_solve_is_at_once_one_sea_that_can_be_read(page_of, member_client):
    page = page_of(member_client, reduced_motion="reduce")
    solve_a_total_war(page, member_client)
    assert page.evaluate("document.getAnimations().length") == 0
    water = "#board .chart, #board .water"
    fills = page.locator(water).evaluate_all("all => all.map((one) => getComputedStyle(one).fill)")
    assert len(fills) == 9
    assert len(set(fills)) == 1
    expect(page.locator("#board .sunk")).to_have_count(7)
    expect(page.locator("#board .smoke").first).to_have_css("opacity", "0")
    ship, burst = (page.locator(one).first.bounding_box() for one in (".sunk", ".burst"))
    assert burst["width"] * burst["height"] < ship["width"] * ship["height"] / 5
    expect(page.locator(".victory .time")).to_contain_text("0:")
    expect(page.get_by_role("link", name="Next", exact=True)).to_be_in_viewport(ratio=1)
