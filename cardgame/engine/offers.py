"""What one player has offered the other: a draw, a takeback or a rematch."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, Self

from .table import Seat

MAX_OFFERS = 3
"""For each player in one turn, and again after the end, so that nobody can be pestered."""


class OfferKind(StrEnum):
    DRAW = "draw"
    TAKEBACK = "takeback"
    REMATCH = "rematch"


class Offer(NamedTuple):
    id: int  # no two offers of a match share one, so an answer can name the offer that it means
    kind: OfferKind
    by: Seat


class TooManyOffers(ValueError):
    pass


@dataclass(frozen=True)
class Offers:
    """At most one offer stands at a time."""

    standing: Offer | None = None
    last_id: int = 0
    made: tuple[int, ...] = (0, 0)  # by each seat, towards MAX_OFFERS

    def is_open_to(self, seat: Seat, kind: OfferKind) -> bool:
        return self._stands(kind, by=seat.other)

    def can_make(self, seat: Seat) -> bool:
        return self.made[seat] < MAX_OFFERS

    def make(self, seat: Seat, kind: OfferKind) -> Self:
        """It takes the place of any other offer. Repeating one that stands changes nothing."""
        if self._stands(kind, by=seat):
            return self
        if not self.can_make(seat):
            raise TooManyOffers
        made = list(self.made)
        made[seat] += 1
        offer = Offer(self.last_id + 1, kind, seat)
        return replace(self, standing=offer, last_id=offer.id, made=tuple(made))

    def close(self) -> Self:
        """After an offer is accepted, declined or withdrawn."""
        return replace(self, standing=None)

    def after_step(self, seat: Seat, ends_turn: bool) -> Self:
        """Playing on declines the other's offer, and a takeback was about the step before."""
        offers = self if self._stands(OfferKind.DRAW, by=seat) else self.close()
        return replace(offers, made=(0, 0)) if ends_turn else offers

    def after_end(self) -> Self:
        return replace(self, standing=None, made=(0, 0))

    def _stands(self, kind: OfferKind, by: Seat) -> bool:
        return self.standing is not None and (self.standing.kind, self.standing.by) == (kind, by)
