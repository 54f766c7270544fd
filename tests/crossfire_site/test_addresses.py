"""An email address is used only once its member has confirmed it."""

import re
from datetime import timedelta
from time import time

import pytest
from django.test import Client

from crossfire_site.accounts.models import User
from crossfire_site.hosting.mail import send_due
from tests.armada import Game
from tests.support import PASSWORD

OLD, NEW = "morgan@example.com", "new@example.com"


@pytest.fixture
def sent(settings, mailoutbox):
    """Sends what is queued, and gives the text of each new mail by its address."""
    settings.EMAIL_HOST = "mail.example.org"

    def send():
        mailoutbox.clear()
        send_due()
        return {mail.to[0]: mail.body for mail in mailoutbox}

    return send


def change(client, address, password=PASSWORD):
    return client.post("/account/email/", {"email": address, "password": password})


def link_in(text):
    return re.search(r"http://testserver(\S+)", text)[1]


def resets(sent, *addresses):
    for address in addresses:
        Client().post("/account/reset/", {"email": address})
    return set(sent())


def test_a_new_members_address_gets_nothing_private_until_it_is_confirmed(site, client, sent):
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    client.post("/account/sign-up/", {"username": "Kit", "email": NEW} | passwords)
    link = link_in(sent()[NEW])
    assert "is not confirmed yet" in client.get("/account/").text
    client.post("/account/turn-mail/", {"wanted": "yes"})
    Game(host=client, time="1d").open()
    assert resets(sent, NEW) == set()
    assert "Use this address" in client.get(link).text
    assert resets(sent, NEW) == set()
    for _twice in range(2):
        assert client.post(link).url == "/account/"
    assert resets(sent, NEW) == {NEW}


def test_the_old_address_is_told_once_and_serves_until_then(member_client, sent):
    change(member_client, NEW, password="wrong")
    assert sent() == {}
    change(member_client, NEW)
    assert NEW in sent()[OLD]
    member_client.post("/account/email/again/")
    [(to, text)] = sent().items()
    assert (to, resets(sent, OLD, NEW)) == (NEW, {OLD})
    member_client.post(link_in(text))
    assert resets(sent, OLD, NEW) == {NEW}


def test_a_stranger_who_gets_the_link_can_do_nothing_with_it(member_client, admin_client, sent):
    change(member_client, NEW)
    link = link_in(sent()[NEW])
    assert Client().post(link).url.startswith("/account/sign-in/")
    assert admin_client.post(link).status_code == 404
    assert not User.objects.filter(email=NEW).exists()


@pytest.mark.parametrize("since", ["another", "the old one", "none", "a new password", "four days"])
def test_a_link_ends_with_its_request(member_client, sent, monkeypatch, since):
    change(member_client, NEW)
    link = link_in(sent()[NEW])
    if since == "four days":
        later = time() + timedelta(days=4).total_seconds()
        monkeypatch.setattr("time.time", lambda: later)
    elif since == "a new password":
        typed = dict.fromkeys(["new_password1", "new_password2"], "nine red lanterns")
        member_client.post("/account/password/", typed | {"old_password": PASSWORD})
    else:
        change(member_client, {"another": "x@example.com", "the old one": OLD, "none": ""}[since])
    assert member_client.post(link).status_code == 404
    assert User.objects.get().email == ("" if since == "none" else OLD)


def test_a_removed_address_is_told(member_client, sent):
    change(member_client, "")
    assert "has been removed" in sent()[OLD]


def test_an_address_that_an_admin_types_is_confirmed_too(member, admin_client, sent):
    form = {"username": "Morgan", "date_joined_0": "2026-01-01", "date_joined_1": "12:00"}
    url = f"/admin/accounts/user/{member.pk}/change/"
    admin_client.post(url, form | {"email": NEW, "is_active": "on"})
    assert set(sent()) == {OLD, NEW}
    assert resets(sent, OLD, NEW) == {OLD}


def test_one_address_cannot_be_flooded(member_client, sent):
    assert [change(member_client, NEW).status_code for _ in range(6)] == [302] * 5 + [429]
