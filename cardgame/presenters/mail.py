"""A mail when it is your turn in a match of days, and when the match has ended."""

from itertools import takewhile

from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import override

from crossfire_site.accounts.models import User
from crossfire_site.hosting.mail import Unfolded, composes

from ..engine.table import Seat
from ..models import Match
from ..selectors.matches import mail_reader, matches
from ..selectors.positions import log_of, view_of
from ..selectors.ratings import rating_change
from .log import sentence
from .names import display_names, names_of
from .verdicts import ending


@composes("turn")
def turn_mail(match_id: int, seat: int) -> list[EmailMessage]:
    match = matches().filter(pk=match_id).first()
    user = match and mail_reader(match, Seat(seat))
    if not (match and user):
        return []
    with override(user.language):
        return [_mail(match, Seat(seat), user)]


def _mail(match: Match, seat: Seat, user: User) -> EmailMessage:
    stop_link = user.turn_mail_site + user.stop_mail_path
    context: dict[str, object] = {
        "table": user.turn_mail_site + match.get_absolute_url(),
        "stop": stop_link,
    }
    if match.status == Match.Status.OVER:
        subject, template = _("Your Armada match against %(name)s is over"), "end_mail"
        names = display_names(names_of(match), seat)
        context["outcome"] = ending(match, view_of(match, seat).table, names, seat)
        context["rating"] = rating_change(match, seat)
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
    return Unfolded(subject % {"name": name}, body, to=[user.email], headers=headers)


def _last_turn(match: Match) -> list[str]:
    cards = {card.id: card for card in match.equipment[1]}
    theirs = takewhile(lambda played: played.seat is not match.mover, log_of(match, 3))
    return [sentence(played, cards) for played in theirs][::-1]
