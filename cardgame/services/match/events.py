"""What an event does to its own matches. Whoever calls these has checked who is asking."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal

from ...engine.table import Seat
from ...models import Match
from . import transitions
from .acting import Action
from .ending import check_in_play


@dataclass(frozen=True)
class Settle(Action):
    result: str  # a seat's word, "draw", or nothing if both lose

    def apply(self, match: Match, player: Player | None, arrived_at: datetime) -> None:
        if not match.event_url:
            raise Refusal(_("Only a tournament’s match can be settled."), 403, "no_event")
        check_in_play(match)
        match.south_awaited = match.north_awaited = False  # so it is no loss by absence
        transitions.end(match, self.result, arrived_at, Match.Stop.SETTLED)


@dataclass(frozen=True)
class SettleAbsence(Action):
    """Whoever has not come to the table loses. If both have, nothing happens."""

    def apply(self, match: Match, player: Player | None, arrived_at: datetime) -> None:
        present = [seat.word for seat in Seat if not match.is_awaited(seat)]
        if match.status == Match.Status.PLAYING and len(present) < len(Seat):
            transitions.end(match, present[0] if present else "", arrived_at, Match.Stop.SETTLED)


@dataclass(frozen=True)
class Rename(Action):
    seat: Seat
    name: str

    def apply(self, match: Match, player: Player | None, arrived_at: datetime) -> None:
        names = list(match.seat_names)
        names[self.seat] = self.name
        match.seat_names = names


@dataclass(frozen=True)
class Reseat(Action):
    """Give a seat to another player, unless they hold the one that faces it."""

    seat: Seat
    taker: Player

    def apply(self, match: Match, player: Player | None, arrived_at: datetime) -> None:
        if match.seat_of(self.taker) is None:
            setattr(match, self.seat.word, self.taker)
