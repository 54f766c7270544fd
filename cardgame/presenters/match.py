"""All that a table shows beside the position, for one viewer.

The match's row holds secrets, so it stays behind an underscore, where no template can reach it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from crossfire_site.accounts.models import Player

from .. import words
from ..engine.offers import Offer, OfferKind
from ..engine.table import Seat
from ..models import Match
from ..selectors.clocks import can_be_claimed_from, presence_of, seconds_left
from ..selectors.ladder import ladder_of
from ..selectors.matches import rematch_url
from ..selectors.positions import advice_for, can_take_back, log_of, view_of
from ..selectors.ratings import points_of, rating_change
from . import lesson
from .aborts import why_aborted
from .advice import Advice, advice
from .names import display_names, names_for, reader_of
from .strength import ShownStrength, shown_strength
from .table import TablePage
from .verdicts import stopped

FOR_AN_OPPONENT, FOR_A_STEP = 12, 4
TO_BE_SEEN = 60  # well within the absence after which a live match can be claimed
TO_KEEP_A_SEAT = 25  # within the absence that hides an open seat


@dataclass(frozen=True)
class Reload:
    """How a seated player's table keeps up with no JavaScript. It is also their sign of life."""

    seconds: int
    query: str = ""

    @property
    def is_frequent(self) -> bool:
        return self.seconds == FOR_A_STEP


class Member(NamedTuple):
    name: str
    points: int | None


class NewRating(NamedTuple):
    points: int
    change: str


@dataclass(frozen=True, kw_only=True)
class Seated:
    """What only a seated viewer is told."""

    presence: str  # the opponent's
    can_claim: bool
    can_take_back: bool
    rating: NewRating | None
    is_awaited: bool
    is_opponent_awaited: bool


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
    is_practice: bool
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


class MatchPage:
    def __init__(
        self, match: Match, player: Player | None, lines: int | None, pointed: Sequence[str] = ()
    ) -> None:
        """With that many `lines` of the log, or all of it."""
        self._match, self._player, self._offers = match, player, match.offers
        self._reader = reader_of(match, player)
        self.seat = seat = match.seat_of(player)
        log = log_of(match, None if match.is_lesson else lines)
        names = names_for(match, player)
        self.table = TablePage(
            view_of(match, seat if match.to_move else self._reader),
            display_names(names, self._reader),
            log,
            pointed,
            seconds_left(match),
            match.is_live,
            facing=Seat[match.shown_to.upper()] if match.shown_to and seat is not None else None,
            advised=advice_for(match, seat, log),
        )
        self.seated = None if seat is None else self._seated(seat)
        self.host = "".join(names)
        self.members = _members(match)
        self.url = match.get_absolute_url()
        self.rematch_url = rematch_url(match) if match.rematch_id else ""
        self.time = str(words.TIME_CONTROLS[match.time_control])
        self.is_covered = match.is_covered and seat is not None
        self.can_abort = match.can_abort and not match.event_url
        self.code = match.code
        self.status = match.status
        self.number = match.number
        self.version = match.version
        self.deck_name = match.deck_name
        self.event_url = match.event_url
        self.is_rated = match.is_rated
        self.is_public = match.is_public
        self.is_helped = match.is_helped
        self.is_full = match.is_full
        self.is_shared = match.is_shared
        self.is_withdrawn = match.is_withdrawn
        self.has_bot = match.has_bot
        self.is_lesson = match.is_lesson
        self.is_of_days = match.is_of_days
        self.is_clock_held = match.is_clock_held

    def _seated(self, seat: Seat) -> Seated:
        match = self._match
        change = rating_change(match, seat)
        return Seated(
            presence=presence_of(match, seat.other),
            can_claim=can_be_claimed_from(match, seat.other),
            can_take_back=can_take_back(match, seat, self.table.played),
            rating=NewRating(change.after, str(change)) if change else None,
            is_awaited=match.waits_for(seat),
            is_opponent_awaited=match.waits_for(seat.other),
        )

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
            is_retry=self._match.is_retry,
            is_practice=self._match.is_practice,
            is_helped=self.is_helped,
            is_shared=self.is_shared,
            has_bot=self.has_bot,
            event_url=self.event_url if self.seated else "",
            members=self.members,
            can_leave=bool(self.seated) and self.status == "playing" and not self.is_covered,
            can_abort=self.can_abort,
            can_offer=self.can_offer,
        )

    @cached_property
    def stopped(self) -> str:
        match = self._match
        return match.stop and stopped(match.stop, match.result, self.table.names, self._reader)

    @property
    def why_aborted(self) -> str:
        return why_aborted(self._match, self.table.names, self._reader)

    @property
    def obstacle(self) -> str:
        """The code of what would stop the viewer from taking the free seat, if anything."""
        return self._match.obstacle_for(self._player)

    @property
    def is_too_short_to_rate(self) -> bool:
        return self.is_rated and bool(self._match.result) and not self._match.have_both_played

    @property
    def offers_cause(self) -> bool:
        """Whether the viewer has lost, and has no lesson or room to go on with."""
        match = self._match
        has_lost = self._reader is not None and match.result == self._reader.other.word
        return has_lost and match.have_both_played and not (match.is_lesson or match.event_url)

    @cached_property
    def said(self) -> list[tuple[str, str]]:
        return [(self.table.names[seat], str(words.REMARKS[key])) for seat, key in self._match.said]

    @property
    def heard(self) -> str:
        """The key of the last remark, unless it was the viewer's own."""
        return next((key for seat, key in self._match.said[-1:] if seat != self.seat), "")

    @property
    def offer(self) -> Offer | None:
        return self._offers.standing if self.seated else None

    @property
    def is_own_offer(self) -> bool:
        return self.offer is not None and self.offer.by is self.seat

    @property
    def is_offered_rematch(self) -> bool:
        return self.seat is not None and self._offers.is_open_to(self.seat, OfferKind.REMATCH)

    @property
    def can_offer(self) -> bool:
        return self.seat is not None and self.offer is None and self._offers.can_make(self.seat)

    @property
    def can_ask_for_rematch(self) -> bool:
        return self.is_full and (self.can_offer or self.is_offered_rematch)

    @cached_property
    def tip(self) -> str:
        is_learner = self._match.is_lesson and self.seated
        return lesson.tip(self.table.view, self.table.played) if is_learner else ""

    @cached_property
    def advice(self) -> Advice | None:
        return advice(self.table.view, self.table.advised) if self.table.advised else None

    @cached_property
    def strength(self) -> ShownStrength | None:
        """The viewer's, if this is the last match to have counted towards it."""
        if not (self.seated and self.has_bot and self._match.result):
            return None
        ladder = ladder_of(self._player)
        return shown_strength(ladder) if ladder.keys[-1:] == [self._match.pk] else None

    @property
    def next_bot(self) -> str:
        """The name of the fair opponent, if this match has made that another."""
        played = [str(words.BOTS[one.bot][0]) for one in self._match.players if one and one.bot]
        return self.strength.level if self.strength and self.strength.level not in played else ""

    def reload(self, is_paused: bool, is_waiting_elsewhere: bool) -> Reload | None:
        """A reload closes every open panel, so a player who waits can pause it."""
        is_going = bool(self.seated) and not self.is_shared and self.status != "over"
        if is_going and self.status == "waiting":
            return Reload(FOR_AN_OPPONENT)
        if is_going and not self.table.prompt and not is_paused:
            return Reload(FOR_A_STEP)
        draft = " ".join(self.table.draft.chosen)
        query = f"?{urlencode({'draft': draft})}" if draft and not self.is_shared else ""
        if is_waiting_elsewhere and not is_paused:
            return Reload(TO_KEEP_A_SEAT, query)
        if self.is_own_offer and self.status == "over":
            return Reload(FOR_AN_OPPONENT)
        return Reload(TO_BE_SEEN, query) if is_going and self.table.is_live else None


def _members(match: Match) -> tuple[Member, ...]:
    if match.seat_names or match.is_shared:
        return ()
    points = points_of(match) if match.is_rated else {}
    return tuple(Member(one.name, points.get(one.pk)) for one in match.players if one and one.name)
