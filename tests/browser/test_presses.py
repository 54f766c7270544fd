"""One press, one action: held keys, double clicks, and keyboards other than QWERTY."""

import pytest
from playwright.sync_api import expect

from cardgame.models import Match
from puzzles.models import Challenge
from tests.armada import Game, dealt
from tests.browser import hands

pytestmark = [pytest.mark.browser, pytest.mark.once]


def hold_key(page, key):
    """Every `down` but the first is a repeat. Each is answered, as on a fast link."""
    for _ in range(5):
        page.keyboard.down(key)
        hands.settled(page)
    page.keyboard.up(key)


def double_click(page, locator):
    """The page has taken in the first click by the time of the second."""
    locator.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        hands.settled(page)


def press_on_layout(page, key, code):
    script = """init => document.body.dispatchEvent(
        new KeyboardEvent("keydown", { ...init, bubbles: true }))"""
    page.evaluate(script, {"key": key, "code": code})


def test_a_held_key_acts_once_on_the_puzzle(visitor):
    page, first = visitor(), Challenge.objects.get(number=1)
    page.goto("/puzzles/1/")
    for laid in first.solution[:3]:
        hands.lay(page, first.puzzle.tileset, laid)
    hold_key(page, "z")
    expect(page.locator(".piece.laid")).to_have_count(2)
    hold_key(page, "h")
    expect(page.locator("#further")).to_have_text("Tell me why")
    page.locator("#further").focus()
    hold_key(page, "Enter")
    expect(page.locator("#further")).to_have_text("Show the move")
    press_on_layout(page, "р", "KeyH")
    expect(page.locator("#further")).to_have_text("Lay it for me")
    page.locator("#cell-a1").focus()
    hold_key(page, "ArrowRight")
    expect(page.locator("#cell-e1")).to_be_focused()


def test_a_double_click_acts_once_on_the_puzzle(visitor):
    page = visitor()
    page.goto("/puzzles/1/")
    double_click(page, page.locator("#hint"))
    for label in ("Tell me why", "Show the move", "Lay it for me"):
        expect(page.locator("#further")).to_have_text(label)
        double_click(page, page.locator("#further"))
    progress = page.request.get("/puzzles/1/progress.json").json()
    assert (len(progress["placement"]), progress["hints"]) == (1, 1)
    tile = page.locator(".slot:not(.laid)").first.get_attribute("data-tile")
    double_click(page, page.get_by_role("button", name=f"Turn tile {tile}"))
    expect(hands.piece(page, tile)).to_have_attribute("data-turn", "2")  # two quick turns
    double_click(page, page.get_by_role("link", name="Show the solution"))
    expect(page.get_by_role("button", name="Keep trying")).to_be_visible()


def test_a_double_click_starts_one_match(visitor):
    page = visitor()
    page.goto("/")
    page.evaluate("""() => addEventListener("submit", (event) => {
        event.preventDefault(); // as while the answer is on its way
        window.sent = (window.sent ?? 0) + 1;
    })""")
    double_click(page, page.get_by_role("button", name="Play a bot"))
    assert page.evaluate("window.sent") == 1


def test_armadas_number_keys_work_on_azerty_and_once_if_held(seat):
    page = seat(Game(dealt(south=["S01", "S02"])))
    cards = page.locator(".held")
    press_on_layout(page, "é", "Digit2")
    expect(cards.nth(1)).to_contain_class("chosen")
    page.keyboard.press("Escape")
    expect(page.locator(".chosen")).to_have_count(0)
    page.evaluate("""() => {
        window.drafts = [];
        new MutationObserver(() => drafts.push(table.dataset.draft))
            .observe(table, { attributeFilter: ["data-draft"] });
    }""")
    hold_key(page, "1")
    expect(cards.first).to_contain_class("chosen")
    assert (set(page.evaluate("drafts")), Match.objects.get().steps.count()) == ({"card:S01"}, 0)


def test_a_ship_can_be_chosen_again_as_soon_as_it_has_moved(seat):
    page = seat(Game(dealt(fleets=({"c1": "S02"}, {}))))
    hands.point(page, "own:c1", first=True)
    double_click(page, page.locator('[data-point="own:c2"].lit'))
    expect(page.locator('[data-point="own:c2"].chosen')).to_be_visible()
    assert Match.objects.get().steps.count() == 1
