"""The admiral's advice, for one who plays against a bot."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal

from ... import coach
from ...engine.table import Seat
from ...models import Advice, Match
from ...selectors.matches import matches
from ...selectors.positions import advice_for, view_of
from .acting import SeatedAction, act, seat_in
from .ending import check_in_play


def ask_for_advice(*, code: str, player: Player | None, number: int | None = None) -> Match:
    """For the position after `number` steps. The advice stands while the player follows it."""
    match = matches().get(code=code)
    seat = seat_in(match, player)
    _check(match, seat, number)
    if advice_for(match, seat):
        return match
    steps = coach.advised_turn(view_of(match, seat))  # with no lock held
    return act(code, player, Advise(match.version, tuple(steps)))


def _check(match: Match, seat: Seat, number: int | None) -> None:
    if not match.has_bot:
        raise Refusal(_("Advice is given only in a match against a bot."), 403, "no_advice")
    check_in_play(match)
    if number not in (None, match.number):
        raise _moved_on()
    if match.mover is not seat:
        raise Refusal(_("It is not your turn."), code="not_your_turn")


def _moved_on() -> Refusal:
    return Refusal(_("The match had moved on, so no advice was given."), 409, "stale_step")


@dataclass(frozen=True)
class Advise(SeatedAction):
    chosen_for: int  # the match's version
    steps: tuple[str, ...]

    def __repr__(self) -> str:
        return f"Advise({self.chosen_for})"  # its steps name cards in the hand

    def apply_as(self, match: Match, seat: Seat, arrived_at: datetime) -> None:
        match.refresh_from_db(fields=["advice"])  # it was joined before any wait for the lock
        if advice_for(match, seat):  # a second press was answered first
            return
        if match.version != self.chosen_for:
            raise _moved_on()
        match.advice = Advice(at=match.number, steps=list(self.steps))
        match.advice.save()
        match.version += 1
