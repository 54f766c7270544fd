import pytest
from django.conf import settings
from playwright.sync_api import expect

from cardgame.engine.positions import write_snapshot
from cardgame.engine.state import State
from cardgame.models import Match
from cardgame.services.matches import join
from crossfire_site.accounts.models import Player
from puzzles.engine.notation import read_laid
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
from tests.support import database_url, running_site

pytestmark = pytest.mark.browser


@pytest.fixture
def server(shared_site):
    """One for each test: a server caches content types, which each emptying renumbers."""
    with running_site("--no-worker", DATABASE_URL=database_url()) as running:
        yield running.url


@pytest.fixture
def page(visitor, author_client, server):
    page = visitor()
    page.set_viewport_size({"width": 1280, "height": 1100})
    session = author_client.cookies[settings.SESSION_COOKIE_NAME].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": server}])
    page.goto("/admin/")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_an_author_makes_tests_and_publishes_a_challenge_by_mouse(page, visitor):
    model = Challenge.objects.get(number=30)
    tileset = model.puzzle.tileset
    page.locator(".model-challenge").get_by_role("link", name="Add").click()
    for laid in model.islands:  # off the sea, so that neither is in the other's way
        settled(page)
        lying = piece(page, laid["tile"]).evaluate("({ dataset }) => ({ ...dataset })")
        x, y = min(tileset.pieces(read_laid(lying | {"turn": int(lying["turn"])})))
        drag(page, on_screen(page, x + 0.5, y + 0.5), (900, 700))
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
    expect(page.locator(".moves > li")).to_have_count(6)
    press(page, "Make it easier")
    press(page, "Save and play-test")  # it waits for the answer
    expect(page.get_by_text("This is a play-test")).to_be_visible()
    made = Challenge.objects.get(number=1001)
    assert made.fingerprint != model.fingerprint
    assert visitor().goto("/puzzles/1001/").status == 404
    for laid in made.solution:
        lay(page, tileset, laid)
    page.get_by_role("link", name="Back to the editor").click()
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
    join(code=match.code, player=Player.objects.create())
    page.goto(link)
    play_step(page, "build S04 c1")
    expect(page.locator("#sky .name")).to_have_text("<b>Kraken")
    expect(page.locator(".strengths .near .ours")).to_have_text("10")
