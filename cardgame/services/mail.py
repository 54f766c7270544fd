"""A mail when it is your turn in a match of days."""

import logging
from itertools import takewhile

from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import override

from crossfire_site.accounts.models import User

from ..models import Match
from ..presenters.log import sentence
from ..selectors import log_of, matches

logger = logging.getLogger(__name__)


def _last_turn(match: Match) -> list[str]:
    cards = {card.id: card for card in match.equipment[1]}
    theirs = takewhile(lambda played: played.seat is not match.mover, log_of(match, 3))
    return [sentence(played, cards) for played in theirs][::-1]


def send_turn_mails() -> None:
    """Each is sent at most once: one that the mail server refuses is logged, and dropped."""
    for match in matches().filter(mail_due=True):
        claimed = Match.objects.filter(pk=match.pk, version=match.version, mail_due=True)
        if not claimed.update(mail_due=False) or not match.to_move:
            continue
        player = match.players[match.mover]
        if player and (user := player.user) and user.email and user.turn_mail_site:
            try:
                with override(user.language):
                    _turn_mail(match, user).send()
            except OSError as error:
                logger.warning("The turn mail of %s was not sent: %s", match, error)


def _turn_mail(match: Match, user: User) -> EmailMessage:
    context = {
        "table": user.turn_mail_site + match.get_absolute_url(),
        "stop": user.turn_mail_site + user.stop_mail_path,
        "deadline": match.deadline,
        "last_turn": _last_turn(match),
    }
    rival = match.players[match.mover.other]
    name = (rival and rival.name) or _("a guest")
    subject = _("Your turn in Armada, against %(name)s") % {"name": name}
    body = render_to_string("cardgame/turn_mail.txt", context)
    headers = {"List-Unsubscribe": f"<{context['stop']}>"}
    return EmailMessage(subject, body, to=[user.email], headers=headers)
