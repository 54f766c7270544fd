"""The mails of a match of days: your turn, a reminder of it, an offer, and the end."""

from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import NamedTuple

from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import override

from crossfire_site.accounts.models import User
from crossfire_site.hosting.mail import Unfolded, composes

from ..engine.offers import OfferKind
from ..engine.table import Seat
from ..models import Match
from ..selectors.matches import mail_reader, matches
from ..selectors.positions import log_of, view_of
from ..selectors.ratings import rating_change
from .aborts import why_aborted
from .log import sentence
from .names import display_names, names_of
from .verdicts import ending


class Wording(NamedTuple):
    subject: str  # with a place for the opponent's name
    template: str
    context: Mapping[str, object]


@composes("turn")
def turn_mail(match_id: int, seat: int) -> list[EmailMessage]:
    return _mails(match_id, Seat(seat), _news)


@composes("reminder")
def reminder_mail(match_id: int, seat: int) -> list[EmailMessage]:
    return _mails(match_id, Seat(seat), _reminder)


@composes("offer")
def offer_mail(match_id: int, seat: int) -> list[EmailMessage]:
    return _mails(match_id, Seat(seat), _offer)


def _mails(
    match_id: int, seat: Seat, word: Callable[[Match, Seat], Wording | None]
) -> list[EmailMessage]:
    """None, if what it would say is no longer so."""
    match = matches().filter(pk=match_id).first()
    user = match and mail_reader(match, seat)
    if not (match and user):
        return []
    with override(user.language):
        wording = word(match, seat)
        return [_mail(match, seat, user, wording)] if wording else []


def _news(match: Match, seat: Seat) -> Wording | None:
    if match.mover_is(seat):
        context = {"deadline": match.deadline, "last_turn": _last_turn(match)}
        return Wording(_("Your turn in Armada, against %(name)s"), "turn_mail", context)
    if match.status != Match.Status.OVER:
        return None
    names = display_names(names_of(match), seat)
    outcome = {
        "outcome": ending(match, view_of(match, seat).table, names, seat),
        "cause": why_aborted(match, names, seat),
        "rating": rating_change(match, seat),
    }
    return Wording(_("Your Armada match against %(name)s is over"), "end_mail", outcome)


def _reminder(match: Match, seat: Seat) -> Wording | None:
    if not (match.mover_is(seat) and match.is_reminded):
        return None
    subject = _("Your time is running out in Armada, against %(name)s")
    return Wording(subject, "turn_mail", {"deadline": match.deadline})


def _offer(match: Match, seat: Seat) -> Wording | None:
    offer = match.offers.standing
    if offer is None or offer.by is seat:
        return None
    subject = {
        OfferKind.DRAW: _("An offer of a draw in Armada, from %(name)s"),
        OfferKind.TAKEBACK: _("A request to take a step back in Armada, from %(name)s"),
        OfferKind.REMATCH: _("An offer of a rematch in Armada, from %(name)s"),
    }[offer.kind]
    deadline = match.deadline if match.mover_is(seat) else None
    return Wording(subject, "offer_mail", {"deadline": deadline})


def _mail(match: Match, seat: Seat, user: User, wording: Wording) -> EmailMessage:
    subject, template, context = wording
    stop_link = user.turn_mail_site + user.stop_mail_path
    links = {"table": user.turn_mail_site + match.get_absolute_url(), "stop": stop_link}
    rival = match.players[seat.other]
    name = (rival.name or _("a guest")) if rival else _("a deleted player")
    if match.seat_names:
        name = match.seat_names[seat.other] or name
    body = render_to_string(f"cardgame/{template}.txt", {**context, **links})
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
