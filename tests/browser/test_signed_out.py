"""A sign-in in another tab, or the end of a session, costs nobody their work."""

import re
from urllib.parse import urljoin

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.auth.models import Group
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from crossfire_site.accounts.models import User
from puzzles.models import Challenge, Collection
from tests.armada import Game
from tests.boxes import Owner
from tests.browser import hands
from tests.browser.looking import session_cookie
from tests.support import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.once]


@pytest.fixture
def author(author):
    """With a hash that the server knows, which the tests' quick one is not."""
    author.password = PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=1)
    author.save()
    return author


def sign_in(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign in").click()


def signed_in_at(page, url):
    page.goto(f"/account/sign-in/?next={url}")
    sign_in(page, "Robin")
    expect(page).to_have_url(url)
    return page


@pytest.mark.parametrize("scripts", [True, False])
def test_an_open_form_works_after_a_sign_in_in_another_tab(visitor, author, scripts):
    page = visitor(java_script_enabled=scripts)
    page.goto("/")
    signed_in_at(page.context.new_page(), "/account/")
    page.get_by_role("button", name="Play a friend").click()
    if not scripts:
        page.get_by_role("button", name="Send it again").click()
    expect(page.locator("#invite-link")).to_be_visible()


@pytest.mark.parametrize(
    ("scripts", "model", "field"), [(True, Collection, "title"), (False, Group, "name")]
)
def test_a_save_after_the_session_ended_goes_through_on_signing_in(
    visitor, author, scripts, model, field
):
    User.objects.update(is_superuser=True)
    url = f"/admin/{model._meta.app_label}/{model._meta.model_name}/add/"
    page = signed_in_at(visitor(java_script_enabled=scripts), url)
    page.locator(f"#id_{field}").fill("Reefs")
    Session.objects.all().delete()
    page.get_by_role("button", name="Save", exact=True).first.click()
    expect(page.get_by_text("Your work is kept")).to_be_visible()
    sign_in(page, "Robin")
    assert model.objects.filter(**{field: "Reefs"}).count() == 1


def test_the_editor_waits_for_a_sign_in_and_carries_on(visitor, author):
    url = f"/admin/puzzles/challenge/{Challenge.objects.get(number=30).pk}/change/"
    page = signed_in_at(visitor(), url)
    page.get_by_label("Title").fill("Unsaved")
    verdict = page.locator("#verdict")
    expect(verdict).to_contain_text("exactly 1 solution")
    page.context.clear_cookies()
    page.get_by_role("button", name="Clear the clues").click()
    notice = page.locator("#trouble")
    expect(notice).to_contain_text("You have been signed out")
    with page.expect_response("**/login/**"):
        notice.get_by_role("button", name="Try again").click()
    with page.expect_popup() as opened:
        notice.get_by_role("link", name="Sign in").click()
    sign_in(opened.value, "Robin")
    page.evaluate("dispatchEvent(new Event('focus'))")  # a headless tab never loses it
    expect(notice).to_be_hidden()
    expect(verdict).not_to_contain_text("exactly 1 solution")
    expect(page.get_by_label("Title")).to_have_value("Unsaved")


def test_so_does_the_editor_of_my_box(visitor, author, author_client):
    page = signed_in_at(visitor(), Owner(author_client).url + "editor/")
    page.get_by_label("Title").fill("Unsaved")
    page.context.clear_cookies(name=re.compile("session"))
    war = page.get_by_role("button", name="Total war")
    war.click()
    with page.expect_popup() as opened:
        page.locator("#trouble").get_by_role("link", name="Sign in").click()
    sign_in(opened.value, "Robin")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(war).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("Title")).to_have_value("Unsaved")


def test_a_table_that_hears_of_a_sign_in_before_its_cookie_comes_keeps_the_seat(page_of, member):
    game = Game()
    page = page_of(game.south)
    page.add_init_script("setInterval = () => {}")  # or its next sign of life would mend it too
    with page.expect_response("**/here/"):
        page.goto(game.url)
    next_held = hands.hold(page, "**/here/", times=1)
    game.south.post("/account/sign-in/", {"username": "Morgan", "password": PASSWORD})
    expect(page.locator("#prompt")).to_contain_text("You are watching")
    page.context.add_cookies([session_cookie(game.south) | {"url": urljoin(page.url, "/")}])
    next_held().continue_()
    expect(page.locator("#prompt")).to_contain_text("Your turn")
