"""A session outlasts other sites on its host, an upgrade, a move, and the years."""

from contextlib import ExitStack
from datetime import datetime, timedelta
from shutil import copytree
from unittest.mock import patch

import httpx
import pytest
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore as ReleasedStore
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection, transaction
from django.test import Client
from django.utils import timezone

from crossfire_site.accounts.models import Player
from tests.members import lay, progress, sign_in
from tests.support import PASSWORD, post, running_site

FOREIGN = "f" * 32
PASSWORDS = {"password1": PASSWORD, "password2": PASSWORD}


def released_guest(client):
    """The client becomes a guest with one tile laid, under the cookie that the release set."""
    session = ReleasedStore()
    session["guest"] = Player.objects.create().pk
    session.create()
    client.cookies["sessionid"] = session.session_key
    lay(client, 1, 1)
    assert Player.objects.count() == 1
    client.cookies.pop(settings.SESSION_COOKIE_NAME)


def test_a_released_session_is_taken_over_at_the_first_look(site, client):
    released_guest(client)
    cookie = client.get("/puzzles/1/").cookies[settings.SESSION_COOKIE_NAME]
    assert (cookie["httponly"], cookie["max-age"]) == (True, settings.SESSION_COOKIE_AGE)
    client.cookies["sessionid"] = FOREIGN  # another site's sign-in
    assert len(progress(client, 1)["placement"]) == 1


def test_signing_out_is_not_undone_by_the_released_cookie(site, member_client):
    key = member_client.cookies.pop(settings.SESSION_COOKIE_NAME).value
    member_client.cookies["sessionid"] = key
    assert "Morgan" in member_client.get("/account/").text
    member_client.post("/account/sign-out/")
    assert "Morgan" not in member_client.get("/account/").text


@pytest.mark.parametrize("name", ["sessionid", "crossfire_session_0123456789", "arrival"])
@pytest.mark.parametrize("value", [FOREIGN, "not\0ours"])
def test_another_sites_cookie_is_never_touched(site, member, client, name, value):
    client.cookies[name] = value
    answers = [client.get("/puzzles/1/"), client.post("/puzzles/1/restart/"), sign_in(client)]
    answers.append(client.post("/account/sign-out/"))
    assert [answer.status_code for answer in answers] == [200, 302, 302, 302]
    assert not any(name in answer.cookies for answer in answers)


def test_a_request_overtaken_by_a_sign_in_does_not_sign_out(site, member, client):
    lay(client, 1, 1)
    late = Client()
    late.cookies.load({name: morsel.value for name, morsel in client.cookies.items()})
    sign_in(client)
    assert settings.SESSION_COOKIE_NAME not in late.get("/puzzles/1/").cookies


@pytest.mark.parametrize("url", ["/account/sign-in/", "/admin/login/", "/account/sign-up/"])
def test_a_sign_in_that_fails_halfway_leaves_the_guest_whole(site, author, url):
    client = Client(raise_request_exception=False)
    lay(client, 1, 1)
    key = Session.objects.get().pk
    data = {"username": "Kit" if "up" in url else "Robin", "password": PASSWORD, **PASSWORDS}
    with patch("crossfire_site.profiles.views.merge_guest", side_effect=OperationalError):
        assert client.post(url, data).status_code == 503
    assert len(progress(client, 1)["placement"]) == 1
    sign_in(client, data["username"])
    assert len(progress(client, 1)["placement"]) == 1
    assert Session.objects.get().pk != key  # whoever knew the guest's key is not signed in


def test_a_session_and_its_language_last_while_they_are_used(site, client, set_time):
    start = datetime(2027, 1, 1)
    set_time(start.isoformat())
    lay(client, 1, 1)
    client.post("/account/language/", {"language": "fr"})
    for days in (300, 600, 900):
        set_time((start + timedelta(days)).isoformat())
        cookies = client.get("/puzzles/1/").cookies
        for name in (settings.SESSION_COOKIE_NAME, settings.LANGUAGE_COOKIE_NAME):
            assert cookies[name]["max-age"] == 400 * 24 * 3600
        assert settings.SESSION_COOKIE_NAME not in client.get("/puzzles/1/").cookies  # once a day
        assert len(progress(client, 1)["placement"]) == 1
    set_time((start + timedelta(1301)).isoformat())
    assert progress(client, 1)["placement"] == []


def test_a_renewal_does_not_make_a_reader_wait_for_a_writer(server):
    with httpx.Client(base_url=server, timeout=15) as client:  # SQLite's wait is longer
        client.get("/cards/")
        post(client, "/puzzles/1/restart/")
        soon = timezone.now() + timedelta(days=9)
        Session.objects.update(expire_date=soon)
        with transaction.atomic():
            assert client.get("/puzzles/1/").status_code == 200
            is_put_off = Session.objects.get().expire_date == soon
            assert is_put_off == (connection.vendor == "sqlite")
        client.get("/puzzles/1/")
        assert Session.objects.get().expire_date > soon


@pytest.mark.once
def test_a_site_and_its_copy_on_one_host_keep_their_own_guests(tmp_path):
    def serve(name):
        site = running_site("--no-worker", CROSSFIRE_DATA=str(tmp_path / name), DATABASE_URL="")
        return stack.enter_context(site).url

    def seat(url):
        return browser.get(url + "view.json").json()["seat"]

    with ExitStack() as stack, httpx.Client(timeout=30) as browser:
        first = serve("first")
        browser.get(first + "/cards/")
        before = post(browser, first + "/cards/new/", opponent="cadet").headers["location"]
        copytree(tmp_path / "first", tmp_path / "copy")
        copy = serve("copy")
        assert seat(copy + before)  # as when a site moves
        post(browser, copy + "/account/sign-up/", username="Kit", **PASSWORDS)
        assert "Kit" in browser.get(copy + "/account/").text
        assert seat(first + before)
        assert "Kit" in browser.get(copy + "/account/").text
