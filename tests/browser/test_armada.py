import json
import re
from collections import Counter
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from cardgame.engine.cards import BATTLE, Power
from cardgame.engine.steps import Step
from cardgame.models import Match
from cardgame.services.uploads import upload
from tests.armada import CARDS, Game, dealt, set_deal
from tests.browser import hands
from tests.support import PASSWORD, vectors

pytestmark = [pytest.mark.browser, pytest.mark.once]


def steps():
    return list(Match.objects.get().steps.values_list("text", flat=True))


def test_two_browsers_play_a_match_to_the_battle_with_every_power(visitor):
    random = Random(14)
    *pages, link = hands.start_match(visitor(), visitor(phone=True))
    set_deal(link.split("/")[-2], [*random.sample(list(CARDS), len(CARDS)), BATTLE])
    for page in pages:
        page.reload()
        page.evaluate("window.neverReloaded = true")
    used, played = Counter(), []
    while to_move := Match.objects.get().to_move:
        seat = to_move == "north"
        view = pages[seat].request.get(link + "view.json").json()
        step = Step.parse(min(view["legal"], key=lambda s: (used[s.split()[0]], random.random())))
        used[step.verb] += 1
        expect(pages[seat].locator("#table")).to_have_attribute("data-number", str(len(played)))
        scraps = bool(step.card) and step.target in view["fleets"][seat]
        hands.play_step(pages[seat], str(step), scraps)
        played.append(str(step))
    assert steps() == played
    assert used.keys() == {*Power, "build", "draw", "move", "end"}
    result = Match.objects.get().result
    for page, seat in zip(pages, ("south", "north"), strict=True):
        expect(page.locator(".skirmishes li")).to_have_count(6)
        verdict = {"draw": "A draw", seat: "You win"}.get(result, "Opponent wins")
        expect(page.locator(".outcome")).to_contain_text(verdict)
        assert page.evaluate("window.neverReloaded")


def test_a_step_can_be_cancelled_until_it_is_sent(table):
    south, _, _ = table(dealt(south=["S01", "S02"]))
    hands.point(south, "card:S02", first=True)
    expect(south.locator(".square.lit")).to_have_count(3)
    hands.point(south, "own:c1")
    hands.point(south, "card:S01")
    expect(south.get_by_role("button", name="Confirm")).to_be_visible()
    south.get_by_role("button", name="Cancel").click()
    expect(south.locator(".chosen")).to_have_count(0)
    assert steps() == []


def test_a_double_click_plays_once(table):
    south, north, _ = table(dealt(fleets=({"c1": "S02"}, {})))
    hands.point(south, "own:c1", first=True)
    south.get_by_role("button", name="Use Scout").dblclick(delay=150)
    expect(north.locator("#log")).to_contain_text("Courier scouted")
    assert steps() == ["scout c1"]


def test_a_stale_tab_plays_nothing_and_catches_up(table):
    south, _, link = table(dealt(south=["S01"]))
    stale = south.context.new_page()
    stale.route("**/events", lambda route: route.abort())
    stale.goto(link)
    expect(stale.get_by_text("The connection is lost")).to_be_visible()
    hands.play_step(south, "draw")
    stale.get_by_role("button", name="Draw a card", exact=True).click()
    expect(stale.get_by_role("alert")).to_contain_text("had moved on")
    expect(stale.locator("#table")).to_have_attribute("data-number", "1")
    assert steps() == ["draw"]


def test_quick_choices_on_a_slow_link_all_count(table):
    south, _, _ = table(dealt(south=["S01", "S02", "S03", "S06"], fleets=({"c1": "S08"}, {})))
    next_held = hands.hold(south, "**/step/", times=1)
    hands.point(south, "own:c1", first=True)
    hands.point(south, "own:c2")
    move = next_held()
    south.locator('[data-point="own:c2"]').click(force=True)
    south.keyboard.press("p")
    for name in ("card:S06", "own:c1", "card:S03", "card:S01", "card:S02"):
        south.locator(f'[data-point="{name}"]').click(force=True)
    move.continue_()
    hands.point(south, "confirm")
    expect(south.locator("#table")).to_have_attribute("data-number", "2")
    assert steps() == ["move c1 c2", "launch c2 S06 c1 S03 S01 S02"]


def test_the_battle_comes_into_view_on_a_phone(table):
    south, north, _ = table(dealt(south=["S01"], pile=[BATTLE]))
    north.locator("#log").scroll_into_view_if_needed()
    hands.play_step(south, "draw")
    expect(north.locator(".outcome")).to_be_in_viewport()


def test_quick_presses_in_a_replay_all_count_and_a_reload_keeps_the_step(visitor):
    record = next(c for c in vectors("replay") if c["expected"].get("result") and c["steps"][30:])
    page = visitor()
    page.goto(upload(content=json.dumps(record).encode()).get_absolute_url() + "replay/")
    for _ in range(10):
        page.keyboard.press("ArrowRight")
    page.get_by_label("Back", exact=True).click()
    expect(page.locator("#moment")).to_contain_text("Step 9 of")
    page.reload()
    expect(page.locator("#moment")).to_contain_text("Step 9 of")


def test_a_player_stays_present_after_signing_in_in_another_tab(table):
    south, _, link = table(dealt(south=["S01"]))
    tab = south.context.new_page()
    tab.goto("/account/sign-up/")
    for name, value in [("username", "Kit"), ("password1", PASSWORD), ("password2", PASSWORD)]:
        tab.locator(f"[name={name}]").fill(value)
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("link", name="Kit")).to_be_visible()
    tab.goto(link)
    with south.expect_response("**/here/") as said:
        tab.close()  # its goodbye is answered by the tab that stays
    assert said.value.status == 200


def test_a_finished_or_hidden_table_still_says_that_its_player_is_there(table):
    south, north, _ = table(dealt(south=["S01"]))
    south.get_by_text("End the match early").click()
    south.get_by_role("button", name="Abort").click()
    expect(north.locator("#stopped")).to_be_visible()
    with north.expect_request(lambda sent: "seconds=90" in (sent.post_data or "")) as said:
        north.evaluate("""() => {
            Object.defineProperty(document, "hidden", { value: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""")
    assert said.value.response().status == 200


@pytest.mark.parametrize("width", [390, 1280])
def test_an_offer_moves_nothing_and_cannot_be_accepted_as_it_appears(table, width):
    south, north, _ = table(dealt(south=["S01"]))
    north.set_viewport_size({"width": width, "height": 800})
    north.emulate_media(reduced_motion="reduce")
    for page in (south, north):
        page.get_by_text("End the match early").click()
    places = """[...document.querySelectorAll("#sky, #hand, #leave .button")]
        .map((one) => [one.offsetTop, one.offsetLeft])"""
    before = north.evaluate(places)
    north.evaluate("""() => document.addEventListener("htmx:afterSwap", () => {
        const button = document.querySelector("#offer button");
        window.atFirst ??= button && getComputedStyle(button).visibility;
    })""")
    south.get_by_role("button", name="Offer a draw").click()
    expect(north.get_by_role("button", name="Accept")).to_be_visible()
    assert (north.evaluate("atFirst"), north.evaluate(places)) == ("hidden", before)


def test_an_accept_that_waits_behind_another_request_answers_no_later_offer(table):
    south, north, link = table(dealt(south=["S01"]))
    south.get_by_text("End the match early").click()
    south.get_by_role("button", name="Offer a draw").click()
    expect(north.get_by_role("button", name="Accept")).to_be_visible()
    next_held = hands.hold(north, "**/?draft=*", times=1)
    south.get_by_role("button", name="Withdraw").click()
    south.get_by_role("button", name="Offer a draw").click()
    expect(south.get_by_role("button", name="Withdraw")).to_be_visible()
    refresh = next_held()
    north.get_by_role("button", name="Accept").click()
    refresh.continue_()
    expect(north.locator("#refusal")).to_contain_text("That offer no longer stands")
    assert north.request.get(link + "view.json").json()["status"] == "playing"


def test_in_a_live_match_no_step_waits_behind_an_answer_to_an_offer(table):
    south, north, _ = table(dealt(south=["S01"]))
    deadline = timezone.now() + timedelta(seconds=300)
    Match.objects.update(time_control="5+10", seconds=[300, 300], deadline=deadline)
    north.get_by_text("End the match early").click()
    north.get_by_role("button", name="Offer a draw").click()
    next_held = hands.hold(south, "**/decline/", times=1)
    south.get_by_role("button", name="Decline").click()
    decline = next_held()
    hands.play_step(south, "draw")
    decline.continue_()
    expect(south.locator("#refusal")).to_contain_text("That offer no longer stands")
    south.get_by_text("Say something").click()
    south.get_by_role("button", name="Oops.").click()
    expect(south.locator(".said")).to_have_text("You · Oops.")


def test_a_table_gets_its_seat_back_when_its_player_signs_in_again(table):
    south, _, _ = table(dealt(south=["S01"]))
    look_again = "document.dispatchEvent(new Event('visibilitychange'))"
    cookies = south.context.cookies()
    south.context.clear_cookies(name=re.compile("session"))
    south.evaluate(look_again)
    expect(south.locator("#prompt")).to_contain_text("You are watching")
    south.context.add_cookies(cookies)
    south.evaluate(look_again)
    expect(south.locator("#prompt")).to_contain_text("Your turn")


def test_a_tap_that_a_busy_phone_reports_late_is_no_long_press(table):
    south, _, _ = table(dealt(south=["S01"]))
    south.locator(".held").evaluate("""async (card) => {
        const touch = { bubbles: true, pointerType: "touch" };
        const [down, up] = ["down", "up"].map((way) => new PointerEvent(`pointer${way}`, touch));
        card.dispatchEvent(down);
        await new Promise((resolve) => setTimeout(resolve, 500));
        card.dispatchEvent(up);
        card.click();
    }""")
    expect(south.locator(".held.chosen")).to_be_visible()


def test_a_sign_of_life_whose_answer_is_cut_short_does_no_harm(page_of):
    game = Game(dealt(south=["S01"]))
    page = page_of(game.south)
    page.route("**/here/", lambda route: route.fulfill(body='{"oppon'), times=1)
    with page.expect_request_finished(lambda request: request.url.endswith("/here/")):
        page.goto(game.url)
    hands.play_step(page, "build S01 c1")
    assert steps() == ["build S01 c1"]
