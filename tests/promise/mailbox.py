"""A mail server of the test's own."""

from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support import eventually, free_port


class Mailbox:
    def __init__(self):
        self.port = free_port()
        self.mails = []
        self.logins = []
        self.env = {
            "CROSSFIRE_SMTP_HOST": "127.0.0.1",
            "CROSSFIRE_SMTP_PORT": str(self.port),
            "CROSSFIRE_SMTP_SECURITY": "none",
        }

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def let_in(self, server, session, envelope, mechanism, given):
        self.logins.append((given.login.decode(), given.password.decode()))
        return AuthResult(success=True)

    def mail_with(self, text):
        """Wait for it."""
        return eventually(lambda: [one for one in self.mails if text in one.get_content()])[0]


@contextmanager
def open_mailbox():
    mailbox = Mailbox()
    server = Controller(
        mailbox,
        hostname="127.0.0.1",
        port=mailbox.port,
        server_hostname="localhost",
        authenticator=mailbox.let_in,
        auth_require_tls=False,
    )
    server.start()
    try:
        yield mailbox
    finally:
        server.stop()
