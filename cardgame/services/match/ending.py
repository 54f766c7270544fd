"""Ending a match without a battle, and without the other player's consent."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal

from ...engine.table import Seat
from ...models import Match
from ...selectors.clocks import UNSTARTED, can_be_claimed_from, expired, no_show
from . import transitions
from .acting import Action, SeatedAction, refuse_if_overtaking


def check_in_play(match: Match) -> None:
    if match.status != Match.Status.PLAYING:
        raise Refusal(_("This match is not in play."), 409, "not_in_play")


def check_not_in_event(match: Match) -> None:
    if match.event_url:
        message = _("In a tournament, a match cannot be aborted, taken back or played again.")
        raise Refusal(message, 409, "event_match")


@dataclass(frozen=True)
class Resign(SeatedAction):
    def apply_as(self, match: Match, seat: Seat, arrived_at: datetime) -> None:
        check_in_play(match)
        transitions.end(match, seat.other.word, arrived_at, Match.Stop.RESIGNED)


@dataclass(frozen=True)
class Abort(SeatedAction):
    def apply_as(self, match: Match, seat: Seat, arrived_at: datetime) -> None:
        check_not_in_event(match)
        if not match.can_abort:
            raise Refusal(_("It is too late to abort this match."), 409, "too_late")
        transitions.abort(match, arrived_at, Match.Cause.CHOSEN, by=seat)


@dataclass(frozen=True)
class Claim(SeatedAction):
    def apply_as(self, match: Match, seat: Seat, arrived_at: datetime) -> None:
        check_in_play(match)
        if not can_be_claimed_from(match, seat.other):
            raise Refusal(_why_no_claim(match), 409, "too_early")
        refuse_if_overtaking(match, arrived_at)  # it may be the opponent, coming back
        if match.is_awaited(seat):  # to claim is to have come
            match.set_seen(seat, arrived_at)
        transitions.forfeit(match, seat.other, arrived_at, Match.Stop.CLAIMED)


def _why_no_claim(match: Match) -> str:
    if match.has_bot:
        return _("Bots play every match out.")
    if match.is_live:
        return _("A live match can be claimed once the opponent is two minutes gone.")
    if match.control:
        return _("A match of days ends by itself when a player’s time runs out.")
    return _("An untimed match can be claimed once the opponent has not played for 14 days.")


@dataclass(frozen=True)
class Expire(Action):
    """Nobody's action: it ends a match that never got going, and lets `act` settle its time."""

    def apply(self, match: Match, player: Player | None, arrived_at: datetime) -> None:
        is_expired = match.can_abort and expired(arrived_at).filter(pk=match.pk).exists()
        absent = no_show(match, arrived_at)
        if absent is None and match.event_url and is_expired:
            absent = match.mover
        if absent is not None:
            refuse_if_overtaking(match, arrived_at)  # they may be coming just now
            transitions.forfeit(match, absent, arrived_at, Match.Stop.CLAIMED)
        elif is_expired:
            is_idle = arrived_at - match.updated_at > UNSTARTED
            cause = Match.Cause.IDLE if is_idle else Match.Cause.DESERTED
            transitions.abort(match, arrived_at, cause)
