"""A match, and its steps."""

import secrets
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from crossfire_site.accounts.models import Player

from ..engine.clocks import CONTROLS, Clock, Control
from ..engine.offers import Offer, OfferKind, Offers
from ..engine.positions import read_snapshot
from ..engine.state import State
from ..engine.table import Seat
from ..engine.view import Played
from .decks import Equipped

LOBBY = "lobby"
"""The topic of the lobby's streams."""

AWAY = timedelta(seconds=30)
GONE = AWAY + timedelta(minutes=2)
"""A hidden tab may report only once a minute, so a claim waits for longer than that. One who
closes the page is away at once, and still has the whole two minutes."""

LEFT = AWAY + timedelta(seconds=15)
"""One who has closed a table has left the site, unless another of its pages speaks up by then."""

CODE_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"


def new_code() -> str:
    """80 random bits: knowing a match's code is what lets one watch or join it."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(16))


def no_offers_made() -> list[int]:
    return [0] * len(Seat)


class Match(Equipped):
    """A game as its own rules, cards and deal, and its steps. No deck is needed to replay it."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        OVER = "over"

    class Stop(models.TextChoices):
        """How a match ended without a battle."""

        RESIGNED = "resigned"
        AGREED = "agreed"
        ABORTED = "aborted"
        FLAG = "flag"
        CLAIMED = "claimed"
        UNSTATED = "unstated"  # an uploaded record named the winner, but not how they won
        SETTLED = "settled"  # by whoever runs the event that it belongs to

    class Cause(models.TextChoices):
        """Why a match was aborted."""

        CHOSEN = "chosen"
        FLAG = "flag"
        ABSENT = "absent"
        REMOVED = "removed"  # a player has been deleted
        IDLE = "idle"  # it got no further for a week
        DESERTED = "deserted"  # a seat in the lobby, whose host has left the site
        PAIRED = "paired"  # a seat in the lobby, whose host has taken another

    code = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    south = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    north = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING, db_index=True)
    deck_name = models.CharField(max_length=50, blank=True)
    """Empty for the standard deck."""
    deal = models.JSONField()
    """Secret: the pile, top first, before the deal."""
    snapshot = models.JSONField()
    """Secret: the position after the last step, so that a late step costs as an early one."""
    number = models.PositiveIntegerField(default=0)
    """How many steps have been played."""
    version = models.PositiveIntegerField(default=0)
    """How many times anything has changed that a table shows."""
    to_move = models.CharField(max_length=5, blank=True)
    result = models.CharField(max_length=5, blank=True)
    stop = models.CharField(max_length=8, choices=Stop, blank=True)
    abort_cause = models.CharField(max_length=8, choices=Cause, blank=True)
    aborted_by = models.CharField(max_length=5, blank=True)
    """The seat that the cause is about, if any."""
    is_tie_broken = models.BooleanField(default=False)
    """Whether the battle's count was level, and total strength gave the result."""
    turns = models.PositiveIntegerField(default=0)
    """How many turns are over, leaving out those that a retry took over."""
    offer = models.CharField(max_length=5, blank=True)
    """The seat whose offer stands."""
    offered = models.CharField(max_length=8, blank=True)
    """What it offers: "draw", "takeback" or "rematch"."""
    offer_id = models.PositiveIntegerField(default=0)
    """That of the latest offer."""
    offers_made = models.JSONField(default=no_offers_made)
    is_public = models.BooleanField(default=False)
    is_rated = models.BooleanField(default=False)
    is_lesson = models.BooleanField(default=False)
    is_practice = models.BooleanField(default=False)
    """A rematch that has kept a lesson's or an upload's cards, which are not the standard deck."""
    is_shared = models.BooleanField(default=False)
    """Pass-and-play: two people share the device of south's player, and north has no player."""
    shown_to = models.CharField(max_length=5, blank=True)
    """In pass-and-play, the seat that last took the device."""
    seat_names = models.JSONField(default=list, blank=True)
    """If set, what south and north are called here, in place of their players' names."""
    event_url = models.CharField(max_length=200, blank=True)
    """The path of the event that it belongs to, such as a room's tournament."""
    time_control = models.CharField(max_length=8, blank=True)
    seconds = models.JSONField(default=list)
    """Each seat's time left when its clock last stopped."""
    deadline = models.DateTimeField(null=True, db_index=True)
    """While a clock runs, when its flag falls."""
    is_reminded = models.BooleanField(default=False)
    """In a match of days, whether the mover has been told that this turn's time is running out."""
    south_seen = models.DateTimeField(default=timezone.now)
    north_seen = models.DateTimeField(default=timezone.now)
    south_awaited = models.BooleanField(default=False)
    north_awaited = models.BooleanField(default=False)
    """They have been seated, and have not yet come to the table. While their open seat or their
    offer of a rematch waits: they have gone from the table, perhaps to another page."""
    said = models.JSONField(default=list)
    """The last few set phrases, each as a seat and a key."""
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    bot_due = models.DateTimeField(null=True, db_index=True)
    """While a bot is to move, the earliest time for its step."""
    kept_until = models.DateTimeField(null=True, db_index=True)
    """For an uploaded record, when it is removed."""
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)
    moved_at = models.DateTimeField(null=True)
    """When the position last changed, moved on by any downtime since. None if it never started."""
    ended_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name_plural = "matches"
        # Every page's header looks for a player's few unsettled matches among all of theirs.
        indexes = [
            models.Index(name="unsettled_of_south", fields=["south", "status", "offered"]),
            models.Index(name="unsettled_of_north", fields=["north", "status", "offered"]),
        ]
        constraints = [
            models.CheckConstraint(name="nobody_holds_both_seats", condition=~Q(south=F("north")))
        ]

    def __str__(self) -> str:
        return f"match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("cardgame:table", args=[self.code])

    @property
    def topic(self) -> str:
        return f"match:{self.pk}"

    @property
    def players(self) -> tuple[Player | None, Player | None]:
        return self.south, self.north

    @property
    def mover(self) -> Seat:
        """Only while the match is in play."""
        return Seat[self.to_move.upper()]

    @property
    def is_full(self) -> bool:
        return bool(self.south and (self.north or self.is_shared))

    @property
    def is_covered(self) -> bool:
        """Whether a shared device waits for the mover to take it. Until then it shows no hand."""
        return self.is_shared and self.to_move not in ("", self.shown_to)

    @property
    def has_bot(self) -> bool:
        return any(player and player.bot for player in self.players)

    @property
    def is_helped(self) -> bool:
        return hasattr(self, "advice")

    @property
    def is_retry(self) -> bool:
        return hasattr(self, "retry")

    @property
    def has_tie_break(self) -> bool:
        return bool(self.rules.get("tie_break"))

    @property
    def have_both_played(self) -> bool:
        return self.turns >= len(Seat)

    @property
    def can_abort(self) -> bool:
        """Until both have had a turn, either may leave with no result."""
        return self.status != self.Status.OVER and not self.have_both_played

    @property
    def is_withdrawn(self) -> bool:
        """Whether it is an invitation that ended before anyone took the seat."""
        return self.stop == self.Stop.ABORTED and self.moved_at is None

    @property
    def control(self) -> Control | None:
        return CONTROLS.get(self.time_control)

    @property
    def is_live(self) -> bool:
        return self.control is not None and self.control.is_live

    @property
    def is_of_days(self) -> bool:
        return self.control is not None and not self.control.is_live

    @property
    def is_clock_held(self) -> bool:
        """Whether the mover's clock waits for a player to come to the table."""
        return self.is_live and bool(self.to_move) and self.deadline is None

    @property
    def clock(self) -> Clock | None:
        """None if the match is untimed, or has not started."""
        if self.control is None or not self.seconds:
            return None
        if self.deadline is None:
            return Clock(self.control, tuple(self.seconds))
        return Clock(self.control, tuple(self.seconds), self.mover, self.deadline.timestamp())

    @clock.setter
    def clock(self, clock: Clock) -> None:
        is_running = clock.running is not None
        self.seconds = list(clock.seconds)
        self.deadline = datetime.fromtimestamp(clock.deadline, UTC) if is_running else None

    @property
    def offers(self) -> Offers:
        offers = Offers(None, self.offer_id, tuple(self.offers_made))
        if not self.offer:
            return offers
        offer = Offer(self.offer_id, OfferKind(self.offered), Seat[self.offer.upper()])
        if offer.kind is OfferKind.REMATCH and self.is_live and self._has_left(offer.by):
            return offers
        return replace(offers, standing=offer)

    @offers.setter
    def offers(self, offers: Offers) -> None:
        self.offer = offers.standing.by.word if offers.standing else ""
        self.offered = offers.standing.kind if offers.standing else ""
        self.offer_id = offers.last_id
        self.offers_made = list(offers.made)

    @property
    def has_lapsed_offer(self) -> bool:
        """It must be cleared before its player is seen again, or it would stand once more."""
        return bool(self.offer) and self.offers.standing is None

    def obstacle_for(self, player: Player | None) -> str:
        """The code of the refusal that they would get for sitting down here, or nothing."""
        is_pupil = player is not None and player.is_pupil
        classes = {one.class_key for one in self.players if one and not one.bot}
        if player is None or not player.bot:
            classes.add(player.class_key if player else "")
        if not self.event_url and (len(classes) > 1 or (self.is_public and is_pupil)):
            return "classmates_only"
        if self.is_rated and (player is None or player.is_guest):
            return "members_only"
        return ""

    def mover_is(self, seat: Seat | None) -> bool:
        return seat is not None and self.to_move == seat.word

    def _has_left(self, seat: Seat) -> bool:
        return timezone.now() - self.seen(seat) > (LEFT if self.is_awaited(seat) else GONE)

    def seen(self, seat: Seat) -> datetime:
        return (self.south_seen, self.north_seen)[seat]

    def set_seen(self, seat: Seat, at: datetime) -> None:
        setattr(self, f"{seat.word}_seen", at)
        setattr(self, f"{seat.word}_awaited", False)

    def set_awaited(self, seat: Seat) -> None:
        """Their absence, after which the other may stop waiting, counts from now."""
        self.set_seen(seat, timezone.now() - AWAY)
        setattr(self, f"{seat.word}_awaited", True)

    def is_awaited(self, seat: Seat) -> bool:
        return (self.south_awaited, self.north_awaited)[seat]

    def waits_for(self, seat: Seat) -> bool:
        """Whether it waits for them to come or, as the mover, to see that both have come."""
        if self.event_url or self.status != self.Status.PLAYING:
            return False
        is_theirs_to_start = self.mover is seat and not self.is_awaited(seat.other)
        return self.is_awaited(seat) or (self.is_clock_held and is_theirs_to_start)

    def seat_of(self, player: Player | None) -> Seat | None:
        """On a shared device, its player sits wherever the turn is."""
        seats = {self.south_id: Seat.SOUTH, self.north_id: Seat.NORTH}
        if self.is_shared and self.to_move:
            seats[self.south_id] = self.mover
        return seats.get(player.pk) if player else None

    def true_state(self) -> State:
        return read_snapshot(*self.equipment, self.snapshot)


class PlayedStep(models.Model):
    """All of it is open to both players."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    """How many steps came before it."""
    seat = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=128)
    actor = models.CharField(max_length=16, blank=True)
    subject = models.CharField(max_length=16, blank=True)
    drew = models.BooleanField(default=False)
    played_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="each_step_once")]

    def __str__(self) -> str:
        return self.text

    @classmethod
    def of(cls, match: Match, played: Played) -> "PlayedStep":
        number, seat, step, report, drew = played
        told = report._asdict()
        return cls(match=match, number=number, seat=seat, text=str(step), drew=drew, **told)
