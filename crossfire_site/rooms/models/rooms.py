from datetime import datetime, time, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cardgame.models import Match
from cardgame.models import new_code as new_room_key
from crossfire_site.accounts.models import Player, new_key
from crossfire_site.core.zones import zone_named
from puzzles import words
from puzzles.engine.challenge import Challenge as Puzzle
from puzzles.engine.notation import read_placement
from puzzles.engine.tiles import Laid
from puzzles.models.challenges import stored_puzzle

from ..codes import new_code, new_own_code

MAX_PEOPLE = 200
MAX_EXERCISES = 30
IDLE_ROOM = timedelta(days=90)
"""A room is deleted once nobody has opened it for this long."""

TOPIC_PREFIX = "room:"


class Kind(models.TextChoices):
    HOMEWORK = "homework", _("Homework")
    RACE = "race", _("Race")
    SWISS = "swiss", _("Swiss tournament")
    ROUND_ROBIN = "round_robin", _("Round robin")


TOURNAMENTS = Kind.SWISS, Kind.ROUND_ROBIN


class Room(models.Model):
    key = models.CharField(max_length=16, unique=True, default=new_room_key)
    """Names it in its link. It is too long to guess, so the link needs no throttle."""
    code = models.CharField(max_length=8, unique=True, default=new_code)
    organiser_key = models.CharField(max_length=32, default=new_key)
    """The secret in the link that makes another device an organiser's."""
    owner = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    """A class's room has none: the class's teachers run it."""
    classroom = models.ForeignKey("Classroom", models.CASCADE, null=True, related_name="rooms")
    is_for_all = models.BooleanField(default=False)
    """It was set for its whole class, so a new pupil gets it too."""
    deputies = models.ManyToManyField(Player, related_name="+")
    """Those who have used the organiser's link."""
    address = models.CharField(max_length=64, blank=True)
    """A digest of the network address that it was opened from."""
    kind = models.CharField(max_length=16, choices=Kind)
    title = models.CharField(max_length=60, blank=True)
    is_door_open = models.BooleanField(default=True)

    choice = models.JSONField(default=dict)
    """How its challenges were chosen, as the form's fields, for running it again."""
    allows_hints = models.BooleanField(default=False)
    last_day = models.DateField(null=True)
    time_zone = models.CharField(max_length=64, blank=True)
    """The organiser's, in which the last day ends. If it is empty, the site's stands in."""
    minutes = models.PositiveSmallIntegerField(null=True)
    """A race's time limit."""

    rounds = models.PositiveSmallIntegerField(null=True)
    """Of a Swiss. A round robin goes on until all have met."""
    picks_format = models.BooleanField(default=False)
    """It is a Swiss until its start, and then becomes a round robin if few enough have joined."""
    deck_name = models.CharField(max_length=50, blank=True)
    time_control = models.CharField(max_length=8, blank=True)
    tie_break = models.BooleanField(default=True)

    round = models.PositiveIntegerField(default=0)
    """The latest that was started. Homework and races have one."""
    starts_at = models.DateTimeField(null=True)
    """When that round began, or when a race's countdown ends."""
    ended_at = models.DateTimeField(null=True)
    """When the organiser ended it. A room can also run out of time or of rounds."""
    sequel = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    active_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.title or self.kind_name

    def get_absolute_url(self) -> str:
        return reverse("rooms:room", args=[self.key])

    @property
    def kind_name(self) -> str:
        is_undecided = self.picks_format and not self.round
        return gettext("Tournament") if is_undecided else self.get_kind_display()

    @property
    def is_homework(self) -> bool:
        return self.kind == Kind.HOMEWORK

    @property
    def is_tournament(self) -> bool:
        return self.kind in TOURNAMENTS

    @property
    def is_race(self) -> bool:
        return self.kind == Kind.RACE

    @property
    def has_begun(self) -> bool:
        return self.starts_at is not None and self.starts_at <= timezone.now()

    @property
    def zone(self) -> ZoneInfo:
        return zone_named(self.time_zone)

    @property
    def closes_at(self) -> datetime | None:
        if self.minutes and self.starts_at:
            return self.starts_at + timedelta(minutes=self.minutes)
        if self.last_day:
            return datetime.combine(self.last_day + timedelta(1), time.min, self.zone)
        return None

    @property
    def has_ended(self) -> bool:
        closes_at = self.closes_at
        return bool(self.ended_at or (closes_at and closes_at <= timezone.now()))

    def topic(self, name: str) -> str:
        return f"{TOPIC_PREFIX}{self.pk}:{name}"


class Place(models.Model):
    """One person in one room."""

    class Status(models.TextChoices):
        IN = "in", _("In")
        SITTING_OUT = "sitting_out", _("Sitting out")
        LEFT = "left", _("Has left")
        REMOVED = "removed", _("Removed")

    room = models.ForeignKey(Room, models.CASCADE, related_name="places", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    """Who holds it now."""
    solver = models.OneToOneField(Player, models.SET_NULL, null=True, related_name="+")
    """A player of its own, whom nobody can be, and who owns its boards and attempts. So they are
    apart from the person's own, and stay with the place whoever comes to hold it."""
    name = models.TextField()
    """Empty once its person's account is deleted."""
    name_key = models.TextField(null=True)  # noqa: DJ001
    """None once they are removed, so that the organiser can give the name to another. A pupil's
    has none either, since their class keeps names apart."""
    status = models.CharField(max_length=12, choices=Status, default=Status.IN)
    is_absent = models.BooleanField(default=False)
    """They sit out because they missed a round, and only until they come back."""
    address = models.CharField(max_length=64, blank=True)
    """A digest of the network address that they joined from."""
    own_code = models.CharField(max_length=8, blank=True, default=new_own_code, db_index=True)
    """Moves the place to the device on which it is typed. It stays the same in a rerun.
    A pupil has their card instead."""
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["room", "player"], name="one_place_each"),
            models.UniqueConstraint(fields=["room", "name_key"], name="nickname_unique_in_room"),
        ]

    def __str__(self) -> str:
        if self.is_removed:  # it may have been for their name
            return gettext("Someone who has gone")
        return self.name

    @property
    def is_removed(self) -> bool:
        return self.status == self.Status.REMOVED

    @property
    def is_present(self) -> bool:
        return self.status in (self.Status.IN, self.Status.SITTING_OUT)


class Exercise(models.Model):
    """A challenge as it was when the room opened. No later edit or removal reaches it."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="exercises", db_index=False)
    position = models.PositiveSmallIntegerField()
    """From 1."""
    fingerprint = models.CharField(max_length=32, unique=True)
    """What work on it is stored under. It is no challenge's, so that work counts only here."""
    source = models.CharField(max_length=64)
    """The challenge's own path, which is for the organiser."""
    number = models.PositiveIntegerField(null=True)
    technique = models.CharField(max_length=32, blank=True)
    """The hardest that it needs, for a class's report."""
    tileset = models.JSONField()
    content = models.JSONField()
    """The challenge's mode, level, islands, clues and solution."""

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["room", "position"], name="each_task_once")]

    def __str__(self) -> str:
        return gettext("Board %(position)s") % {"position": self.position}

    @cached_property
    def puzzle(self) -> Puzzle:
        return stored_puzzle(self.tileset, self.content)

    @property
    def answer(self) -> tuple[Laid, ...]:
        return read_placement(self.content["solution"])

    @property
    def is_homemade(self) -> bool:
        return self.source.startswith(reverse("workshop:box"))

    @property
    def level(self) -> str:
        return str(self.content["level"])

    @property
    def mode_name(self) -> str:
        return str(words.MODES[self.content["mode"]])

    @property
    def level_name(self) -> str:
        return str(words.LEVELS.get(self.content["level"], ""))


class Pairing(models.Model):
    """A match of one round, or a bye, which has no north."""

    class Result(models.TextChoices):
        SOUTH = "south"
        NORTH = "north"
        DRAW = "draw"
        NEITHER = "neither"

    room = models.ForeignKey(Room, models.CASCADE, related_name="pairings", db_index=False)
    round = models.PositiveIntegerField()
    south = models.ForeignKey(Place, models.CASCADE, related_name="+")
    north = models.ForeignKey(Place, models.CASCADE, null=True, related_name="+")
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="+")
    result = models.CharField(max_length=8, choices=Result, blank=True)
    """Points are summed from these whenever they are shown, so none can be added twice."""
    is_walkover = models.BooleanField(default=False)
    """Someone lost it by never coming to the table. A bye is one until its holder is seen."""

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["room", "round", "south"], name="south_once_a_round"),
            models.UniqueConstraint(fields=["room", "round", "north"], name="north_once_a_round"),
        ]
        indexes = [models.Index(fields=["room"], condition=Q(result=""), name="open_pairings")]

    def __str__(self) -> str:
        return f"pairing {self.pk}"
