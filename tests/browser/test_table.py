"""Armada's table in the hand: pointing with no request, outlooks, reasons and motion."""

import json
from itertools import combinations

import pytest
from playwright.sync_api import expect

from cardgame.engine.cards import BATTLE
from cardgame.models import Match
from cardgame.services.uploads import upload
from tests.armada import CARDS, Game, dealt, set_position
from tests.browser import hands
from tests.support import vectors

pytestmark = [pytest.mark.browser, pytest.mark.once]

SMALL = {"width": 360, "height": 640}


def thing(page, name):
    return page.locator(f'[data-point="{name}"]')


def requests_of(page):
    """Those from now on, but for signs of life and the live stream."""
    made = []
    page.on("request", lambda one: one.url.endswith(("/here/", "/events")) or made.append(one))
    return made


def test_choosing_paying_and_cancelling_make_no_request_and_a_step_makes_one(seat):
    game = Game(dealt(south=["S01", "S02", "S03", "S04"], fleets=({"b1": "S05"}, {})))
    page = seat(game)
    page.wait_for_load_state("load")
    made = requests_of(page)
    for name in ("own:b1", "cancel", "card:S02", "card:S04", "own:c1", "card:S02", "card:S02"):
        thing(page, name).click()
    expect(page.locator(".paying")).to_have_count(0)
    for name in ("card:S03", "card:S01"):
        thing(page, name).click()
    expect(thing(page, "confirm")).to_be_visible()
    assert [one.url for one in made if "/static/" not in one.url] == []
    thing(page, "confirm").click()
    expect(page.locator("#table")).to_have_attribute("data-number", "1")
    assert [one.method for one in made if "/static/" not in one.url] == ["POST"]
    assert game.match.steps.get().text == "build S04 c1 S03 S01"


def test_a_ship_moves_at_once_and_goes_back_with_the_reason_if_refused(seat):
    game = Game(dealt(fleets=({"c1": "S02"}, {})))
    page = seat(game)
    next_held = hands.hold(page, "**/step/")
    hands.point(page, "own:c1", first=True)
    hands.point(page, "own:c2")
    step = next_held()
    expect(thing(page, "own:c2").locator("[data-card=S02]")).to_be_visible()
    set_position(game.code, dealt(fleets=({"c1": ("S02", 3)}, {})))
    step.continue_()
    expect(page.locator("#refusal")).to_have_text("That ship has no energy left.")
    expect(thing(page, "own:c1").locator("[data-card=S02]")).to_be_visible()
    expect(thing(page, "own:c2").locator(".card")).to_have_count(0)


def test_a_step_shows_what_it_would_do_and_the_board_is_as_it_was_after_a_cancel(seat):
    # The amber Lookout would scrap the teal Courier, in a column that was all teal.
    game = Game(dealt(south=["S01"], fleets=({"c1": "S02", "c2": "S07"}, {"c3": "S22"})))
    page = seat(game)
    column = page.locator("#column-c")
    before = column.inner_html()
    hands.point(page, "card:S01", first=True)
    expect(thing(page, "own:c1").locator(".promise")).to_have_text("3 → 1bonus lost")
    thing(page, "own:c1").hover()
    expect(page.locator("#outlook")).to_have_text(
        "Your column c: 3 → 1, colour bonus lost. Courier will be scrapped."
    )
    expect(column.locator(".ours")).to_have_text("1+1−11")
    expect(thing(page, "own:c1").locator(".doomed")).to_have_text("Scrapped")
    page.keyboard.press("c")
    hands.point(page, "cancel", first=True)
    expect(page.locator(".promise, .doomed, .foreseen")).to_have_count(0)
    assert (column.inner_html(), game.match.number) == (before, 0)


def test_what_cannot_be_used_says_why(seat):
    game = Game(dealt(south=["S01", "S06"], north=["S03"], fleets=({"c1": ("S07", 1)}, {})))
    page = seat(game)
    for name, reason in [
        ("card:S06", "costs 3 other cards, and you have 1 to pay with"),
        ("own:c1", "no energy left"),
    ]:
        thing(page, name).click(force=True)
        expect(page.locator("#question")).to_contain_text(reason)
    hands.drag(page, *(hands.middle_of(thing(page, name)) for name in ("card:S01", "own:a2")))
    expect(page.locator("#question")).to_contain_text("A ship is built on an exit")
    expect(page.locator(".chosen")).to_have_count(0)
    other = seat(game, game.north)
    thing(other, "card:S03").click(force=True)
    expect(other.locator("#prompt")).to_contain_text("It is not your turn.")


def overlap(one, other):
    return all(
        min(box[start] + box[size] for box in (one, other)) > max(one[start], other[start]) + 0.5
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_each_card_of_a_hand_of_eight_shows_whole_on_a_small_phone(seat):
    cards = list(CARDS)[:8]
    page = seat(Game(dealt(south=cards)), phone=True)
    page.set_viewport_size(SMALL)
    boxes = [thing(page, f"card:{card}").bounding_box() for card in cards]
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    expect(page.locator("#hand")).to_be_in_viewport(ratio=1)
    for card in cards:
        thing(page, f"card:{card}").tap()
        expect(page.locator("#table")).to_have_attribute("data-draft", f"card:{card}")


def test_a_remark_covers_no_ship_and_no_clock(seat):
    game = Game(dealt(fleets=({}, {"a1": "S01", "e1": "S02"})), time="5+10")
    page = seat(game, phone=True, locale="fr")
    page.set_viewport_size(SMALL)
    game.north.post(game.url + "say/", {"phrase": "thanks"})
    bubble = page.locator(".bubble").bounding_box()
    for part in (page.locator("#fleets"), page.locator(".clock").first):
        assert not overlap(bubble, part.bounding_box())


def test_a_second_drag_on_a_slow_link_waits_where_it_was_dropped(seat):
    game = Game(dealt(fleets=({"c1": "S02"}, {})))
    page = seat(game, reduced_motion="reduce")
    next_held = hands.hold(page, "**/step/", times=1)
    c1, c2, c3 = (hands.middle_of(thing(page, f"own:c{row}")) for row in "123")
    hands.drag(page, c1, c2)
    first = next_held()
    hands.drag(page, c2, c3)
    waiting = page.locator(".dragged").bounding_box()
    squares = (thing(page, f"own:c{row}").bounding_box() for row in "23")
    assert [overlap(waiting, square) for square in squares] == [False, True]
    first.continue_()
    expect(page.locator("#table")).to_have_attribute("data-number", "2")
    expect(page.locator(".dragged")).to_have_count(0)
    expect(thing(page, "own:c3").locator("[data-card=S02]")).to_have_css("opacity", "1")


@pytest.mark.parametrize("finger", [False, True])
def test_a_third_drag_goes_on_from_where_the_second_waits(seat, finger):
    game = Game(dealt(fleets=({"c1": "S14"}, {})))
    page = seat(game, phone=finger, reduced_motion="reduce")
    next_held = hands.hold(page, "**/step/", times=1)
    for source, target in (("c1", "b1"), ("b1", "c1"), ("c1", "d1")):
        ends = (hands.middle_of(thing(page, f"own:{one}")) for one in (source, target))
        hands.drag(page, *ends, finger=finger)
    expect(page.locator(".dragged")).to_have_count(1)
    next_held().continue_()
    expect(page.locator("#table")).to_have_attribute("data-number", "3")
    expect(thing(page, "own:d1").locator("[data-card=S14]")).to_have_css("opacity", "1")


def test_the_notice_of_a_lost_link_is_clear_of_the_hand(seat):
    page = seat(Game(dealt(south=["S01", "S02", "S03"])), phone=True)
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    assert not overlap(*(page.locator(one).bounding_box() for one in ("#offline", "#hand")))


def test_the_last_turn_can_be_played_again_and_a_press_ends_that(seat):
    game = Game(dealt(north=["S01"], fleets=({"c1": "S02"}, {})))
    for step in ("move c1 c2", "move c2 c3", "end"):
        game.step(game.south, step)
    page = seat(game, game.north)
    expect(page.locator(".far .trail .arrow")).to_have_count(2)
    page.get_by_role("button", name="Last turn").click()
    expect(page.locator(".telling")).to_contain_text("Courier moved from c2 to c3.")
    hands.point(page, "card:S01", first=True)
    expect(page.locator(".held.chosen")).to_be_visible()
    assert page.locator(".telling").count() == 0
    expect(page.locator("[data-card=S02]")).to_have_css("opacity", "1")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_battle_plays_in_view_and_can_be_skipped(seat, motion):
    game = Game(dealt(south=["S01"], fleets=({"c1": "S02"}, {}), pile=[BATTLE]))
    page = seat(game, game.north, phone=True, reduced_motion=motion)
    page.clock.install()
    page.clock.pause_at("2100-01-01")  # so that only the press can end it
    expect(page.locator("#sky")).to_contain_class("tense")
    page.locator("#log").scroll_into_view_if_needed()
    game.step(game.south, "draw")
    expect(page.locator("#battle")).to_be_attached()
    expect(page.locator("#fleets")).to_be_in_viewport(ratio=1)
    if motion != "reduce":
        expect(page.locator("#result")).to_be_hidden()
        page.get_by_role("button", name="Skip the battle").tap()
    expect(page.locator("#result")).to_be_visible()
    expect(page.locator("#score .theirs")).to_have_text("1")


def test_the_battle_is_in_view_for_the_player_whose_own_step_starts_it(seat):
    page = seat(Game(dealt(south=["S01"], pile=[BATTLE])), phone=True)
    page.set_viewport_size(SMALL)
    thing(page, "draw").tap()
    expect(page.locator("#battle")).to_be_attached()
    hands.settled(page)
    expect(page.locator("#fleets")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_the_lesson_and_a_tactic_show_the_board_and_the_hand_on_a_small_phone(visitor, locale):
    page = visitor(phone=True, locale=locale)
    page.set_viewport_size(SMALL)
    page.goto("/cards/")
    page.locator("[value=lesson]").tap()
    for next_url in ("/cards/tactics/1/", "/cards/"):
        for part in ("#fleets", "#stock", "#hand"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.98)
        page.goto(next_url)


@pytest.mark.parametrize(("width", "height"), [(320, 568), (568, 320), (844, 390)])
def test_the_lessons_tip_and_hand_are_on_the_smallest_screens(visitor, width, height):
    page = visitor(phone=True, locale="fr")
    page.set_viewport_size({"width": width, "height": height})
    page.goto("/cards/")
    page.locator("[value=lesson]").tap()
    for part in ("#fleets", "#tip", "#prompt", "#hand"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.98)


def test_there_is_no_sound_until_it_is_asked_for(seat):
    page = seat(Game(dealt(fleets=({"c1": "S02"}, {}))))
    page.evaluate("() => { window.notes = 0; OscillatorNode.prototype.start = () => notes++; }")
    page.evaluate("() => { OscillatorNode.prototype.stop = () => {}; }")
    hands.play_step(page, "scout c1")
    assert page.evaluate("notes") == 0
    page.get_by_label("Sounds").check()
    page.evaluate("notes = 0")
    hands.play_step(page, "scout c1")
    assert page.evaluate("notes") > 0


def test_two_people_pass_one_device_and_a_reload_keeps_the_cover(visitor):
    page = visitor(phone=True)
    page.goto("/cards/")
    page.get_by_text("More ways to play").tap()
    page.get_by_role("button", name="Pass and play").tap()
    page.get_by_role("button", name="I am South").tap()
    hands.play_step(page, page.request.get(page.url + "view.json").json()["legal"][0])
    page.reload()
    expect(page.locator("#cover")).to_contain_text("Pass the device to North")
    expect(page.locator(".held")).to_have_count(0)
    page.get_by_role("button", name="I am North").tap()
    expect(page.locator(".held")).to_have_count(5)
    held = page.locator(".held [data-card]").evaluate_all("all => all.map(c => c.dataset.card)")
    assert held == sorted(Match.objects.get().true_state().hands[1])


@pytest.fixture
def shared(visitor):
    """A shared device, which south has taken."""
    page = visitor(phone=True)
    page.goto("/cards/")
    token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    form = {"opponent": "shared", "csrfmiddlewaretoken": token}
    page.goto(page.request.post("/cards/new/", form=form).url)
    set_position(Match.objects.get().code, dealt(south=["S01"], fleets=({"c1": "S02"}, {})))
    page.get_by_role("button", name="I am South").tap()
    expect(page.locator("#hand")).to_be_visible()
    return page


def test_a_shared_hand_is_covered_as_the_turns_last_step_is_sent(shared):
    next_held = hands.hold(shared, "**/step/")
    hands.point(shared, "own:c1", first=True)
    hands.point(shared, "own:c2")
    step = next_held()
    assert shared.locator(".held").is_visible()
    step.continue_()
    hands.point(shared, "end", first=True)
    step = next_held()
    assert not shared.locator(".held").is_visible()
    step.abort()
    shared.keyboard.press("1")
    expect(shared.locator("#screen")).to_be_visible()
    expect(shared.locator("#unscreen")).to_be_hidden()
    shared.reload()
    expect(shared.locator("#unscreen")).to_be_visible()
    expect(shared.locator(".held")).to_be_hidden()


@pytest.fixture
def step(shared):
    """South's first move, which is kept from the server."""
    next_held = hands.hold(shared, "**/step/", times=1)
    hands.point(shared, "own:c1", first=True)
    hands.point(shared, "own:c2")
    return next_held()


def test_a_shared_hand_is_hidden_while_a_press_waits_behind_a_step(shared, step):
    thing(shared, "own:c2").tap(force=True)
    expect(shared.locator(".held")).to_be_hidden()
    step.continue_()
    expect(shared.locator(".held")).to_be_visible()


def test_a_press_that_waits_is_not_lost_by_leaving_the_page(shared, step):
    shared.keyboard.press("e")
    shared.evaluate("dispatchEvent(new Event('pagehide'))")
    step.continue_()
    expect(shared.get_by_role("button", name="I am North")).to_be_visible()


def test_a_shared_hand_is_covered_once_the_page_is_left_and_a_drawn_card_can_be_seen(shared):
    shared.goto("/")
    shared.go_back()
    expect(shared.locator("#unscreen")).to_be_visible()
    expect(shared.locator(".held")).to_be_hidden()
    shared.get_by_role("button", name="I am South").tap()
    hands.play_step(shared, "draw")
    expect(shared.locator("#drawn .card")).to_be_hidden()
    shared.get_by_text("South: see the card that you drew").tap()
    expect(shared.locator("#drawn [data-card=S03]")).to_be_visible()
    shared.get_by_text("South: see the card that you drew").tap()
    expect(shared.locator("#drawn")).to_have_count(0)
    shared.get_by_role("button", name="I am North").tap()
    expect(shared.locator("#hand")).to_be_visible()


def test_a_replay_steps_on_with_no_request_to_wait_for(visitor):
    record = next(c for c in vectors("replay") if c["expected"].get("result") and c["steps"][30:])
    page = visitor(phone=True)
    with page.expect_request_finished(lambda request: "at=20&frames" in request.url):
        page.goto(upload(content=json.dumps(record).encode()).get_absolute_url() + "replay/")
    hands.hold(page, "**/replay/*")
    for at in range(1, 22):
        page.get_by_label("Next", exact=True).tap()
        expect(page.locator("#moment")).to_contain_text(f"Step {at} of")
