"""Mail through a real mail server, or with none."""

import re
import ssl
from contextlib import contextmanager
from email import message_from_bytes, policy
from types import SimpleNamespace

import httpx
import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.test import Client

from crossfire_site.accounts.models import User
from crossfire_site.hosting.mail import retry_now, send_due
from crossfire_site.hosting.models import QueuedMail
from tests import prepared
from tests.armada import Game
from tests.support import (
    PASSWORD,
    certify,
    eventually,
    free_port,
    manage,
    own_site,
    post,
    running_site,
    sql,
    statements,
)

pytestmark = pytest.mark.once


@contextmanager
def mail_server(folder, security, refusals=()):
    """It takes mail only from one who has signed in. It gives its port, and what it has taken."""

    async def keep(server, session, envelope):
        if not session.authenticated:
            return "530 Sign in first"
        if refusals:
            return refusals.pop(0)
        taken.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def sign_in(server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"site", b"open sesame"))

    certify(folder)
    context, taken = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    context.load_cert_chain(folder / "fullchain.pem", folder / "privkey.pem")
    server = Controller(
        SimpleNamespace(handle_DATA=keep),
        "127.0.0.1",
        free_port(),
        ready_timeout=30,
        authenticator=sign_in,
        ssl_context=context if security == "tls" else None,
        tls_context=context if security == "starttls" else None,
        auth_require_tls=security == "starttls",
    )
    server.start()
    try:
        yield server.port, taken
    finally:
        server.stop()


def site_with_a_member(folder, **env):
    env = own_site(folder, **env)
    prepared.fill(env)
    manage("shell", "-c", "User.objects.create_user('Kit', 'kit@example.org', 'x')", env=env)
    return env


def ask_for_a_reset(url):
    client = httpx.Client(base_url=url, timeout=30, trust_env=False, follow_redirects=True)
    client.get("/account/sign-in/")
    return post(client, "/account/reset/", email="kit@example.org")


@pytest.fixture
def by_smtp(settings, monkeypatch, tmp_path):
    """Points the site at a port, as a host's settings would."""

    def point_at(port, password="open sesame"):
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "localhost", port
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "site", password

    return point_at


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize("security", ["starttls", "tls", "none"])
def test_a_reset_link_arrives_by_smtp_and_works(tmp_path, security):
    with mail_server(tmp_path, security) as (port, taken):
        env = {
            "CROSSFIRE_SMTP_HOST": "localhost",
            "CROSSFIRE_SMTP_PORT": str(port),
            "CROSSFIRE_SMTP_SECURITY": security,
            "CROSSFIRE_SMTP_USER": "site",
            "CROSSFIRE_SMTP_PASSWORD": "open sesame",
            "CROSSFIRE_MAIL_FROM": "games@example.org",
            "SSL_CERT_FILE": str(tmp_path / "fullchain.pem"),
        }
        with running_site(**site_with_a_member(tmp_path / "data", **env)) as site:
            assert "Check your mail" in ask_for_a_reset(site.url).text
            [mail] = eventually(lambda: taken)
            assert (mail["from"], mail["to"]) == ("games@example.org", "kit@example.org")
            link = re.search(r"http\S+", mail.get_content())[0]
            assert "new_password1" in httpx.get(link, follow_redirects=True, trust_env=False).text


@pytest.mark.parametrize("is_public", [False, True])
def test_with_no_mail_server_only_a_private_site_prints_the_link(tmp_path, capfd, is_public):
    url = f"http://127.0.0.1:{(port := free_port())}"
    env = site_with_a_member(tmp_path, CROSSFIRE_URL=url * is_public)
    with running_site("--port", str(port), **env) as site:
        assert "Ask the host" in ask_for_a_reset(url).text
        eventually(lambda: not sql(tmp_path, "SELECT * FROM hosting_queuedmail"))
        site.process.terminate()
        printed, logged = site.process.stdout.read(), capfd.readouterr().err
    assert ("/account/reset/" in printed + logged) != is_public
    assert ("CROSSFIRE_SMTP_HOST is not set" in logged) == is_public


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize(
    ("refusal", "sent"),
    [
        ("451 Try later", 1),
        ("530 5.7.0 Authentication required", 1),
        ("554 Transaction failed", 1),
        ("550 5.7.1 Relaying denied", 1),
        ("553 5.1.8 Sender address rejected", 1),
        ("550 No such user", 0),
        ("550 5.1.1 Mailbox unknown", 0),
    ],
)
def test_turn_mail_outlasts_a_refusal_that_may_pass_and_stops_in_one_click(
    site, member_client, member, by_smtp, tmp_path, refusal, sent
):
    member_client.post("/account/turn-mail/", {"wanted": "yes"})
    Game(host=member_client, time="1d").seat_south(member_client).open()
    assert QueuedMail.objects.exists()
    with mail_server(tmp_path, "starttls", [refusal]) as (port, taken):
        by_smtp(port)
        for _ in range(3):
            send_due()
    assert (len(taken), QueuedMail.objects.count()) == (sent, 0)
    for mail in taken:
        name, value = mail["List-Unsubscribe-Post"].split("=")
        link = re.fullmatch(r"<(\S{70,})>", dict(mail.raw_items())["List-Unsubscribe"])[1]
        assert Client(enforce_csrf_checks=True).post(link, {name: value}).status_code == 200
        member.refresh_from_db()
        assert (value, member.turn_mail_site) == ("One-Click", "")


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_a_reset_waits_for_the_mail_server_and_the_admin_is_told(
    member, client, admin_client, by_smtp, tmp_path
):
    by_smtp(free_port())
    client.post("/account/reset/", {"email": member.email})
    for _ in range(3):
        send_due()
    assert "Not getting out. 1 is waiting. The last try" in admin_client.get("/admin/").text
    with mail_server(tmp_path, "starttls") as (port, taken):
        by_smtp(port, password="")
        retry_now()
        send_due()
        assert "failed: 530 Sign in first<" in admin_client.get("/admin/").text
        by_smtp(port)
        retry_now()
        send_due()
    assert [mail["to"] for mail in taken] == [member.email]
    assert "Getting out." in admin_client.get("/admin/").text


def test_a_reset_request_does_the_same_for_a_member_and_a_stranger(member, client, mailoutbox):
    def work_for(address):
        with statements() as made:
            client.post("/account/reset/", {"email": address})
        return [one for one in made if "SAVEPOINT" not in one]

    assert work_for(member.email) == work_for("stranger@example.com")
    assert mailoutbox == []
    send_due()
    assert [mail.to for mail in mailoutbox] == [[member.email]]


def test_a_site_that_sends_no_mail_offers_none(member_client, client):
    member_client.post("/account/turn-mail/", {"wanted": "yes"})
    account = member_client.get("/account/").text
    assert ("This site sends no mail" in account, "on my turn" in account) == (True, False)
    pages = client.get("/account/sign-up/"), client.get("/account/reset/")
    assert not any('name="email"' in page.text for page in pages)
    assert 'name="email"' not in member_client.get("/account/email/").text
    member_client.post("/account/email/", {"password": PASSWORD})
    assert User.objects.get().email == ""
