"""What players settle between them: ending without a battle, a step back, playing again."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.common.http import Refusal

from ..engine.table import Seat
from ..models import Match
from ..presenters.words import DECLINED, PHRASES
from ..selectors import can_take_back, log_of, matches_of, record_from
from .matches import deal
from .saving import locked, save, save_position, seat_in, stop
from .time import forfeit

MOST_SAID = 3


def _in_play(code: str, player: Player | None) -> tuple[Match, Seat]:
    match = locked(code)
    seat = seat_in(match, player)
    if match.status != Match.Status.PLAYING:
        raise Refusal(_("This match is not in play."), 409)
    return match, seat


@transaction.atomic
def resign(*, code: str, player: Player | None) -> Match:
    match, seat = _in_play(code, player)
    return stop(match, Match.Stop.RESIGNED, seat.other.word)


@transaction.atomic
def abort(*, code: str, player: Player | None) -> Match:
    match = locked(code)
    seat_in(match, player)
    if not match.can_abort:
        raise Refusal(_("It is too late to abort this match."), 409)
    return stop(match, Match.Stop.ABORTED, "")


@transaction.atomic
def draw(*, code: str, player: Player | None) -> Match:
    """Offer a draw, or accept the other's offer."""
    match, seat = _in_play(code, player)
    if match.has_bot:
        raise Refusal(_("Bots play every match out."))
    if _is_offered(match, seat, "draw"):
        return stop(match, Match.Stop.AGREED, "draw")
    return _offer(match, seat.word, "draw")


@transaction.atomic
def claim(*, code: str, player: Player | None) -> Match:
    match, seat = _in_play(code, player)
    if match.presence(seat.other) != "gone":
        raise Refusal(_("A live match can be claimed once the opponent is two minutes gone."), 409)
    forfeit(match, seat.other, Match.Stop.CLAIMED)
    return match


@transaction.atomic
def leave_all_matches(*, player: Player) -> None:
    """Forfeit those in play, and withdraw invitations and offers."""
    open_ones = matches_of(player).exclude(status=Match.Status.OVER, offer="").order_by("pk")
    for code in open_ones.values_list("code", flat=True):
        match = locked(code)
        if match.status == Match.Status.OVER:
            _offer(match, "", "")
        else:
            forfeit(match, seat_in(match, player), Match.Stop.RESIGNED)


@transaction.atomic
def takeback(*, code: str, player: Player | None) -> Match:
    """Ask to take one's last step back, or allow the other's. A bot always allows it."""
    match, seat = _in_play(code, player)
    asker = seat.other if _is_offered(match, seat, "takeback") else seat
    if not can_take_back(match, asker, next(iter(log_of(match, 1)), None)):
        raise Refusal(
            _("Only your own last step can be taken back, unrated, if it drew or showed no card.")
        )
    if asker is seat and not match.has_bot:
        return _offer(match, seat.word, "takeback")
    match.number -= 1
    match.steps.filter(number=match.number).delete()
    if match.to_move != asker.word:  # the step had ended their turn
        match.turns -= 1
        if match.control:  # neither gains an increment by this
            match.seconds = match.seconds_left()
            match.seconds[asker] -= match.control.increment or 0
            match.deadline = timezone.now() + timedelta(seconds=match.seconds[asker])
        match.to_move = asker.word
    match.offer = match.offered = ""
    save_position(match, record_from(match).replay(), "number", "turns", "offer", "offered")
    return match


@transaction.atomic
def say(*, code: str, player: Player | None, phrase: str) -> Match:
    match = locked(code)
    seat = seat_in(match, player)
    if phrase not in PHRASES:
        raise Refusal(_("Only the set phrases can be said."))
    if [seat, phrase] not in match.said[-2:]:
        _remark(match, seat, phrase)
    return match


def _remark(match: Match, seat: Seat, remark: str) -> None:
    match.said = [*match.said, [seat.value, remark]][-MOST_SAID:]
    save(match, "said")


def _is_offered(match: Match, to: Seat, what: str) -> bool:
    return (match.offer, match.offered) == (to.other.word, what)


@transaction.atomic
def rematch(*, code: str, player: Player | None) -> Match:
    """Offer to play again with the seats swapped, or accept. A bot always accepts.

    It returns the new match once there is one.
    """
    match = locked(code)
    seat = seat_in(match, player)
    if match.status != Match.Status.OVER or not all(match.players):
        raise Refusal(_("A rematch needs a finished match between two players."), 409)
    if match.rematch:
        return match.rematch
    if not _is_offered(match, seat, "rematch") and not match.has_bot:
        return _offer(match, seat.word, "rematch")
    kept = ("rules", "cards", "deck_name", "time_control", "is_rated", "is_public")
    swapped = Match(south=match.north, north=match.south, **{k: getattr(match, k) for k in kept})
    match.rematch, match.offer, match.offered = deal(swapped), "", ""
    save(match, "rematch", "offer", "offered")
    return swapped


@transaction.atomic
def decline(*, code: str, player: Player | None) -> Match:
    """Turn down the other's offer, or withdraw one's own."""
    match = locked(code)
    seat = seat_in(match, player)
    if match.offer == seat.other.word:
        _remark(match, seat, DECLINED)
    return _offer(match, "", "")


def _offer(match: Match, seat: str, what: str) -> Match:
    if (match.offer, match.offered) != (seat, what):
        match.offer, match.offered = seat, what
        save(match, "offer", "offered")
    return match
