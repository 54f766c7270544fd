"""Both games by touch on a small phone, by keyboard and with no JavaScript, and the axe run."""

from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from cardgame.engine.cards import BATTLE
from cardgame.engine.pointing import card_name, path_of
from cardgame.engine.steps import Step
from cardgame.models import Match
from cardgame.presenters.match import FOR_A_STEP
from puzzles.engine.notation import read_laid
from puzzles.models import Challenge
from tests import pages
from tests.armada import CARDS, Game, dealt
from tests.browser import hands
from tests.browser.looking import FIND_FAULTS

pytestmark = [pytest.mark.browser, pytest.mark.once]

SMALL = {"width": 360, "height": 640}
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22a", "wcag22aa"]


@pytest.fixture
def page_of(page_of):
    """Here, a phone is a small one."""

    def new_page(client, **options):
        page = page_of(client, **options)
        if options.get("phone"):
            page.set_viewport_size(SMALL)
        return page

    return new_page


def is_wholly_shown(page, selector):
    box = page.locator(selector).bounding_box()
    return (
        page.evaluate("scrollY") == 0
        and box["y"] >= 0
        and box["y"] + box["height"] <= SMALL["height"]
    )


@pytest.mark.parametrize(
    ("scheme", "phone", "locale"), [("light", False, "en"), ("dark", True, "fr")]
)
def test_axe_finds_nothing_on_any_public_page(
    server, page_of, client, member, member_client, scheme, phone, locale
):
    options = {"color_scheme": scheme, "phone": phone, "locale": locale, "reduced_motion": "reduce"}
    found = []
    for who, urls in [(client, pages.visit_all(client)), (member_client, pages.of_member(member))]:
        page = page_of(who, **options)
        for url in urls:
            page.goto(url)
            results = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
            for violation in results.response["violations"]:
                found.append(f"{url} {violation['id']} {violation['nodes'][0]['target']}")
            found += [f"{url} {fault}" for fault in page.evaluate(FIND_FAULTS)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("number", [30, 220])
def test_the_puzzle_by_tap_then_tap(visitor, number):
    challenge, page = Challenge.objects.get(number=number), visitor(phone=True)
    page.set_viewport_size(SMALL)
    page.goto(challenge.get_absolute_url())
    assert is_wholly_shown(page, "#board")
    assert is_wholly_shown(page, ".tray")
    for laid in challenge.solution:
        for _ in range(1 + laid["turn"]):
            page.touchscreen.tap(*hands.middle_of(hands.slot(page, laid["tile"])))
        cells = challenge.puzzle.tileset.pieces(read_laid(laid))
        x, y = hands.landing_point(page, challenge.puzzle.tileset, laid)
        middles = [hands.on_screen(page, cell.column + 0.5, cell.row + 0.5) for cell in cells]
        near = min(middles, key=lambda point: abs(point[0] - x) + abs(point[1] - y))
        page.touchscreen.tap((x + 2 * near[0]) / 3, (y + 2 * near[1]) / 3)
        hands.settled(page)
    expect(page.get_by_role("heading", name="Solved!")).to_be_in_viewport()


def test_the_page_scrolls_from_the_sea_but_not_from_a_tile(visitor):
    page = visitor(phone=True)
    page.set_viewport_size(SMALL)
    page.goto("/puzzles/30/")
    x, y = hands.middle_of(hands.slot(page, "A"))
    hands.drag(page, (x, y), (x, y - 150), finger=True)
    assert page.evaluate("scrollY") == 0
    x, y = hands.on_screen(page, 4.5, 4.5)
    hands.drag(page, (x, y), (x, y - 150), finger=True)
    page.wait_for_function("() => scrollY > 0")


def test_the_puzzle_by_keyboard(visitor):
    challenge, page = Challenge.objects.get(number=30), visitor()
    page.goto("/puzzles/30/")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("next tile")
    page.keyboard.press("Escape")
    for laid in challenge.solution:
        x, y = read_laid(laid).at
        corner = ["ArrowLeft"] * 5 + ["ArrowUp"] * 5
        for key in [
            "n",
            *"r" * laid["turn"],
            *corner,
            *["ArrowRight"] * x,
            *["ArrowDown"] * y,
            "Enter",
        ]:
            page.keyboard.press(key)
        focused = page.evaluate("document.activeElement.id")
        expect(page.locator("#announcer")).to_contain_text(f"Tile {laid['tile']} lies on")
        expect(page.locator(f"#{focused}")).to_be_focused()
    expect(page.get_by_role("status").filter(has_text="Solved!")).to_be_visible()
    expect(
        page.get_by_role("grid", name="The board").get_by_role("gridcell", name="skull")
    ).to_have_count(2)


def test_the_puzzle_with_no_javascript(visitor):
    page = visitor(java_script_enabled=False)
    page.goto("/puzzles/30/")
    for laid in Challenge.objects.get(number=30).solution:
        page.get_by_role("button", name=f"Tile {laid['tile']}", exact=True).click()
        for _ in range(laid["turn"]):
            page.locator("#turn").click()
        page.get_by_role("button", name=f"corner on {laid['at']}").click()
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()


def by_touch(page, name):
    assert is_wholly_shown(page, "#sky")
    assert is_wholly_shown(page, "#stock")
    assert is_wholly_shown(page, "#hand")
    page.locator(f'[data-point="{name}"]').tap()
    hands.settled(page)


def by_keyboard(page, name):
    for _ in range(40):
        page.keyboard.press("n")
        if page.evaluate("document.activeElement.dataset.point") == name:
            break
    page.keyboard.press("Enter")
    hands.settled(page)
    assert page.evaluate("document.activeElement.closest('#table') !== null")


def by_dragging(page, name, onto=None):
    """A card or a ship is dragged `onto` a cell, and a payment onto the discard pile."""
    thing = page.locator(f'[data-point="{name}"]')
    if onto:
        ends = hands.middle_of(thing), hands.middle_of(page.locator(f'[id="{onto}"]'))
        hands.drag(page, *ends, finger=page.viewport_size == SMALL)
    else:
        thing.click()
    hands.settled(page)


def presses_of(step, confirms):
    names = [*path_of(step), *map(card_name, step.payment), *["confirm"] * confirms]
    return [(name,) for name in names]


def drags_of(step, confirms):
    path = path_of(step)
    is_dragged = step.card or step.source or step.verb == "move"
    aiming = [*zip(path[:-2]), path[-2:]] if is_dragged else list(zip(path))
    paying = [(card_name(card), "discard") for card in step.payment]
    return [*aiming, *paying, *[("confirm",)] * confirms]


def by_forms(page, name):
    page.locator(f'[data-point="{name}"]').click()
    page.wait_for_load_state()


@pytest.mark.parametrize(
    ("choose", "options"),
    [
        (by_touch, {"phone": True}),
        (by_keyboard, {}),
        (by_dragging, {}),
        (by_dragging, {"phone": True}),
        (by_forms, {"java_script_enabled": False}),
    ],
    ids=["touch", "keyboard", "mouse drags", "finger drags", "no JavaScript"],
)
def test_armada_to_the_battle(server, page_of, choose, options):
    ids, random = list(CARDS), Random(3)
    game = Game(dealt(south=ids[:4], north=ids[4:8], pile=[*ids[8:20], BATTLE]))
    page = page_of(game.south, **options)
    page.goto(game.url)
    while to_move := game.match.to_move:
        view = game.view(getattr(game, to_move))
        step = Step.parse(random.choice(view["legal"]))
        if to_move == "north":
            game.step(game.north, str(step))
            continue
        if choose is by_forms:
            page.goto(game.url)
        expect(page.locator("#table")).to_have_attribute("data-number", str(view["number"]))
        confirms = step.payment or (step.card and step.target in view["fleets"][0])
        for act in (drags_of if choose is by_dragging else presses_of)(step, bool(confirms)):
            choose(page, *act)
        assert Match.objects.get().steps.last().text == str(step)
    expect(page.locator("#battle")).to_be_visible()  # with no JavaScript, the page reloads itself
    if choose is not by_forms:
        expect(page.locator("#announcer")).to_contain_text(page.locator("#result").text_content())


@pytest.mark.parametrize("has_scripts", [True, False])
def test_resigning_asks_first(server, page_of, has_scripts):
    game = Game()
    list(game.play_out(Random(1), 8))
    page = page_of(getattr(game, game.match.to_move), java_script_enabled=has_scripts)
    page.goto(game.url)
    page.get_by_text("End the match early").click()
    page.get_by_text("Resign", exact=True).dblclick()
    page.get_by_text("Resign", exact=True).click()
    assert not game.match.stop
    page.get_by_role("button", name="Yes, I resign").click()
    expect(page.locator("#result")).to_contain_text("You resigned")


def test_a_paused_table_keeps_its_panels_open(server, page_of):
    game = Game()
    page = page_of(game.north, java_script_enabled=False)
    page.goto(game.url)
    page.get_by_role("link", name="Pause reloading").click()
    page.get_by_text("End the match early").click()
    page.wait_for_timeout((FOR_A_STEP + 1) * 1000)
    expect(page.get_by_role("button", name="Offer a draw")).to_be_visible()
    page.get_by_role("link", name="Refresh").click()
    expect(page.get_by_role("link", name="Pause reloading")).to_be_visible()


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_no_powers_name_is_cut_short_in_a_crowded_hand(server, page_of, locale):
    by_power = list({card.power: name for name, card in CARDS.items()}.values())
    for hand in (by_power[:6], by_power[2:]):
        game = Game(dealt(south=hand))
        page = page_of(game.south, phone=True, locale=locale)
        page.goto(game.url)
        hidden = "all => all.map(one => one.scrollWidth - one.clientWidth)"
        assert page.locator("#hand .power").evaluate_all(hidden) == [0] * 6


def test_focus_stays_through_the_opponents_step_which_is_announced(server, page_of):
    game = Game(dealt(south=["S01"], north=["S07"]))
    page = page_of(game.north)
    page.goto(game.url)
    page.locator("#fleets [tabindex='0']").focus()
    for key in ["ArrowUp"] * 6 + ["ArrowRight"]:
        page.keyboard.press(key)
    game.step(game.south, "build S01 c1")
    expect(page.locator("#announcer")).to_have_text("Opponent · Built Lookout on c1.")
    expect(page.get_by_role("button", name="Lights: right, down, left")).to_be_focused()
    assert page.locator("#fleets [tabindex='0']").count() == 1


def test_a_card_enlarges_on_hover_focus_and_a_long_press(server, page_of):
    game = Game(dealt(south=["S01"], fleets=({"c1": "S02"}, {})))
    desk, phone = page_of(game.south), page_of(game.south, phone=True)
    for page in (desk, phone):
        page.goto(game.url)
    desk.locator("#sky .card").hover()
    expect(desk.locator("#zoom")).to_contain_text("Courier")
    desk.mouse.move(0, 0)
    desk.keyboard.press("Shift")
    desk.locator(".held").focus()
    expect(desk.locator("#zoom")).to_contain_text("Lookout")
    x, y = hands.middle_of(phone.locator("#sky .card"))
    device = phone.context.new_cdp_session(phone)
    device.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    )
    expect(phone.locator("#zoom .card")).to_be_visible()
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(phone.locator("#zoom")).to_be_hidden()
    hands.settled(phone)
    assert phone.locator(".chosen").count() == 0


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_ships_glide_unless_motion_is_reduced(server, page_of, motion):
    game = Game(dealt(fleets=({"c1": "S02"}, {})))
    page = page_of(game.north, reduced_motion=motion)
    page.goto(game.url)
    page.evaluate(
        "addEventListener('htmx:afterSwap', () => window.moving = document.getAnimations().length)"
    )
    game.step(game.south, "move c1 c2")
    expect(page.locator("#table")).to_have_attribute("data-number", "1")
    assert bool(page.evaluate("window.moving")) == (motion != "reduce")


def test_a_quick_run_of_steps_on_a_slow_link_survives_a_failure(server, page_of):
    game = Game(dealt(fleets=({"c1": "S02"}, {})))
    page = page_of(game.south)
    page.goto(game.url)
    next_held = hands.hold(page, "**/step/", times=1)
    for cell in ("c1", "c2", "c2", "c3"):
        page.mouse.click(*hands.middle_of(page.locator(f'[data-point="own:{cell}"]')))
    next_held().abort()
    page.get_by_role("button", name="Try again").click()
    hands.settled(page)
    assert list(game.match.steps.values_list("text", flat=True)) == ["move c1 c2", "move c2 c3"]


def test_a_tab_that_goes_offline_says_so_and_catches_up(server, page_of):
    game = Game(dealt(south=["S01"]))
    page = page_of(game.north)
    page.goto(game.url)
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    game.step(game.south, "build S01 c1")
    page.context.set_offline(False)
    expect(page.locator("#table")).to_have_attribute("data-number", "1")
    expect(page.locator("#offline")).to_be_hidden()


def test_a_move_whose_answer_is_lost_is_not_made_twice(visitor):
    page = visitor()
    page.goto("/puzzles/1/")
    page.route("**/hint/", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_role("button", name="Hint", exact=True).click()
    expect(page.locator("#news")).to_contain_text("That needs the server")
    page.get_by_role("button", name="Hint", exact=True).click()
    expect(page.locator("#further")).to_have_text("Tell me why")


def test_back_and_forward_give_the_whole_page_as_it_now_is(visitor):
    first, page = Challenge.objects.get(number=1), visitor()
    page.goto("/puzzles/")
    page.locator('a[href="/puzzles/1/"]').click()
    hands.lay(page, first.puzzle.tileset, first.solution[0])
    hands.settled(page)
    page.go_back()
    expect(page.locator('a[href="/puzzles/1/"]')).to_contain_text("Begun")
    page.go_forward()
    expect(page.locator(".piece.laid")).to_have_count(1)
    expect(page.locator(".masthead")).to_be_visible()


def test_pages_and_answers_are_light_and_static_files_are_kept(server, page_of, client):
    game = Game(host=client)
    list(game.play_out(Random(1), 45))
    for url, move in [("/puzzles/220/", "#hint"), (game.url, ".square.lit")]:
        page, done = page_of(getattr(game, game.match.to_move)), []
        page.on("requestfinished", lambda request, done=done: done.append(request))
        page.goto(url)
        page.wait_for_function("() => document.fonts.status === 'loaded'")
        sizes = [one.sizes() for one in done]
        assert (
            30_000
            < sum(one["responseBodySize"] + one["responseHeadersSize"] for one in sizes)
            <= 150_000
        )
        kept = {one.response().headers["cache-control"] for one in done if "/static/" in one.url}
        assert kept == {"max-age=315360000, public, immutable"}
        if url == game.url:
            legal = game.view(getattr(game, game.match.to_move))["legal"]
            ship = next(step.split()[1] for step in legal if step.startswith("move"))
            hands.point(page, f"own:{ship}", first=True)
        with page.expect_request_finished(
            lambda request: "hx-request" in request.headers
        ) as answer:
            page.locator(move).first.click()
        assert 1000 < answer.value.sizes()["responseBodySize"] <= 10_000
