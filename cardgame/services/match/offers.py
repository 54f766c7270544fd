"""What both players must agree to: a draw, a takeback and a rematch."""

from abc import abstractmethod
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar

from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.core.http import Refusal

from ...engine.offers import Offer, OfferKind, TooManyOffers
from ...engine.table import Seat
from ...models import Advice, Match
from ...selectors.matches import has_standard_deck
from ...selectors.positions import can_take_back, log_of, record_from
from ...words import DECLINED
from . import transitions
from .acting import SeatedAction
from .ending import check_in_play, check_not_in_event
from .starting import deal

KEPT_FOR_A_REMATCH = "rules", "cards", "deck_name", "time_control", "is_rated", "is_public"


def _named_offer(match: Match, offer_id: int) -> Offer:
    offer = match.offers.standing
    if offer is None or offer.id != offer_id:
        raise _stale_offer()
    return offer


def _stale_offer() -> Refusal:
    return Refusal(_("That offer no longer stands, so nothing was done."), 409, "stale_offer")


@dataclass(frozen=True)
class Agree(SeatedAction):
    """Accept the other's offer of this kind if there is one, or else make the offer.

    A player's page may be a moment behind, so it says which of the two they meant.
    """

    kind: ClassVar[OfferKind]

    offer_id: int | None = None  # only accept, and only this offer
    asked_at: int | None = None  # only offer, having seen this many steps

    def apply_as(self, match: Match, seat: Seat, arrived_at: datetime) -> None:
        accepts = match.offers.is_open_to(seat, self.kind)
        if self.offer_id is not None:
            _named_offer(match, self.offer_id)
            if not accepts:
                raise _stale_offer()
        self.check(match, asker=seat.other if accepts else seat)
        if self.asked_at is not None:
            self._check_nothing_crossed(match, seat)
        if accepts or match.has_bot or match.is_shared:
            match.offers = match.offers.close()
            self.carry_out(match, seat, arrived_at)
        else:
            self._offer(match, seat)

    def _check_nothing_crossed(self, match: Match, seat: Seat) -> None:
        is_takeback = self.kind is OfferKind.TAKEBACK
        if is_takeback and self.asked_at != match.number:
            message = _("The match had moved on, so nothing was taken back.")
            raise Refusal(message, 409, "stale_step")
        # Two who offer a draw or a rematch at the same moment have agreed.
        offer = match.offers.standing
        if offer and offer.by is seat.other and (is_takeback or offer.kind is not self.kind):
            message = _("Your opponent has just made an offer. Answer that first.")
            raise Refusal(message, 409, "crossed_offer")

    def _offer(self, match: Match, seat: Seat) -> None:
        try:
            offers = match.offers.make(seat, self.kind)
        except TooManyOffers:
            message = _("You have made three offers, which is the most for one turn.")
            if self.kind is OfferKind.REMATCH:
                message = _("You have offered a rematch three times, which is the most.")
            raise Refusal(message, 409, "too_many_offers") from None
        if offers != match.offers:
            match.offers = offers
            match.set_seen(seat, timezone.now())

    @abstractmethod
    def check(self, match: Match, asker: Seat) -> None:
        """Raise Refusal unless this seat could have it now."""

    @abstractmethod
    def carry_out(self, match: Match, seat: Seat, arrived_at: datetime) -> None:
        """As this seat has just agreed."""


class Draw(Agree):
    kind = OfferKind.DRAW

    def check(self, match: Match, asker: Seat) -> None:
        check_in_play(match)
        if match.has_bot:
            raise Refusal(_("Bots play every match out."), code="no_draw")

    def carry_out(self, match: Match, seat: Seat, arrived_at: datetime) -> None:
        transitions.end(match, "draw", arrived_at, Match.Stop.AGREED)


class Takeback(Agree):
    """Of the asker's last step. A bot always allows it."""

    kind = OfferKind.TAKEBACK

    def check(self, match: Match, asker: Seat) -> None:
        check_in_play(match)
        check_not_in_event(match)
        if not can_take_back(match, asker, log_of(match, 1)):
            message = _(
                "Only your own last step can be taken back, unrated, if it drew or showed no card."
            )
            raise Refusal(message, code="no_takeback")

    def carry_out(self, match: Match, seat: Seat, arrived_at: datetime) -> None:
        match.steps.filter(number=match.number - 1).delete()
        if Advice.objects.filter(match=match).update(steps=[]):
            match.refresh_from_db(fields=["advice"])
        transitions.go_back(match, record_from(match).replay(), arrived_at)


class Rematch(Agree):
    """With the seats swapped. A bot always accepts."""

    kind = OfferKind.REMATCH

    def apply_as(self, match: Match, seat: Seat, arrived_at: datetime) -> None:
        if match.rematch_id is None:  # it is made once, however often it is asked for
            super().apply_as(match, seat, arrived_at)

    def check(self, match: Match, asker: Seat) -> None:
        check_not_in_event(match)
        if match.status != Match.Status.OVER or not match.is_full:
            message = _("A rematch needs a finished match between two players.")
            raise Refusal(message, 409, "no_rematch")

    def carry_out(self, match: Match, seat: Seat, arrived_at: datetime) -> None:
        # Removing a player waits for this match's lock, so theirs are not needed.
        terms = {name: getattr(match, name) for name in KEPT_FOR_A_REMATCH}
        south, north = match.players if match.is_shared else match.players[::-1]
        rematch = Match(south=south, north=north, is_shared=match.is_shared, **terms)
        has_other_cards = (match.is_lesson or match.is_retry) and not has_standard_deck(match)
        rematch.is_practice = match.is_practice or has_other_cards
        if not (match.has_bot or match.is_shared or match.is_of_days):
            rematch.set_awaited(seat)  # the offerer's seat now, and they may be on any page
        match.rematch = deal(rematch)


@dataclass(frozen=True)
class Decline(SeatedAction):
    """Turn down the other's offer, or withdraw one's own."""

    offer_id: int | None = None  # only this offer

    def apply_as(self, match: Match, seat: Seat, arrived_at: datetime) -> None:
        offer = match.offers.standing
        if self.offer_id is not None:
            offer = _named_offer(match, self.offer_id)
        if offer is None:
            return
        if offer.by is seat.other:
            transitions.remark(match, seat, DECLINED)
        match.offers = match.offers.close()
        match.set_seen(seat, timezone.now())
