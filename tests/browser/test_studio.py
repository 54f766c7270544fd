import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from cardgame.engine.positions import write_snapshot
from cardgame.engine.state import State
from cardgame.models import Deck, LabRun, Match
from cardgame.services.match.acting import act
from cardgame.services.match.play import Join
from crossfire_site.accounts.models import Player
from puzzles.editor.challenge import write_sketch
from puzzles.engine.notation import read_laid
from puzzles.engine.sketch import Sketch
from puzzles.models import Challenge, TileSet
from tests.browser.hands import (
    drag,
    hold,
    lay,
    middle_of,
    on_screen,
    piece,
    play_step,
    settled,
)
from tests.support import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.once]


@pytest.fixture
def page(page_of, author_client):
    page = page_of(author_client)
    page.set_viewport_size({"width": 1280, "height": 1100})
    page.goto("/admin/")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def ready(page):
    """A click on a link returns before the next page has its scripts, and a drag waits for none."""
    expect(page.locator("#game:not(.loading, .unsettled)")).to_be_visible()


def drag_off_the_sea(page, tileset, tile):
    ready(page)
    lying = piece(page, tile).evaluate("({ dataset }) => ({ ...dataset })")
    x, y = min(tileset.pieces(read_laid(lying | {"turn": int(lying["turn"])})))
    drag(page, on_screen(page, x + 0.5, y + 0.5), (900, 700))
    expect(piece(page, tile)).to_be_hidden()


def test_an_editor_does_not_look_ready_before_it_is(page):
    next_held = hold(page, "**/js/puzzle/drag*.js")
    page.goto("/admin/puzzles/challenge/add/", wait_until="commit")
    expect(page.locator("#game.loading")).to_have_css("opacity", "0.45")
    next_held().continue_()
    drag_off_the_sea(page, TileSet.objects.get(name="classic").tiles, "I1")


def test_an_author_makes_tests_and_publishes_a_challenge_by_mouse(page, visitor):
    model = Challenge.objects.get(number=30)
    tileset = model.puzzle.tileset
    page.locator(".model-challenge").get_by_role("link", name="Add").click()
    for laid in model.islands:  # off the sea, so that neither is in the other's way
        drag_off_the_sea(page, tileset, laid["tile"])
    for laid in model.islands:
        settled(page)
        lay(page, tileset, laid)
    press(page, model.get_mode_display())
    for (x, y), side in model.puzzle.clues:
        for _ in range(1 if side == "navy" else 2):
            page.mouse.click(*on_screen(page, x + 0.5, y + 0.5))
    expect(page.locator("#twins")).to_contain_text("Challenge 30")
    expect(page.locator("#verdict")).to_contain_text(
        f"exactly 1 solution. Level: {model.get_level_display()}"
    )
    expect(page.locator(".moves > li")).to_have_count(8)
    press(page, "Make it easier")
    press(page, "Save and play-test")  # it waits for the answer
    expect(page.get_by_text("This is a play-test")).to_be_visible()
    made = Challenge.objects.get(number=1001)
    assert made.fingerprint != model.fingerprint
    assert visitor().goto("/puzzles/1001/").status == 404
    for laid in made.solution:
        lay(page, tileset, laid)
    page.get_by_role("link", name="Back to the editor").click()
    ready(page)
    press(page, "Publish")
    expect(page.locator(".messagelist")).to_contain_text("changed successfully")
    assert visitor().goto("/puzzles/1001/").status == 200


def test_an_author_works_backwards_from_a_solution(page):
    model = Challenge.objects.get(number=61)
    page.goto(f"/admin/puzzles/challenge/{model.pk}/change/")
    press(page, "Clear the clues")
    press(page, "Lay a solution")
    settled(page)
    for laid in model.solution:
        lay(page, model.puzzle.tileset, laid)
        settled(page)
    expect(page.locator("#verdict")).to_contain_text(f"meets the mode “{model.get_mode_display()}”")
    press(page, "Use this mode and these clues")
    expect(page.locator("#verdict")).to_contain_text("exactly 1 solution")


def test_a_late_answer_does_not_undo_a_turn_that_still_waits(page):
    model = Challenge.objects.get(number=61)
    page.goto(f"/admin/puzzles/challenge/{model.pk}/change/")
    press(page, "Lay a solution")
    settled(page)
    tile = model.solution[0]["tile"]
    first = int(piece(page, tile).get_attribute("data-turn"))
    next_held = hold(page, "**/lift/")
    press(page, f"Turn tile {tile}")
    press(page, f"Turn tile {tile}")
    next_held().continue_()
    next_held()  # the second goes once the first has been drawn
    assert piece(page, tile).get_attribute("data-turn") == str((first + 2) % 4)


def test_an_author_draws_a_tile_set_and_is_suggested_a_challenge(page):
    def cell(name):
        return middle_of(page.locator(f"#cell-{name}"))

    page.goto("/admin/puzzles/tileset/add/")
    page.get_by_label("Name").fill("cove")
    page.get_by_label("Width").select_option("3")
    page.get_by_label("Height").select_option("2")
    settled(page)
    for start, end in [("a1", "b1"), ("c1", "c2"), ("a2", "b2")]:
        drag(page, cell(start), cell(end))
    for brush, name in [
        ("High rock", "a1"),
        ("Navy ship lying north", "c1"),
        ("Pirate lying east", "a2"),
    ]:
        page.get_by_text(brush).click()
        page.mouse.click(*cell(name))
    expect(page.locator("#verdict")).to_have_text("This set is valid.")
    press(page, "Save and suggest a challenge")
    expect(page.locator("#verdict")).to_contain_text("exactly 1 solution")
    assert len(TileSet.objects.get(name="cove").tiles.tiles) == 3


def test_an_author_changes_a_card_and_plays_with_that_deck(page):
    page.locator(".model-deck").get_by_role("link", name="Add").click()
    ready(page)
    page.get_by_label("Published").check()
    page.locator('button[value="S04"]').click()
    expect(page.locator("#id_card-name")).to_have_value("Herald")
    page.locator("#id_card-name").fill("<b>Kraken")
    page.locator("#id_card-firepower").select_option("9")
    page.locator("#id_card-cost").select_option("0")
    expect(page.locator("#portrait .name")).to_have_text("<b>Kraken")
    expect(page.locator('button[value="S04"] .fire')).to_have_text("9")
    press(page, "Save")
    expect(page.locator(".messagelist")).to_contain_text("added successfully")

    page.goto("/cards/")
    page.get_by_label("Deck, for an unrated match").select_option("Copy of standard")
    press(page, "Invite a friend")
    link = page.get_by_label("The link for your friend").input_value()
    match = Match.objects.get()
    pile = sorted(match.deal, key=lambda card: card != "S04")
    state = State.deal(*match.equipment, pile)
    Match.objects.update(
        deal=pile, snapshot=write_snapshot(state), south=match.south or match.north, north=None
    )
    act(match.code, Player.objects.create(), Join())
    page.goto(link)
    play_step(page, "build S04 c1")
    expect(page.locator("#sky .name")).to_have_text("<b>Kraken")
    expect(page.locator(".strengths .near .ours b")).to_have_text("10")


def open_copy_of(page, number):
    """A new challenge's editor, on the board of a sound one."""
    board = write_sketch(Sketch.of(Challenge.objects.get(number=number).puzzle))
    page.goto("/admin/puzzles/challenge/add/")
    page.locator("[name=board]").evaluate("(input, board) => (input.value = board)", board)
    press(page, "Islands and clues")
    expect(page.locator("#verdict")).to_contain_text("exactly 1 solution")


@pytest.fixture
def deck(server):
    """The standard one, cut to ten cards, which are quicker to draw."""
    Deck.objects.update(cards=Deck.objects.get().cards[:10])
    return Deck.objects.get()


def test_a_double_click_is_one_press(page, deck):
    posts = []
    page.on("request", lambda sent: sent.method == "POST" and posts.append(sent.url.split("/")[-2]))
    open_copy_of(page, 30)
    page.get_by_role("button", name="Publish").dblclick()
    expect(page.locator(".messagelist")).to_contain_text("added successfully")
    page.goto(f"/admin/cardgame/deck/{deck.pk}/lab/")
    page.get_by_role("button", name="Play them").dblclick()
    expect(page.locator("#findings")).to_be_visible()
    page.goto(f"/admin/cardgame/deck/{deck.pk}/change/")
    page.get_by_role("button", name="Remove").dblclick()
    page.get_by_role("button", name="Add a copy").focus()
    for _ in range(3):
        page.keyboard.down("Enter")
    settled(page)
    assert posts == ["way", "add", "lab", "remove", "add"]
    assert (Challenge.objects.filter(number__gt=1000).count(), LabRun.objects.count()) == (1, 1)


def test_what_is_typed_goes_to_the_chosen_card_however_late_the_answers(page, deck):
    def choose(card):
        page.locator(f'button[value="{card}"]').click()

    expected = {card["id"]: card for card in deck.cards}
    page.goto("/admin/cardgame/deck/add/")
    name, firepower = page.locator("#id_card-name"), page.locator("#id_card-firepower")
    next_held = hold(page, "**/edit/**", times=1)
    name.fill("First")
    choose("S02")
    firepower.select_option("9")
    name.press("End")
    name.press_sequentially(" II")
    choose("S01")
    expect(name).to_have_value("First")
    press(page, "Add a copy")
    name.fill("Copy")
    for light in expected["S01"]["lights"]:
        page.locator(f'label:has([value="{light}"])').click()
    choose("S03")
    press(page, "Remove")
    firepower.select_option("8")
    press(page, "Save")
    next_held().continue_()
    expect(page.locator(".messagelist")).to_contain_text("added successfully")
    expected["S11"] = expected["S01"] | {"id": "S11", "name": "Copy", "lights": []}
    expected["S01"]["name"] = "First"
    expected["S02"] |= {"firepower": 9, "name": expected["S02"]["name"] + " II"}
    del expected["S03"]
    expected["S04"]["firepower"] = 8
    assert Deck.objects.last().cards == list(expected.values())


def test_the_deck_editor_stays_on_a_card_that_has_a_fault(page, deck):
    page.goto("/admin/cardgame/deck/add/")
    page.locator("#id_card-name").fill("")
    page.locator('button[value="S02"]').click()
    settled(page)
    expect(page.locator("#portrait")).to_contain_text("Name: it is empty")
    expect(page.locator("#id_card-name")).to_have_value("")
    page.locator("#id_card-name").fill("Mended")
    expect(page.locator('button[value="S01"] .name')).to_have_text("Mended")


def test_back_from_a_play_test_opens_what_was_saved(page):
    open_copy_of(page, 30)
    board = page.locator("[name=board]").input_value()
    page.get_by_label("Title").fill("Gale")
    press(page, "Save and play-test")
    expect(page.get_by_text("This is a play-test")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Title")).to_have_value("Gale")
    expect(page.locator("[name=board]")).to_have_value(board)
    press(page, "Publish")
    expect(page.locator(".messagelist")).to_contain_text("changed successfully")
    assert Challenge.objects.get(number__gt=1000).status == "published"


def test_back_puts_no_card_in_the_fields_of_another(page, deck):
    page.goto(f"/admin/cardgame/deck/{deck.pk}/change/")
    page.locator('button[value="S02"]').click()
    page.locator("#id_card-name").fill("Kraken")
    press(page, "Save")
    expect(page.locator(".messagelist")).to_contain_text("changed successfully")
    page.go_back()
    expect(page.locator("#id_card-name")).to_have_value(deck.cards[0]["name"])


def test_a_fault_goes_once_it_is_out_of_date(page):
    open_copy_of(page, 1)
    press(page, "Clear the clues")
    page.get_by_label("Daily on").fill("2020-01-01")
    press(page, "Publish")
    expect(page.locator(".errorlist")).to_contain_text(["cannot be published", "That day is past"])
    ready(page)
    top = page.evaluate("game.offsetTop")
    press(page, "Keep this one")
    expect(page.locator("#verdict")).to_contain_text("exactly 1 solution")
    expect(page.locator(".errorlist")).to_have_text(["That day is past."])
    assert page.evaluate("game.offsetTop") == pytest.approx(top, abs=5)
    page.get_by_label("Daily on").fill("")
    expect(page.locator(".errorlist, .errornote")).to_have_count(0)


def sign_in_elsewhere(page):
    tab = page.context.new_page()
    tab.goto("/account/sign-in/")
    tab.locator("[name=username]").fill("Robin")
    tab.locator("[name=password]").fill(PASSWORD)
    tab.locator("[name=password]").press("Enter")
    expect(tab.locator(".account")).to_have_text("Robin")
    tab.close()


def test_an_author_who_is_signed_out_keeps_their_work(page, author):
    open_copy_of(page, 1)
    page.get_by_label("Title").fill("Gale")
    # A new password ends the session. The server does not know the tests' quick hasher.
    author.password = PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=1)
    author.save()
    press(page, "Clear the clues")
    expect(page.locator("#trouble")).to_contain_text("signed out")
    with page.expect_response("**/restart/"):
        press(page, "Try again")
    sign_in_elsewhere(page)
    page.locator("#trouble button").dispatch_event("click")  # the focus may have retried already
    press(page, "Keep this one")
    expect(page.locator("#verdict")).to_contain_text("exactly 1 solution")
    board = page.locator("[name=board]").input_value()
    Session.objects.all().delete()
    press(page, "Publish")
    page.get_by_label("Username").fill("Robin")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in and send it")
    expect(page.locator(".messagelist")).to_contain_text("added successfully")
    made = Challenge.objects.get(number=1001)
    assert (made.title, write_sketch(Sketch.of(made.puzzle))) == ("Gale", board)
