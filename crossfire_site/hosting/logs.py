import logging
import re
from collections.abc import Sequence

from django.core.exceptions import DisallowedHost
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.db import OperationalError

_SECRET_IN_PATH = re.compile(
    r"(/account/(?:resume|reset|setup|email/confirm|turn-mail/stop)/|/rooms/(?=\w{16}\b))[^\s'\"]+"
    r"|(/cards/)\w{16}\b"
)
_QUOTED_ROW = re.compile(r"^(DETAIL|CONTEXT|LINE \d+):.*", re.MULTILINE)


def _without_traceback(record: logging.LogRecord) -> str:
    """One line, if the cause lies outside the code."""
    error = record.exc_info and record.exc_info[1]
    if isinstance(error, OperationalError):
        return f"{record.getMessage()} The database says: {error}".splitlines()[0]
    if isinstance(error, DisallowedHost):
        return str(error).replace("ALLOWED_HOSTS", "CROSSFIRE_HOSTS")
    return ""


class Discreet(logging.Formatter):
    """Leaves out the secrets of links, and the rows that PostgreSQL quotes, which hold hands."""

    def format(self, record: logging.LogRecord) -> str:
        if brief := _without_traceback(record):
            record = logging.makeLogRecord(
                vars(record) | {"msg": brief, "args": (), "exc_info": None, "exc_text": None}
            )
        text = _SECRET_IN_PATH.sub(r"\1\2…", super().format(record))
        return _QUOTED_ROW.sub(r"\1: …", text)


class UnsentMail(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        logging.getLogger(__name__).warning(
            "A mail was dropped, since CROSSFIRE_SMTP_HOST is not set. "
            "`crossfire reset_password NAME` prints a reset link."
        )
        return 0
