import pytest
from playwright.sync_api import expect

from crossfire_site.accounts.services import issue_setup_token
from puzzles.models import Challenge
from tests.browser import hands
from tests.support import PASSWORD, vectors

pytestmark = pytest.mark.browser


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
    page.get_by_role("link", name="Play a challenge").click()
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
    page.mouse.move(*hands.middle_of(hands.slot(page, "F")))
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


def test_a_move_that_fails_says_so_and_is_kept_for_another_try(visitor, first):
    page = visitor()
    page.goto("/puzzles/1/")
    page.route("**/puzzles/1/*/", lambda route: route.abort())
    for laid in first.solution[:2]:
        hands.lay(page, first.puzzle.tileset, laid)
    expect(page.get_by_role("alert")).to_contain_text("did not reach the server")
    page.unroute("**/puzzles/1/*/")
    page.get_by_role("button", name="Try again").click()
    assert placement(page) == first.solution[:2]


def test_showing_the_solution_asks_first(visitor):
    page = visitor()
    page.goto("/puzzles/1/")
    for answer, shown in [("Keep trying", 0), ("Show it", 1)]:
        page.get_by_role("link", name="Show the solution").click()
        page.get_by_role("button", name=answer).click()
        expect(page.locator("#solution")).to_have_count(shown)


def create_admin(page):
    page.goto(f"/account/setup/{issue_setup_token()}/")
    page.get_by_label("Username").fill("host")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Create the admin").click()
    page.wait_for_url("**/admin/")


def test_an_admin_publishes_a_challenge_and_a_visitor_solves_it(visitor):
    case = next(
        case
        for case in vectors("solve")
        if case["tileset"] == "classic" and case["expected"].get("count") == 1
    )
    admin = visitor()
    create_admin(admin)
    admin.locator(".model-challenge .addlink").click()
    admin.get_by_label("Mode").select_option(case["mode"])
    for laid in case["islands"]:
        for key in ("at", "turn"):
            admin.locator(f"[name=island_{laid['tile']}_{key}]").select_option(str(laid[key]))
    for side, cells in case.get("clues", {}).items():
        admin.locator(f"[name={side}]").fill(" ".join(cells))
    expect(admin.locator("#preview")).to_contain_text("exactly 1 solution")
    admin.get_by_label("Title").fill("The narrows")
    admin.get_by_label("Status").select_option("published")
    admin.get_by_role("button", name="Save", exact=True).click()
    expect(admin.locator(".messagelist .success")).to_be_visible()

    page = visitor()
    page.goto("/puzzles/")
    page.get_by_role("link", name="The narrows").click()
    for laid in case["expected"]["solutions"][0]:
        hands.lay(page, Challenge.objects.get(number=1001).puzzle.tileset, laid)
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()


def test_an_admin_retitles_a_challenge_and_its_board_stays(visitor):
    before = Challenge.objects.get(number=80)
    admin = visitor()
    create_admin(admin)
    admin.goto(f"/admin/puzzles/challenge/{before.pk}/change/")
    expect(admin.locator("#preview")).to_contain_text("exactly 1 solution")
    admin.get_by_label("Title").fill("The last")
    admin.get_by_role("button", name="Save and add another").click()
    expect(admin.locator("#preview")).to_contain_text("solution")  # the new form's islands fit
    after = Challenge.objects.get(number=80)
    assert (after.title, after.fingerprint) == ("The last", before.fingerprint)
