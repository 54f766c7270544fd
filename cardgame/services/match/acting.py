"""The one way to change a match: lock it, settle its time, judge the action, save and notify."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from datetime import datetime
from time import sleep

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal

from ...engine.table import Seat
from ...models import Match
from ...selectors.clocks import has_abandoned_offer
from ..clocks.arrivals import in_line, is_anyone_waiting
from ..clocks.downtime import check_heartbeat
from ..locks import lock_match
from . import transitions
from .saving import saving_changes

MAX_YIELDS = 10
YIELD_SECONDS = 0.05
"""How often, and for how long, the lock is let go for an earlier request, which may have died.
SQLite's waiters try for it ten times a second."""


def seat_in(match: Match, player: Player | None) -> Seat:
    seat = match.seat_of(player)
    if seat is None:
        raise Refusal(_("You have no seat in this match."), 403, "not_seated")
    return seat


class Action(ABC):
    """Something that can be done to a match. Each is a frozen dataclass of what was asked."""

    def lock_first(self, player: Player | None) -> None:  # noqa: B027
        """Take any lock that comes before the match's."""

    @abstractmethod
    def apply(self, match: Match, player: Player | None, arrived_at: datetime) -> None:
        """Change the locked match, which `act` then saves, or raise Refusal."""


class SeatedAction(Action):
    def apply(self, match: Match, player: Player | None, arrived_at: datetime) -> None:
        self.apply_as(match, seat_in(match, player), arrived_at)

    @abstractmethod
    def apply_as(self, match: Match, seat: Seat, arrived_at: datetime) -> None: ...


def act(
    code: str, player: Player | None, action: Action, arrived_at: datetime | None = None
) -> Match:
    """Do this to the match of this code, as things stood when its request arrived."""
    with arriving(code, action, arrived_at or timezone.now()) as arrived_at:
        check_heartbeat(code)
        # Inside a caller's transaction, the lock cannot be let go.
        yields_left = 0 if connection.in_atomic_block else MAX_YIELDS
        while True:
            with transaction.atomic():
                action.lock_first(player)
                match = lock_match(code)
                is_overtaking = yields_left > 0 and is_anyone_waiting(code, before=arrived_at)
                if not is_overtaking and not _settle_time(match, arrived_at):
                    return act_on_locked(match, player, action, arrived_at)
            if is_overtaking:
                yields_left -= 1
                sleep(YIELD_SECONDS)


def _settle_time(match: Match, arrived_at: datetime) -> bool:
    """Say whether a flag fell or an offer lapsed.

    That is then committed alone, to stand if the action is refused.
    """
    if has_abandoned_offer(match):
        with saving_changes(match):
            match.offers = match.offers.close()
        return True
    if match.deadline and _is_out_of_time(match, arrived_at):
        refuse_if_overtaking(match, match.deadline)
    return call_flag(match, arrived_at)


def act_on_locked(
    match: Match, player: Player | None, action: Action, arrived_at: datetime
) -> Match:
    """The second half of `act`, for one who locks many matches, and settles their time."""
    with saving_changes(match):
        if match.has_lapsed_offer:
            match.offers = match.offers.close()
        action.apply(match, player, arrived_at)
    return match


def arriving(code: str, action: Action, arrived_at: datetime) -> AbstractContextManager[datetime]:
    """While this lasts, no later request can end the match for want of this one."""
    return in_line(code, repr(action), arrived_at)


def refuse_if_overtaking(match: Match, moment: datetime) -> None:
    """The lock is not given out in the order of arrival, and what came earlier must count."""
    if is_anyone_waiting(match.code, before=moment):
        message = _("The server is still answering an earlier request. Try again in a moment.")
        raise Refusal(message, 409, "unsettled")


def call_flag(match: Match, at: datetime) -> bool:
    """End a locked match if the mover's time has run out. Say whether it had."""
    if not _is_out_of_time(match, at):
        return False
    assert match.deadline
    with saving_changes(match):
        transitions.forfeit(match, match.mover, match.deadline, Match.Stop.FLAG)
    return True


def _is_out_of_time(match: Match, at: datetime) -> bool:
    clock = match.clock
    return clock is not None and clock.is_out_of_time(at.timestamp())
