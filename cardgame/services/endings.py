"""Ending a match without a battle, and playing again."""

from django.db import transaction
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.common.http import Refusal

from ..engine.table import Seat
from ..models import Match
from .matches import deal
from .saving import finish, locked, save, seat_in


def _in_play(code: str, player: Player | None) -> tuple[Match, Seat]:
    match = locked(code)
    seat = seat_in(match, player)
    if match.status != Match.Status.PLAYING:
        raise Refusal(_("This match is not in play."), 409)
    return match, seat


def _stop(match: Match, how: Match.Stop, result: str) -> Match:
    match.stop = how
    finish(match, result, "stop")
    return match


def _faces_bot(match: Match, seat: Seat) -> bool:
    opponent = match.players[seat.other]
    return bool(opponent and opponent.bot)


@transaction.atomic
def resign(*, code: str, player: Player | None) -> Match:
    match, seat = _in_play(code, player)
    return _stop(match, Match.Stop.RESIGNED, seat.other.word)


@transaction.atomic
def abort(*, code: str, player: Player | None) -> Match:
    match = locked(code)
    seat_in(match, player)
    if not match.can_abort:
        raise Refusal(_("It is too late to abort this match."), 409)
    return _stop(match, Match.Stop.ABORTED, "")


@transaction.atomic
def draw(*, code: str, player: Player | None) -> Match:
    """Offer a draw, or accept the other's offer."""
    match, seat = _in_play(code, player)
    if _faces_bot(match, seat):
        raise Refusal(_("Bots play every match out."))
    if match.offer == seat.other.word:
        return _stop(match, Match.Stop.AGREED, "draw")
    return _offer(match, seat.word)


@transaction.atomic
def rematch(*, code: str, player: Player | None) -> Match:
    """Offer to play again with the seats swapped, or accept. A bot always accepts."""
    match = locked(code)
    seat = seat_in(match, player)
    if match.status != Match.Status.OVER or not all(match.players):
        raise Refusal(_("A rematch needs a finished match between two players."), 409)
    if match.rematch_id:
        return match
    if match.offer != seat.other.word and not _faces_bot(match, seat):
        return _offer(match, seat.word)
    swapped = Match(rules=match.rules, cards=match.cards, south=match.north, north=match.south)
    match.rematch, match.offer = deal(swapped), ""
    save(match, "rematch", "offer")
    return match


@transaction.atomic
def decline(*, code: str, player: Player | None) -> Match:
    """Turn down the other's offer, or withdraw one's own."""
    match = locked(code)
    seat_in(match, player)
    return _offer(match, "")


def _offer(match: Match, seat: str) -> Match:
    if match.offer != seat:
        match.offer = seat
        save(match, "offer")
    return match
