import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from cardgame.models import Match
from crossfire_site.hosting.options import USUAL_LIMITS, limits
from tests.support import PASSWORD, at_once, manage


@pytest.mark.parametrize(
    ("name", "method", "url"),
    [
        ("sign_in", "post", "/account/sign-in/"),
        ("sign_in", "post", "/admin/login/"),
        ("sign_up", "post", "/account/sign-up/"),
        ("reset", "post", "/account/reset/"),
        ("matches", "post", "/cards/new/"),
        ("guests", "post", "/puzzles/1/restart/"),
        ("streams", "get", "/cards/events"),
        ("solver", "post", "/puzzles/1/hint/"),
        ("heavy", "get", "/puzzles/1/preview.png"),
    ],
)
def test_past_its_limit_an_address_waits_and_others_do_not(
    site, settings, set_time, name, method, url
):
    def ask(address="2001:db8::1"):
        return getattr(Client(REMOTE_ADDR=address), method)(url)

    settings.LIMITS = {name: (2, 60)}
    set_time("2027-01-01T12:00:00")
    assert all(ask().status_code < 400 for _ in range(2))
    set_time("2027-01-01T12:00:45")
    refused = ask("2001:db8::2")  # the same line
    assert (refused.status_code, refused["Retry-After"]) == (429, "15")
    assert ask("192.0.2.7").status_code < 400
    set_time("2027-01-01T12:01:00")
    assert ask().status_code < 400


def test_requests_at_once_are_all_counted(shared_site, settings):
    settings.LIMITS = {"matches": (3, 600)}
    answers = at_once(*[lambda: Client().post("/cards/new/").status_code] * 8)
    assert (sorted(answers), Match.objects.count()) == ([302] * 3 + [429] * 5, 3)


def test_only_wrong_passwords_count_as_guesses(member):
    def sign_in(password, name="Morgan"):
        return (
            Client().post("/account/sign-in/", {"username": name, "password": password}).status_code
        )

    assert {sign_in(PASSWORD) for _ in range(30)} == {302}
    assert {sign_in("guess", " MORGAN") for _ in range(20)} == {200}
    Client().post("/account/delete/", {"username": "Morgan"})  # a redirect, but no sign-in
    assert (sign_in(PASSWORD), sign_in("guess", "Kit")) == (429, 200)


def test_a_class_of_thirty_meets_no_limit(site):
    for pupil in range(30):
        client, account = Client(), {"username": f"pupil{pupil}", "password": PASSWORD}
        answers = [client.post("/account/sign-up/", account) for _ in range(2)]
        answers += [client.post("/account/sign-in/", account) for _ in range(3)]
        answers += [client.post("/account/reset/", {"email": f"{pupil}@example.com"})]
        answers += [client.post(url) for url in ("/cards/new/", "/puzzles/1/hint/")]
        assert 429 not in [answer.status_code for answer in answers]


def test_the_host_sets_limits():
    assert limits("matches=5/60, solver=off") == {
        **{k: v for k, v in USUAL_LIMITS.items() if k != "solver"},
        "matches": (5, 60),
    }
    assert limits("off sign_up=1/1") == {"sign_up": (1, 1)}
    with pytest.raises(ImproperlyConfigured, match="The names are"):
        limits("match=5/60")


@pytest.mark.parametrize("name", ["SMTP_SECURITY", "SMTP_PORT", "TIME_ZONE", "PROXIES", "URL"])
def test_a_wrong_setting_is_named(name):
    said = manage("check", env={f"CROSSFIRE_{name}": "ssl"}).stderr.decode()
    assert (said.startswith(f"CROSSFIRE_{name}"), said.count("\n")) == (True, 1)
