"""The one way out for mail: a queue, which the chores worker empties."""

import logging
import re
from collections.abc import Callable
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPResponseException
from typing import Any, TypeVar

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone
from django.utils.encoding import force_str

from .background import enqueue_once
from .heartbeats import Part, beat, note_fault, uptime_ago
from .models import QueuedMail

RETRY_SECONDS = (0, 10, 30, 60, 300, 900)
"""The wait after each failure. The last is repeated."""

KEPT = timedelta(days=3)
SENDING = timedelta(minutes=2)
"""A mail is tried again after this long if its worker is killed."""

BAD_RECIPIENT_CODES = 501, 550, 551, 552, 553
_BLAMES_THE_SENDER = re.compile(r"\b5\.(7\.\d|1\.[78])|relay|auth|sender", re.IGNORECASE)

Composer = TypeVar("Composer", bound=Callable[..., list[EmailMessage]])

_composers: dict[str, Callable[..., list[EmailMessage]]] = {}
logger = logging.getLogger(__name__)


class Unfolded(EmailMessage):
    """Its long headers stay on one line. Some mail services cannot read a folded link."""

    def message(self) -> Any:
        message = super().message()
        message.policy = message.policy.clone(max_line_length=998)
        return message


def can_send() -> bool:
    return bool(settings.EMAIL_HOST)


def composes(kind: str) -> Callable[[Composer], Composer]:
    """Marks the function that words this kind of mail from its facts. It may find none due."""

    def register(composer: Composer) -> Composer:
        _composers[kind] = composer
        return composer

    return register


def queue(kind: str, *facts: str | int) -> None:
    """While the same mail waits, it is not queued twice."""
    now = timezone.now()
    fresh = {"queued_at": now, "due_at": now, "failures": 0}
    QueuedMail.objects.update_or_create(kind=kind, facts=list(facts), defaults=fresh)
    enqueue_once("crossfire_site.hosting.tasks.send_mail")


def retry_now() -> None:
    QueuedMail.objects.filter(failures__gt=0).update(due_at=timezone.now())


def send_due() -> None:
    for mail in QueuedMail.objects.filter(due_at__lte=timezone.now()).order_by("due_at", "pk"):
        try:
            _send(mail)
        except (SMTPResponseException, SMTPRecipientsRefused):
            continue
        except OSError:  # the mail server is away, and each try would hold up the other chores
            return
        except Exception:
            logger.exception("The %s could not be worded.", mail)


def _send(mail: QueuedMail) -> None:
    # The row is held by its date, so that no lock waits for the mail server.
    held_until = timezone.now() + SENDING
    if not QueuedMail.objects.filter(pk=mail.pk, due_at=mail.due_at).update(due_at=held_until):
        return
    held = QueuedMail.objects.filter(pk=mail.pk, due_at=held_until)
    try:
        for message in _composers[mail.kind](*mail.facts):
            message.send()
            beat(Part.MAIL)
    except Exception as error:
        cause = " ".join(map(str, _reply(error) or [error]))
        is_final = _is_recipients_fault(error)
        if not is_final:
            note_fault(Part.MAIL, cause)
        if is_final or mail.queued_at < uptime_ago(KEPT):
            logger.warning("The %s was not sent: %s", mail, cause)
            held.delete()
        else:
            logger.warning("The %s will be tried again: %s", mail, cause)
            wait = timedelta(seconds=RETRY_SECONDS[min(mail.failures, len(RETRY_SECONDS) - 1)])
            held.update(due_at=timezone.now() + wait, failures=mail.failures + 1)
        raise
    held.delete()


def _reply(error: Exception) -> tuple[int, str] | None:
    """The mail server's code and words, if it has refused."""
    reply: tuple[int, Any]
    if isinstance(error, SMTPRecipientsRefused):
        [reply, *_others] = error.recipients.values()
    elif isinstance(error, SMTPResponseException):
        reply = error.smtp_code, error.smtp_error
    else:
        return None
    return reply[0], force_str(reply[1], errors="replace")


def _is_recipients_fault(error: Exception) -> bool:
    """Any other failure may pass, or the host can mend it, even if SMTP calls it permanent."""
    if not (isinstance(error, SMTPRecipientsRefused | SMTPDataError) and (reply := _reply(error))):
        return False
    return reply[0] in BAD_RECIPIENT_CODES and not _BLAMES_THE_SENDER.search(reply[1])
