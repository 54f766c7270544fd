import secrets
from functools import cached_property

from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from crossfire_site.accounts.models import Player

from .engine import notation
from .engine.cards import Card, Rules
from .engine.positions import read_snapshot
from .engine.state import State
from .engine.table import Seat

CODE_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"


class Deck(models.Model):
    STANDARD = "standard"

    name = models.SlugField(unique=True)
    rules = models.JSONField()
    cards = models.JSONField()
    shipped = models.CharField(max_length=64, blank=True, editable=False)
    """For a built-in one, the digest that it had when loaded. It differs once it is edited."""

    def __str__(self) -> str:
        return self.name


def new_code() -> str:
    """80 random bits: knowing a match's code is what lets one watch or join it."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(16))


class Match(models.Model):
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

    code = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    south = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    north = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    rules = models.JSONField()
    cards = models.JSONField()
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
    turns = models.PositiveIntegerField(default=0)
    """How many turns are over."""
    offer = models.CharField(max_length=5, blank=True)
    """The seat that offers a draw, or once the match is over, a rematch."""
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    bot_due = models.DateTimeField(null=True, db_index=True)
    """While a bot is to move, the earliest time for its step."""
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name_plural = "matches"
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
    def can_abort(self) -> bool:
        """Until both have had a turn, either may leave with no result."""
        return self.status != self.Status.OVER and self.turns < len(Seat)

    def seat_of(self, player: Player | None) -> Seat | None:
        seats = {self.south_id: Seat.SOUTH, self.north_id: Seat.NORTH}
        return seats.get(player.pk) if player else None

    @cached_property
    def equipment(self) -> tuple[Rules, tuple[Card, ...]]:
        return notation.read_rules(self.rules), notation.read_cards(self.cards)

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
    played_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="each_step_once")]

    def __str__(self) -> str:
        return self.text
