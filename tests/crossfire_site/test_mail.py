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

from cardgame.models import PendingMail
from cardgame.services.mail import send_turn_mails
from tests.armada import Game
from tests.crossfire_site.test_serve import post
from tests.support import PASSWORD, certify, free_port, running_site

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


def ask_for_a_reset(url):
    client = httpx.Client(base_url=url, timeout=30, trust_env=False, follow_redirects=True)
    client.get("/account/sign-up/")
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    post(client, "/account/sign-up/", username="Kit", email="kit@example.org", **passwords)
    return post(client, "/account/reset/", email="kit@example.org")


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize("security", ["starttls", "tls", "none"])
def test_a_reset_link_arrives_by_smtp_and_works(tmp_path, security):
    with mail_server(tmp_path, security) as (port, taken):
        env = {
            "CROSSFIRE_DATA": str(tmp_path / "data"),
            "DATABASE_URL": "",
            "CROSSFIRE_SMTP_HOST": "localhost",
            "CROSSFIRE_SMTP_PORT": str(port),
            "CROSSFIRE_SMTP_SECURITY": security,
            "CROSSFIRE_SMTP_USER": "site",
            "CROSSFIRE_SMTP_PASSWORD": "open sesame",
            "CROSSFIRE_MAIL_FROM": "games@example.org",
            "SSL_CERT_FILE": str(tmp_path / "fullchain.pem"),
        }
        with running_site("--no-worker", **env) as site:
            assert "Check your mail" in ask_for_a_reset(site.url).text
            [mail] = taken
            assert (mail["from"], mail["to"]) == ("games@example.org", "kit@example.org")
            link = re.search(r"http\S+", mail.get_content())[0]
            assert "new_password1" in httpx.get(link, follow_redirects=True, trust_env=False).text


@pytest.mark.parametrize("is_public", [False, True])
def test_with_no_mail_server_only_a_private_site_prints_the_link(tmp_path, capfd, is_public):
    url = f"http://127.0.0.1:{(port := free_port())}"
    env = {"CROSSFIRE_DATA": str(tmp_path), "DATABASE_URL": "", "CROSSFIRE_URL": url * is_public}
    with running_site("--no-worker", "--port", str(port), **env) as site:
        assert "Ask the host" in ask_for_a_reset(url).text
        site.process.terminate()
        printed, logged = site.process.stdout.read(), capfd.readouterr().err
    assert ("/account/reset/" in printed + logged) != is_public
    assert ("CROSSFIRE_SMTP_HOST is not set" in logged) == is_public


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize(("refusal", "sent"), [("451 Try later", 1), ("550 No such user", 0)])
def test_turn_mail_outlasts_a_temporary_refusal_and_stops_in_one_click(
    site, member_client, member, settings, monkeypatch, tmp_path, refusal, sent
):
    member_client.post("/account/turn-mail/", {"wanted": "yes"})
    Game(host=member_client, time="1d").seat_south(member_client)
    with mail_server(tmp_path, "starttls", [refusal]) as (port, taken):
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "localhost", port
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "site", "open sesame"
        for _ in range(3):
            send_turn_mails()
    assert (len(taken), PendingMail.objects.count()) == (sent, 0)
    for mail in taken:
        name, value = mail["List-Unsubscribe-Post"].split("=")
        link = dict(mail.raw_items())["List-Unsubscribe"].strip("<> \r\n")
        assert Client(enforce_csrf_checks=True).post(link, {name: value}).status_code == 200
        member.refresh_from_db()
        assert (value, member.turn_mail_site) == ("One-Click", "")
