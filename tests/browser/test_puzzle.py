from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from crossfire_site.accounts.services.members import issue_setup_token
from puzzles.lessons import LESSONS
from puzzles.models import Challenge
from tests.browser import hands
from tests.support import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.once]


@pytest.fixture
def first(server):
    return Challenge.objects.get(number=1)


def placement(page):
    hands.settled(page)
    return page.request.get("/puzzles/1/progress.json").json()["placement"]


@pytest.mark.parametrize("finger", [False, True], ids=["mouse", "finger"])
def test_a_newcomer_solves_a_challenge_by_dragging(visitor, first, finger):
    page = visitor(phone=finger)
    page.goto("/")
    page.get_by_role("link", name="Play", exact=True).click()
    page.get_by_role("link", name="Skip the lesson").click()
    for laid in first.solution:
        hands.lay(page, first.puzzle.tileset, laid, finger)
    expect(page.get_by_role("heading", name="Solved!")).to_be_in_viewport()
    expect(page.locator("#board .shot").first).to_be_attached()
    page.goto("/puzzles/")
    expect(page.locator('a[href="/puzzles/1/"]')).to_contain_text("Solved")


def test_a_dragged_tile_follows_the_pointer_with_a_preview(visitor, first):
    page = visitor()
    page.goto("/puzzles/1/")
    laid = next(laid for laid in first.solution if laid["tile"] == "F")
    target = hands.landing_point(page, first.puzzle.tileset, laid)
    page.mouse.move(*hands.middle_of(hands.slot(page, "F").locator("svg")))
    page.mouse.down()
    page.mouse.move(target[0] + 20, target[1] + 15, steps=3)
    expect(page.locator("#landing.shown:not(.misfit)")).to_be_visible()
    assert hands.middle_of(page.locator("#landing")) == pytest.approx(target, abs=3)
    ghost = hands.middle_of(page.locator(".ghost use"))
    assert ghost == pytest.approx((target[0] + 20, target[1] + 15), abs=5)
    page.keyboard.press("r")
    page.mouse.up()
    assert placement(page) == [laid | {"turn": 1}]


@pytest.mark.parametrize("finger", [False, True], ids=["mouse", "finger"])
def test_take_back_undo_restart_and_resume(visitor, first, finger):
    page = visitor(phone=finger)
    page.goto("/puzzles/1/")
    for laid in first.solution[:2]:
        hands.lay(page, first.puzzle.tileset, laid, finger)
    hands.settled(page)
    page.reload()
    expect(page.locator(".piece.laid")).to_have_count(2)
    start = hands.middle_of(hands.piece(page, "B"))
    hands.drag(page, start, hands.middle_of(hands.slot(page, "E")), finger)
    assert placement(page) == first.solution[:1]
    assert page.evaluate("scrollY") == 0
    page.get_by_role("button", name="Restart").click()
    assert placement(page) == []
    for count in (1, 2):
        page.get_by_role("button", name="Undo").click()
        assert placement(page) == first.solution[:count]


@pytest.mark.parametrize("turns", [0, 1])
def test_enter_lays_the_tile_that_n_chose(visitor, turns):
    page = visitor()
    page.goto("/puzzles/1/")
    hands.loaded(page)
    for key in ("n", *"r" * turns, "Enter"):
        page.keyboard.press(key)
        hands.settled(page)
    assert [(laid["tile"], laid["turn"]) for laid in placement(page)] == [("A", turns)]


def test_showing_the_solution_asks_first(visitor):
    page = visitor()
    page.goto("/puzzles/1/")
    for answer, shown in [("Keep trying", 0), ("Show it", 1)]:
        page.get_by_role("link", name="Show the solution").click()
        page.get_by_role("button", name=answer).click()
        expect(page.locator("#solution")).to_have_count(shown)
    page.get_by_role("link", name="Walk me through it").click()
    expect(page.locator("#said")).to_contain_text("only one way")
    page.get_by_role("link", name="Next").click()
    expect(page.locator("#said")).to_contain_text("goes on")


def create_admin(page):
    page.goto(f"/account/setup/{issue_setup_token()}/")
    page.get_by_label("Username").fill("host")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Create the admin").click()
    page.wait_for_url("**/admin/")


def test_the_first_admin_arrives_in_the_studio(visitor):
    create_admin(admin := visitor())
    expect(admin.locator(".model-challenge .addlink")).to_be_visible()


def test_a_newcomer_goes_through_the_lesson_to_the_first_steps(visitor):
    page = visitor(phone=True)
    page.goto("/")
    page.get_by_role("link", name="Play", exact=True).tap()
    for lesson in Challenge.objects.filter(number__in=LESSONS):
        expect(page.get_by_role("heading", level=1)).to_have_text(str(lesson))
        for laid in lesson.solution:
            hands.lay(page, lesson.puzzle.tileset, laid, finger=True)
        page.locator(".success .primary").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Step 1")


def test_hints_alone_solve_a_wizard(visitor):
    page = visitor()
    page.goto("/puzzles/80/")
    for step, tiles in enumerate([1, 2, 2, 3, 4, 5, 6]):
        page.get_by_role("button", name="Hint", exact=True).click()
        expect(page.locator("#board .lit").first).to_be_visible()
        page.get_by_role("button", name="Tell me why").click()
        if not step:
            page.get_by_label("The next case").click()
            expect(page.locator("#advice")).to_contain_text("Case 2 of")
            expect(page.locator("#board .tried")).to_be_visible()
            page.get_by_label("The previous case").click()
            expect(page.locator("#advice")).to_contain_text("Case 1 of")
            page.get_by_label("The previous case").click()
            page.get_by_role("link", name="Follow it through").click()
            expect(page.locator("#advice")).to_contain_text("Suppose so")
        only_marks = step == 2
        show = "Show what follows" if only_marks else "Show the move"
        page.get_by_role("button", name=show).click()
        expect(page.locator("#board .move")).to_be_visible()
        page.get_by_role("button", name="Mark it for me" if only_marks else "Lay it for me").click()
        expect(page.locator("#advice")).to_have_count(0)
        expect(page.locator(".piece.laid")).to_have_count(tiles)
    expect(page.locator("#news")).to_contain_text("You used 7 hints")
    page.get_by_role("button", name="Easier").click()
    expect(page.locator(".heading").first).to_contain_text("Master")


def test_live_lines_of_fire_can_be_turned_off_for_good(visitor, first):
    page = visitor()
    page.goto("/puzzles/1/")
    hands.lay(page, first.puzzle.tileset, first.solution[0])
    expect(page.locator("#board .fire")).to_be_visible()
    page.get_by_label("Live lines of fire").uncheck()
    hands.lay(page, first.puzzle.tileset, first.solution[1])
    hands.settled(page)
    expect(page.locator("#board .fire")).to_be_hidden()
    page.reload()
    expect(page.get_by_label("Live lines of fire")).not_to_be_checked()


SHORT_PHONE = {"width": 390, "height": 664}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_each_place_has_its_main_action_in_sight_on_a_short_phone(visitor, language):
    page = visitor(phone=True, locale=language)
    page.set_viewport_size(SHORT_PHONE)
    for url in (
        "/",
        "/puzzles/play/",
        "/puzzles/daily/archive/",
        "/puzzles/progress/",
        "/puzzles/",
    ):
        page.goto(url)
        expect(page.locator("main .button.primary").first).to_be_in_viewport(ratio=1)


def test_a_child_who_presses_only_the_bright_buttons_reaches_the_second_step(visitor):
    page = visitor(phone=True)
    page.set_viewport_size(SHORT_PHONE)
    page.goto("/puzzles/907/")
    for number in (911, 912):
        while not page.locator("#next").count():
            button = page.locator("#further" if page.locator("#further").count() else "#hint")
            expect(button).to_be_in_viewport()
            with page.expect_response("**/hint/"):
                button.click()  # taps in quick succession would count as a double one
            hands.settled(page)
        expect(page.locator("#next")).to_be_in_viewport()
        page.locator("#next").click()
        page.wait_for_url(f"**/{number}/")


def test_a_first_step_is_read_aloud_only_where_there_is_a_voice(visitor):
    page = visitor()
    page.goto("/puzzles/911/")
    expect(page.locator("#read-aloud")).to_be_hidden()
    page.add_init_script(
        """window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
        speechSynthesis.getVoices = () => [{ lang: "en-GB" }];
        speechSynthesis.speak = ({ text }) => { window.said = text; };"""
    )
    page.reload()
    page.locator("#read-aloud").click()
    assert page.evaluate("said").startswith("Peace")


def test_the_first_visit_gets_the_daily_of_the_browsers_own_day(visitor):
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):  # one of them is not on the site's day
        page = visitor(timezone_id=zone)
        page.goto("/puzzles/daily/")
        today = datetime.now(ZoneInfo(zone)).date().isoformat()
        expect(page.locator("#beside")).to_have_attribute("data-today", today)
