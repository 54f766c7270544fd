import secrets
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from crossfire_site.accounts.models import Player
from puzzles import words
from puzzles.engine import notation, tiles
from puzzles.engine.challenge import Challenge as Puzzle
from puzzles.kinds import HOMEMADE_PREFIX
from puzzles.models.challenges import stored_puzzle, stored_tiles

from .limits import MAX_WAIT

HOMEMADE_NAME = "from a box"
"""What a challenge calls its copy of its tiles, so that it shows nobody the set's own name."""

LEVELS = [(level.value, name) for level, name in words.LEVELS.items()]


def new_key() -> str:
    return secrets.token_hex(10)


def new_fingerprint() -> str:
    return HOMEMADE_PREFIX + secrets.token_hex(15)


class Box(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, related_name="box")
    seen_at = models.DateTimeField(_("last opened"), default=timezone.now)
    """To the day."""
    served_at = models.DateTimeField(default=timezone.now)
    """When one of its searches last had a turn."""

    class Meta:
        verbose_name = _("box")
        verbose_name_plural = _("boxes")

    def __str__(self) -> str:
        return self.player.name or gettext("Guest %(number)s") % {"number": self.player_id}


class OwnSet(models.Model):
    box = models.ForeignKey(Box, models.CASCADE, related_name="sets", verbose_name=_("box"))
    key = models.CharField(max_length=20, unique=True, default=new_key)
    name = models.CharField(_("name"), max_length=50)
    definition = models.JSONField()
    drawing = models.JSONField()
    """The tiles as their owner laid them out, for the editor."""
    created_at = models.DateTimeField(_("made"), auto_now_add=True)

    class Meta:
        verbose_name = _("player’s tile set")
        verbose_name_plural = _("players’ tile sets")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def tiles(self) -> tiles.TileSet:
        return stored_tiles(self.definition)


class LastNumber(models.Model):
    """The highest number that a box has given on a set. It outlasts the challenge that had it."""

    box = models.ForeignKey(Box, models.CASCADE, related_name="last_numbers")
    set_key = models.CharField(max_length=50)
    number = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["box", "set_key"], name="one_last_number_a_set")
        ]

    def __str__(self) -> str:
        return str(self.number)


class Origin(models.TextChoices):
    BOOKLET = "booklet", _("From my booklet")
    FOUND = "found", _("Found by the site")
    MADE = "made", _("Made by me")


class Verdict(models.TextChoices):
    UNKNOWN = "unknown", _("Not checked yet")
    SOUND = "sound", _("One solution")
    NONE = "none", _("No solution")
    SEVERAL = "several", _("Several solutions")
    TOO_HARD = "too_hard", _("Too hard to check")


class OwnChallenge(models.Model):
    """A row's board never changes: an edit makes a new row under the same key.

    A row that has been replaced or deleted has no box, and stays for others who have begun it.
    """

    box = models.ForeignKey(
        Box, models.SET_NULL, null=True, related_name="challenges", verbose_name=_("box")
    )
    key = models.CharField(max_length=20, db_index=True, default=new_key)
    """The secret in its link."""
    fingerprint = models.CharField(max_length=32, unique=True, default=new_fingerprint)
    """What progress is stored under. It is random, so that play here counts nowhere else."""
    set_key = models.CharField(max_length=50)
    """The key of its owner's set, or the name of one of the site's."""
    number = models.PositiveIntegerField(_("number"))
    """Among its owner's challenges on that set."""
    title = models.CharField(_("title"), max_length=80, blank=True)
    origin = models.CharField(max_length=16, choices=Origin)
    content = models.JSONField()
    """In the format of a file, with its own copy of the tiles."""
    verdict = models.CharField(_("verdict"), max_length=16, choices=Verdict)
    solution = models.JSONField(null=True)
    level = models.CharField(_("level"), max_length=16, choices=LEVELS, blank=True)
    findings = models.JSONField(default=dict)
    """What is known of one that is not sound: see `checking.Findings`."""
    created_at = models.DateTimeField(_("made"), auto_now_add=True)

    class Meta:
        verbose_name = _("player’s challenge")
        verbose_name_plural = _("players’ challenges")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title or gettext("Challenge %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("workshop:board:play", args=[self.key])

    @property
    def about_url(self) -> str:
        return reverse("workshop:about", args=[self.key])

    @property
    def is_sound(self) -> bool:
        return self.verdict == Verdict.SOUND

    @cached_property
    def puzzle(self) -> Puzzle:
        return stored_puzzle(self.content["tileset"], self.content)

    @property
    def answer(self) -> tuple[tiles.Laid, ...]:
        return notation.read_placement(self.solution)


class Search(models.Model):
    """Work for the background: to check one challenge, or else to find new ones."""

    class Status(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        OUT_OF_TIME = "out_of_time"
        STOPPED = "stopped"
        BOX_FULL = "box_full"
        TOO_BUSY = "too_busy"

    box = models.ForeignKey(Box, models.CASCADE, related_name="searches")
    status = models.CharField(max_length=16, choices=Status, default=Status.RUNNING, db_index=True)
    seconds = models.FloatField(default=0)
    """How long its turns have taken."""
    created_at = models.DateTimeField(auto_now_add=True)

    challenge = models.OneToOneField(OwnChallenge, models.CASCADE, null=True)

    set_key = models.CharField(max_length=50, blank=True)
    definition = models.JSONField(null=True)
    mode = models.CharField(max_length=16, blank=True)
    level = models.CharField(max_length=16, blank=True)
    wanted = models.PositiveSmallIntegerField(default=0)
    found = models.JSONField(default=list)
    """The keys of the challenges that it has put in the box."""

    def __str__(self) -> str:
        return f"search {self.pk}"

    @property
    def tiles(self) -> tiles.TileSet:
        return notation.read_tileset(self.definition)

    @property
    def state(self) -> str:
        """Its status, which ends in time even on a site whose workers are not running."""
        is_overdue = timezone.now() - self.created_at > MAX_WAIT
        if self.status == self.Status.RUNNING and is_overdue:
            return self.Status.TOO_BUSY
        return self.status

    @property
    def is_running(self) -> bool:
        return self.state == self.Status.RUNNING
