"""A mail when it is your turn in a match of days, and when the match has ended."""

import logging
from datetime import timedelta
from itertools import takewhile
from smtplib import SMTPAuthenticationError, SMTPRecipientsRefused, SMTPResponseException

from django.core.mail import EmailMessage
from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import override

from crossfire_site.accounts.models import User

from ..engine.table import Seat
from ..models import Match, PendingMail
from ..pages import names_of
from ..presenters.log import sentence
from ..presenters.table import TablePage, display_names, stopped
from ..selectors import log_of, matches, rating_changes, view_of

RETRY_SECONDS = (0, 10, 30, 60, 300, 900, 3600, 3 * 3600, 6 * 3600, 12 * 3600)
"""The wait after each temporary failure. After about a day, the mail is dropped."""

SENDING = timedelta(minutes=2)
"""A mail is tried again after this long if its worker is killed."""

logger = logging.getLogger(__name__)


def send_turn_mails() -> None:
    for match in matches().filter(mail_due=True):
        _queue(match)
    for pending in PendingMail.objects.filter(due_at__lte=timezone.now()).order_by("due_at"):
        try:
            _send(pending)
        except (SMTPResponseException, SMTPRecipientsRefused):
            continue
        except OSError:  # the mail server is away, and each try would hold up the other chores
            return


@transaction.atomic
def _queue(match: Match) -> None:
    unchanged = Match.objects.filter(pk=match.pk, version=match.version, mail_due=True)
    if not unchanged.update(mail_due=False):
        return
    for seat in Seat:
        if _reader(match, seat):
            fresh = {"due_at": timezone.now(), "failures": 0}
            PendingMail.objects.update_or_create(match=match, seat=seat, defaults=fresh)


def _reader(match: Match, seat: Seat) -> User | None:
    """This seat's member, if they want mail and the match has news for them."""
    player = match.players[seat]
    user = player.user if player else None
    has_news = match.status == Match.Status.OVER or match.to_move == seat.word
    return user if user and user.email and user.turn_mail_site and has_news else None


def _send(pending: PendingMail) -> None:
    # The row is held by its date, so that no lock waits for the mail server.
    held_until = timezone.now() + SENDING
    untouched = PendingMail.objects.filter(pk=pending.pk, due_at=pending.due_at)
    if not untouched.update(due_at=held_until):
        return
    held = PendingMail.objects.filter(pk=pending.pk, due_at=held_until)
    match, seat = matches().get(pk=pending.match_id), Seat(pending.seat)
    try:
        if user := _reader(match, seat):
            with override(user.language):
                _mail(match, seat, user).send()
    except OSError as error:
        if _may_pass(error) and pending.failures < len(RETRY_SECONDS):
            logger.warning("The mail of %s will be tried again: %s", match, error)
            due_at = timezone.now() + timedelta(seconds=RETRY_SECONDS[pending.failures])
            held.update(due_at=due_at, failures=pending.failures + 1)
        else:
            logger.warning("The mail of %s was not sent: %s", match, error)
            held.delete()
        raise
    held.delete()


def _may_pass(error: OSError) -> bool:
    """In SMTP a code from 500 up is final, but a host can still mend a wrong password."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code < 500 for code, _reason in error.recipients.values())
    if isinstance(error, SMTPResponseException):
        return error.smtp_code < 500 or isinstance(error, SMTPAuthenticationError)
    return True


def _mail(match: Match, seat: Seat, user: User) -> EmailMessage:
    stop_link = user.turn_mail_site + user.stop_mail_path
    context: dict[str, object] = {
        "table": user.turn_mail_site + match.get_absolute_url(),
        "stop": stop_link,
    }
    if match.status == Match.Status.OVER:
        subject, template = _("Your Armada match against %(name)s is over"), "end_mail"
        context["outcome"] = _outcome(match, seat)
        context["rating"] = rating_changes(match.players[seat], [match]).get(match.pk)
    else:
        subject, template = _("Your turn in Armada, against %(name)s"), "turn_mail"
        context["deadline"] = match.deadline
        context["last_turn"] = _last_turn(match)
    rival = match.players[seat.other]
    name = (rival.name or _("a guest")) if rival else _("a deleted player")
    if match.seat_names:
        name = match.seat_names[seat.other] or name
    body = render_to_string(f"cardgame/{template}.txt", context)
    headers = {
        "List-Unsubscribe": f"<{stop_link}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",  # RFC 8058
        "Auto-Submitted": "auto-generated",
    }
    return EmailMessage(subject % {"name": name}, body, to=[user.email], headers=headers)


def _last_turn(match: Match) -> list[str]:
    cards = {card.id: card for card in match.equipment[1]}
    theirs = takewhile(lambda played: played.seat is not match.mover, log_of(match, 3))
    return [sentence(played, cards) for played in theirs][::-1]


def _outcome(match: Match, seat: Seat) -> str:
    names = display_names(names_of(match), seat)
    if match.stop:
        return stopped(match.stop, match.result, names, seat)
    return TablePage(view_of(match, seat), names, played=()).verdict
