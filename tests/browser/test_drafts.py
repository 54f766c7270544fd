"""An editor comes back whole, and only to whoever was working in it."""

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from playwright.sync_api import expect

from cardgame.models import Deck
from crossfire_site.workshop.models import OwnChallenge
from puzzles.engine import notation
from tests.boxes import HARDER, PRINTED, TILES, Owner
from tests.browser.hands import lay, on_screen, settled
from tests.support import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.once]

FIELDS = """() => [...new FormData(document.getElementById("game").closest("form"))]
    .filter(([name]) => !/^(csrfmiddlewaretoken|form_key|as_member|sitting)$/.test(name))"""


def ready(page):
    expect(page.locator("#game:not(.loading, .unsettled)")).to_be_visible()


def fields(page):
    ready(page)
    return page.evaluate(FIELDS)


def visit(page, url):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(url)
    return fields(page)


def draw(page):
    ready(page)
    page.get_by_label("Width").select_option("4")
    page.locator("#cell-a1").click()
    page.locator('label:has([value="N"])').click()
    page.get_by_label("Range of a shot").fill("2")
    page.locator("#id_name").fill("Reef")
    return fields(page)


def enter(page):
    page.set_viewport_size({"width": 1280, "height": 1100})
    for laid in notation.write_placement(PRINTED.islands):
        lay(page, TILES, laid)
        settled(page)
    page.mouse.click(*on_screen(page, 0.5, 0.5))
    page.locator("[data-send=mode][value=war]").click()
    page.get_by_label("Title").fill("Reef")
    return fields(page)


def sign_in(page, member):
    member.password = PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=1)
    member.save()
    page.goto("/account/sign-in/")
    page.locator("#id_username").fill("Morgan")
    page.locator("#id_password").fill(PASSWORD)
    page.locator("#id_password").press("Enter")
    expect(page.get_by_role("link", name="Morgan").first).to_be_visible()


def test_a_drawing_outlasts_a_reload_and_a_second_visit_until_it_is_discarded(visitor):
    page = visitor(phone=True)
    blank = visit(page, "/box/draw/")
    expect(page.locator("#draft")).to_be_hidden()
    drawn = draw(page)
    page.reload()
    assert fields(page) == drawn
    expect(page.locator("#verdict")).to_contain_text("19 cells")
    page.goto("/box/")
    page.get_by_role("link", name="Draw my tiles").tap()
    assert fields(page) == drawn
    with page.expect_navigation():
        page.get_by_role("button", name="Discard them").tap()
    assert fields(page) == blank


def test_a_challenge_outlasts_a_reload_and_back_but_the_next_starts_blank(page_of, shared_site):
    owner = Owner()
    page = page_of(owner.client)
    blank = visit(page, owner.url + "editor/?origin=booklet")
    entered = enter(page)
    page.reload()
    assert fields(page) == entered
    expect(page.get_by_role("gridcell", name="a1, anchor")).to_be_attached()
    for _twice in range(2):
        page.get_by_role("button", name="Save and check").click()
        page.wait_for_url("**/about/")
        page.go_back()
        assert fields(page) == entered
        expect(page.locator("#draft")).to_be_hidden()
    page.goto(OwnChallenge.objects.get().about_url)
    page.get_by_role("link", name="Enter another").click()
    assert fields(page) == blank


def test_a_draft_does_not_save_over_another_tabs_work_unasked(page_of, shared_site):
    owner = Owner()
    row, page = owner.enter(), page_of(owner.client)
    visit(page, f"{owner.url}editor/?challenge={row.key}")
    page.get_by_label("Title").fill("Mine")
    owner.edit(row, HARDER)
    page.reload()
    expect(page.get_by_label("Title")).to_have_value("Mine")
    ready(page)
    page.get_by_role("button", name="Save and check").click()
    expect(page.get_by_role("alert").first).to_contain_text("changed in another window")
    page.get_by_role("button", name="Save and check").click()
    expect(page.get_by_role("heading", name="Mine")).to_be_visible()


def test_a_draft_follows_a_sign_in_but_never_reaches_the_next_person(visitor, member):
    page = visitor()
    blank = visit(page, "/box/draw/")
    drawn = draw(page)
    sign_in(page, member)
    page.goto("/box/draw/")
    assert fields(page) == drawn
    page.goto("/account/")
    with page.expect_navigation():
        page.get_by_role("button", name="Sign out").click()
    while not page.url.endswith("/box/draw/"):
        page.go_back()
    assert fields(page) == blank
    page.goto("/box/")
    page.goto("/box/draw/")
    assert fields(page) == blank


def test_nor_does_a_guests_once_their_cookies_are_gone(visitor):
    page = visitor()
    blank = visit(page, "/box/draw/")
    draw(page)
    page.context.clear_cookies()
    page.reload()
    assert fields(page) == blank


def change_challenge(page):
    page.locator("[data-send=mode][value=war]").click()
    page.get_by_role("button", name="Lay a solution").click()
    page.get_by_label("Published").check()
    page.locator("#id_title").fill("Reef")


def change_deck(page):
    page.locator("[data-send=choose]").nth(3).click()
    page.locator("[name=card-name]").fill("Gull")
    page.locator("[name=card-lights]").first.click(force=True)
    page.get_by_role("button", name="Add a copy").click()


@pytest.mark.parametrize(
    ("url", "change"),
    [
        ("puzzles/challenge/add/", change_challenge),
        ("puzzles/tileset/add/", draw),
        ("cardgame/deck/{}/change/", change_deck),
    ],
)
def test_the_studios_editors_outlast_a_reload(page_of, author_client, url, change):
    page = page_of(author_client)
    opened = visit(page, "/admin/" + url.format(Deck.objects.get().pk))
    change(page)
    changed = fields(page)
    page.reload()
    assert fields(page) == changed != opened
    expect(page.locator("#draft")).to_be_visible()
