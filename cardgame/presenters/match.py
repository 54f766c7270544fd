"""All that a table shows beside the position, for one viewer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .. import words
from ..engine.offers import Offer, OfferKind, Offers
from ..engine.table import Seat
from . import coach
from .advice import Advice, advice
from .reloading import Reload, next_reload
from .table import TablePage, stopped


class Member(NamedTuple):
    name: str
    points: int | None


class NewRating(NamedTuple):
    points: int
    change: str


@dataclass(frozen=True, kw_only=True)
class Seated:
    """What only a seated viewer is told."""

    seat: Seat
    presence: str  # the opponent's
    can_claim: bool
    can_take_back: bool
    rating: NewRating | None
    advice: Sequence[str] = ()
    next_level: str = ""  # after a win that counts for the ladder


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What a table says of its match, and the ways out of it. Few steps change any of this."""

    code: str
    url: str
    time: str
    deck_name: str
    hand_limit: int
    has_tie_break: bool
    is_rated: bool
    is_retry: bool
    is_helped: bool
    is_shared: bool
    has_bot: bool
    event_url: str  # only for a seated viewer
    members: tuple[Member, ...]
    can_leave: bool
    can_abort: bool
    can_offer: bool

    phrases = tuple(words.PHRASES.items())
    powers = tuple(words.POWERS.items())


@dataclass(frozen=True, kw_only=True)
class MatchPage:
    table: TablePage
    seated: Seated | None
    code: str
    url: str
    status: str
    number: int
    version: int
    result: str
    stop: str
    time_control: str
    deck_name: str
    is_rated: bool
    is_public: bool
    is_lesson: bool
    is_helped: bool
    is_retry: bool
    is_full: bool
    is_shared: bool
    is_covered: bool
    event_url: str
    is_withdrawn: bool
    has_bot: bool
    have_both_played: bool
    can_abort: bool
    host: str
    members: Sequence[Member]
    remarks: Sequence[tuple[Seat, str]]
    offers: Offers
    rematch_url: str

    @property
    def seat(self) -> Seat | None:
        return self.seated.seat if self.seated else None

    @property
    def time(self) -> str:
        return str(words.TIME_CONTROLS[self.time_control])

    @cached_property
    def terms(self) -> Terms:
        rules = self.table.view.table.rules
        return Terms(
            code=self.code,
            url=self.url,
            time=self.time,
            deck_name=self.deck_name,
            hand_limit=rules.hand_limit,
            has_tie_break=rules.tie_break,
            is_rated=self.is_rated,
            is_retry=self.is_retry,
            is_helped=self.is_helped,
            is_shared=self.is_shared,
            has_bot=self.has_bot,
            event_url=self.event_url if self.seated else "",
            members=tuple(self.members),
            can_leave=bool(self.seated) and self.status == "playing" and not self.is_covered,
            can_abort=self.can_abort,
            can_offer=self.can_offer,
        )

    @cached_property
    def stopped(self) -> str:
        reader = None if self.is_shared else self.seat
        return self.stop and stopped(self.stop, self.result, self.table.names, reader)

    @property
    def is_too_short_to_rate(self) -> bool:
        return self.is_rated and bool(self.result) and not self.have_both_played

    @cached_property
    def said(self) -> list[tuple[str, str]]:
        return [(self.table.names[seat], str(words.REMARKS[key])) for seat, key in self.remarks]

    @property
    def heard(self) -> str:
        """The key of the last remark, unless it was the viewer's own."""
        if not self.remarks:
            return ""
        seat, key = self.remarks[-1]
        return "" if seat is self.seat else key

    @property
    def offer(self) -> Offer | None:
        return self.offers.standing if self.seated else None

    @property
    def is_own_offer(self) -> bool:
        return self.offer is not None and self.offer.by is self.seat

    @property
    def is_offered_rematch(self) -> bool:
        return self.seat is not None and self.offers.is_open_to(self.seat, OfferKind.REMATCH)

    @property
    def can_offer(self) -> bool:
        return self.seat is not None and self.offer is None and self.offers.can_make(self.seat)

    @property
    def can_ask_for_rematch(self) -> bool:
        return self.is_full and (self.can_offer or self.is_offered_rematch)

    @cached_property
    def tip(self) -> str:
        if not (self.is_lesson and self.seated):
            return ""
        return coach.tip(self.table.view, self.table.played)

    @cached_property
    def advice(self) -> Advice | None:
        steps = self.seated and self.seated.advice
        return advice(self.table.view, steps) if steps else None

    @property
    def next_bot(self) -> str:
        return str(words.BOTS[self.seated.next_level][0]) if self.seated else ""

    def reload(self, is_paused: bool) -> Reload | None:
        if not self.seated or self.is_shared:
            return None
        return next_reload(self.table, self.status, is_paused)
