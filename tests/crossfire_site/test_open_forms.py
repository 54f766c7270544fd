"""Forms that were open through a sign-in or the end of a session, as sent with no script."""

from html.parser import HTMLParser

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from cardgame.models import Match
from crossfire_site.workshop.models import OwnChallenge, OwnSet
from puzzles.models import Collection
from tests import boxes
from tests.rooms import Class
from tests.support import HTMX, PASSWORD, field

TOKEN = "csrfmiddlewaretoken"
ADD = "/admin/puzzles/collection/add/"
TITLE = 'Reefs & "<rocks>"'


class Form(HTMLParser):
    """The one form on a page, with its hidden fields."""

    def __init__(self, response):
        super().__init__()
        self.action, self.fields = response.request["PATH_INFO"], {}
        self.feed(response.text)

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        if tag == "form":
            self.action = attributes.get("action", self.action)
        if attributes.get("type") == "hidden":
            self.fields.setdefault(attributes["name"], []).append(attributes.get("value", ""))

    def send(self, client, **typed):
        return client.post(self.action, self.fields | typed, follow=True)


@pytest.fixture
def browser(site):
    headers = {"Origin": "http://testserver", "Accept": "text/html"}
    return Client(enforce_csrf_checks=True, headers=headers)


def sign_in(browser, name):
    token = field(browser.get("/account/sign-in/"), TOKEN)
    answer = browser.post(
        "/account/sign-in/", {"username": name, "password": PASSWORD, TOKEN: token}
    )
    assert answer.status_code == 302


def credentials(name="Robin", password=PASSWORD):
    return {"again-username": name, "again-password": password}


@pytest.fixture
def work(browser, author):
    """A collection that an author has typed, and not yet saved."""
    sign_in(browser, "Robin")
    hidden = Form(browser.get(ADD)).fields
    return hidden | {"title": TITLE, "status": "draft"}


def test_a_form_from_before_a_sign_in_is_held_and_sent_on(browser, member, author):
    token = field(browser.get("/cards/"), TOKEN)
    before = browser.cookies["csrftoken"].value
    sign_in(browser, "Morgan")
    sign_in(browser, "Morgan")
    assert browser.cookies["csrftoken"].value != before
    held = browser.post("/cards/new/", {TOKEN: token, "time": "1d"})
    assert (held.status_code, Match.objects.count()) == (403, 0)
    Form(held).send(browser)
    assert member.player in Match.objects.get(time_control="1d").players


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://testserver:8001"},
        {"Origin": "http://testserver.other.example"},
        {"Origin": "null", "Referer": "http://testserver/"},
        {"Origin": "", "Referer": "http://other.example/"},
    ],
)
def test_another_site_gets_no_use_from_a_former_token_and_no_second_try(browser, member, headers):
    token = field(browser.get("/cards/"), TOKEN)
    sign_in(browser, "Morgan")
    refused = browser.post("/cards/new/", {TOKEN: token}, headers=headers)
    assert refused.status_code == 403
    assert "Send it again" not in refused.text
    assert not Match.objects.exists()


def test_no_other_token_is_let_through(browser, member):
    former = field(browser.get("/cards/"), TOKEN)
    sign_in(browser, "Morgan")
    for token in (field(Client().get("/cards/"), TOKEN), "", "é" * 32, "x"):
        assert browser.post("/cards/new/", {TOKEN: token}).status_code == 403
    del browser.defaults["HTTP_ORIGIN"]
    assert browser.post("/cards/new/", {TOKEN: former}).status_code == 403
    assert not Match.objects.exists()


def test_a_form_is_held_when_another_site_has_changed_the_token(browser, work):
    browser.cookies["csrftoken"] = "t" * 32
    held = browser.post(ADD, work)
    assert (held.status_code, Collection.objects.filter(title=TITLE).count()) == (403, 0)
    Form(held).send(browser)
    assert Collection.objects.filter(title=TITLE).count() == 1


def test_work_outlasts_an_ended_session_and_a_wrong_password(browser, work):
    Session.objects.all().delete()
    held = browser.post(ADD, work)
    assert "signed out" in held.text
    held = Form(held).send(browser, **credentials(password="not the one"))
    assert "not the one" not in held.text
    assert not Collection.objects.filter(title=TITLE).exists()
    Form(held).send(browser, **credentials())
    assert Collection.objects.filter(title=TITLE).count() == 1


def test_work_outlasts_the_loss_of_every_cookie(browser, work):
    browser.cookies.clear()
    held = Form(browser.post(ADD, work)).send(browser)
    Form(held).send(browser, **credentials())
    assert Collection.objects.filter(title=TITLE).count() == 1


def test_work_outlasts_a_sign_in_as_someone_who_is_no_author(browser, work, member):
    sign_in(browser, "Morgan")
    held = Form(browser.post(ADD, work)).send(browser, **credentials("Morgan"))
    assert "Morgan, who may not" in held.text
    assert PASSWORD not in held.text
    Form(held).send(browser, **credentials())
    assert Collection.objects.filter(title=TITLE).count() == 1


def test_a_file_is_asked_for_again_and_a_password_is_not_held(browser, work):
    del browser.cookies[settings.SESSION_COOKIE_NAME]
    upload = {"file": SimpleUploadedFile("reefs.jsonl", b"{}"), TOKEN: work[TOKEN]}
    held = browser.post("/admin/puzzles/challenge/import/", upload)
    assert "Choose the file reefs.jsonl again" in held.text
    assert "multipart/form-data" in held.text
    change = {"email": "new@example.com", "password": PASSWORD, TOKEN: work[TOKEN]}
    assert Form(browser.post("/account/email/", change)).fields.keys() == {TOKEN, "email"}


def test_a_program_or_a_script_is_still_redirected(browser, work):
    Session.objects.all().delete()
    for headers in ({}, HTMX):
        answer = browser.post(ADD, work, headers={"Accept": "*/*", **headers})
        assert answer.url == f"/admin/login/?next={ADD}"


@pytest.mark.parametrize("target", ["//other.example/", "https://other.example/", "/\\other", ""])
def test_a_password_is_never_sent_on_to_another_site(author, client, target):
    answer = client.post("/account/sign-in/again/", credentials(), query_params={"next": target})
    assert (answer.status_code, answer.url) == (302, "/account/")


def test_guesses_on_the_holding_page_count_with_all_others(author, client, settings):
    settings.LIMITS = {"guesses": (2, 600)}
    for url in ("/account/sign-in/again/?next=/", "/account/sign-in/again/"):
        client.post(url, credentials(password="a guess"))
    answer = client.post("/account/sign-in/", {"username": "Robin", "password": PASSWORD})
    assert answer.status_code == 429


def save_after_a_sign_out(browser, url, **typed):
    """Morgan opens a form, is signed out, saves it, and signs in as the answer asks."""
    sign_in(browser, "Morgan")
    page = browser.get(url)
    fields = {name: field(page, name) for name in (TOKEN, "as_member")} | typed
    if 'name="seen"' in page.text:
        fields["seen"] = field(page, "seen")
    Session.objects.all().delete()
    held = browser.post(url.partition("?")[0], fields)
    assert "Your work is kept" in held.text
    assert Form(held).send(browser, **credentials("Morgan")).status_code == 200


def test_a_members_tiles_are_saved_over_their_own_after_a_sign_out(browser, member_client):
    key = boxes.Owner(member_client).key
    save_after_a_sign_out(browser, f"/box/draw/?set={key}", **boxes.drawn(name="Reef", set=key))
    assert list(OwnSet.objects.values_list("key", "name")) == [(key, "Reef")]


def test_so_is_a_challenge_of_their_box(browser, member_client):
    owner = boxes.Owner(member_client)
    key = owner.enter().key
    typed = boxes.entered(boxes.PRINTED, title=TITLE, challenge=key)
    save_after_a_sign_out(browser, f"{owner.url}editor/?challenge={key}", **typed)
    assert list(OwnChallenge.objects.values_list("key", "title")) == [(key, TITLE)]


def test_so_are_the_terms_of_their_room(browser, member_client):
    school = Class("swiss", organiser=member_client)
    save_after_a_sign_out(browser, school.url + "settings/", title=TITLE)
    assert school.room.title == TITLE


def test_a_room_offers_a_sign_in_only_to_those_who_are_signed_out(browser, member_client):
    school = Class("swiss")
    link = f'/account/sign-in/?next={school.url}">Sign in to carry on'
    assert link in browser.get(school.url).text
    assert link not in member_client.get(school.url).text
