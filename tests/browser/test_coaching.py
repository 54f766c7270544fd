import pytest
from playwright.sync_api import expect

from cardgame.bots.coach.ideas import Idea
from cardgame.selectors.guide import shipped_guide
from tests.browser import hands
from tests.reviews import finish_reviews, lost_match

pytestmark = [pytest.mark.browser, pytest.mark.once]


@pytest.mark.parametrize("has_scripts", [True, False])
def test_from_a_lost_match_to_its_cause_and_the_better_turn(seat, has_scripts):
    page = seat(lost_match(), phone=has_scripts, java_script_enabled=has_scripts)
    with page.expect_navigation():
        page.get_by_role("button", name="Why did I lose?").click()
    finish_reviews()
    expect(page.locator("#cause")).to_contain_text("This scrapped Herald")
    expect(page.locator("#practise")).to_be_in_viewport(ratio=1)
    herald = page.locator('#fleets [data-card="S04"]')
    expect(herald).to_have_count(0)
    hands.loaded(page)
    page.locator("#compare").click()
    expect(herald).to_have_count(1)
    page.reload()
    expect(page.locator("#scene-better")).to_have_attribute("aria-current", "step")


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_position_of_the_guide_is_missed_and_then_found(visitor, has_scripts):
    page = visitor(phone=has_scripts, java_script_enabled=has_scripts)
    example = shipped_guide().examples[Idea.EXITS]
    page.goto("/cards/guide/")
    page.locator("#exits").get_by_role("link").click()
    for step in example.tempting:
        hands.play_step(page, str(step))
    expect(page.locator("#result")).to_have_text("There is a better turn")
    page.get_by_role("link", name="Try again").click()
    expect(page.locator("#result")).to_have_count(0)
    for step in example.fault.better:
        hands.play_step(page, str(step))
    expect(page.locator("#result")).to_have_text("Well played")
