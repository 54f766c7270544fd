import pytest
from playwright.sync_api import expect

from cardgame.engine.pointing import card_name, path_of
from cardgame.engine.steps import Step
from tests.browser import hands
from tests.tactics import first_of, right_turn, url, wrong_turn

pytestmark = [pytest.mark.browser, pytest.mark.once]


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_miss_a_hint_and_a_solve(visitor, has_scripts):
    page = visitor(phone=has_scripts, java_script_enabled=has_scripts)
    page.goto("/cards/tactics/")
    page.get_by_role("link", name="Start with the first").click()
    for step in wrong_turn(1):
        hands.play_step(page, step)
    expect(page.locator("#result")).to_have_text("That does not take the lead")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#result")).to_have_count(0)
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#tip")).to_contain_text("Look at column")
    for step in right_turn(1):
        hands.play_step(page, step)
    expect(page.locator("#result")).to_have_text("Solved: you take the lead")
    page.get_by_role("link", name="Next tactic").click()
    expect(page).to_have_url(url(2))


def test_a_set_up_is_played_through_the_reply_to_the_lead(visitor):
    page, tactic = visitor(phone=True), first_of("setup")
    page.goto("/cards/tactics/")
    page.get_by_role("link", name="Set up").click()
    for count, text in enumerate(right_turn(tactic.number), 1):
        step = Step.parse(text)
        hands.settled(page)
        for index, name in enumerate([*path_of(step), *map(card_name, step.payment)]):
            hands.point(page, name, first=not index)
        if page.locator("#button-confirm").count():
            hands.point(page, "confirm")
        if count == len(tactic.first_turn):
            expect(page.locator("#tip")).to_contain_text("Their reply:")
    expect(page.locator("#result")).to_have_text("Solved: they could not stop it")
