import json
from functools import cached_property, lru_cache

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from .. import words
from ..engine import challenge as engine
from ..engine import notation, tiles
from ..kinds import FIRST_STEPS, NUMBERED_KINDS, ChallengeKind, KindField, kind_by_address
from ..lessons import LESSONS
from ..techniques import BY_NUMBER


def stored_tiles(definition: object) -> tiles.TileSet:
    return _read_tileset(json.dumps(definition))


@lru_cache(maxsize=64)
def _read_tileset(text: str) -> tiles.TileSet:
    return notation.read_tileset(json.loads(text))


def stored_puzzle(definition: object, content: dict[str, object]) -> engine.Challenge:
    """From a tile set's definition, and a challenge's mode, islands and clues."""
    return notation.read_challenge(content | {"tileset": ""}, {"": stored_tiles(definition)})


class TileSet(models.Model):
    name = models.SlugField(_("name"), unique=True)
    """What files and addresses call it."""
    title = models.CharField(_("title"), max_length=50, blank=True, editable=False)
    """The name as its author typed it, if it was drawn in the studio."""
    definition = models.JSONField(_("definition"))

    class Meta:
        verbose_name = _("tile set")
        verbose_name_plural = _("tile sets")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.title or capfirst(" ".join(self.name.replace("-", " ").split()))

    @property
    def tiles(self) -> tiles.TileSet:
        return stored_tiles(self.definition)

    @property
    def is_in_use(self) -> bool:
        return bool(self.pk) and self.challenge_set.exists()


class Challenge(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft", _("Draft")
        PUBLISHED = "published", _("Published")
        RETIRED = "retired", _("Retired")

    Kind = ChallengeKind

    kind = KindField(max_length=16, choices=ChallengeKind, editable=False)
    number = models.PositiveIntegerField(_("number"), unique=True, null=True, editable=False)
    day = models.DateField(unique=True, null=True, editable=False)
    """The day on which it is the daily challenge."""
    code = models.CharField(max_length=12, unique=True, null=True, blank=True, editable=False)
    """Names a fresh challenge in its link. Such a challenge is never changed or removed."""
    in_stock = models.BooleanField(default=False, db_index=True, editable=False)
    """A fresh challenge that nobody has been given yet."""
    given_at = models.DateTimeField(null=True, editable=False)
    """When a fresh challenge was last given out again, for want of a new one."""
    edition_of = models.ForeignKey(
        "self", models.CASCADE, null=True, editable=False, related_name="editions"
    )
    """This is a board that the other had, kept under a code for those who played it."""
    publish_on = models.DateField(_("not before"), null=True, blank=True)
    daily_on = models.DateField(_("daily on"), unique=True, null=True, blank=True)
    """That day's daily will be a copy of this, so that later edits leave it alone."""
    title = models.CharField(_("title"), max_length=80, blank=True)
    level = models.CharField(
        _("level"), max_length=16, choices=[(key.value, word) for key, word in words.LEVELS.items()]
    )
    graded = models.CharField(max_length=16, blank=True, editable=False)
    """The level that its reasoning has, if an author chose another."""
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.DRAFT)
    tileset = models.ForeignKey(TileSet, models.PROTECT, verbose_name=_("tile set"))
    mode = models.CharField(
        _("mode"), max_length=16, choices=[(key.value, word) for key, word in words.MODES.items()]
    )
    islands = models.JSONField(_("islands"), default=list)
    clues = models.JSONField(_("clues"), default=dict)
    fingerprint = models.CharField(max_length=32, db_index=True, editable=False)
    solution = models.JSONField(null=True, editable=False)
    """The one solution, or null if there is not exactly one."""
    shipped = models.CharField(max_length=64, blank=True, editable=False)
    """For a built-in one, the digest that it had when loaded. It differs once it is edited."""

    class Meta:
        verbose_name = _("challenge")
        verbose_name_plural = _("challenges")
        ordering = ["number"]
        constraints = [
            models.CheckConstraint(
                name="published_challenge_has_one_solution",
                condition=~models.Q(status="published") | models.Q(solution__isnull=False),
            ),
            models.CheckConstraint(
                name="challenge_has_what_its_kind_needs",
                condition=models.Q(kind__in=NUMBERED_KINDS, number__isnull=False)
                | models.Q(kind=ChallengeKind.DAILY, day__isnull=False)
                | models.Q(kind=ChallengeKind.EDITION, edition_of__isnull=False)
                | models.Q(kind=ChallengeKind.FRESH),
            ),
        ]

    def __str__(self) -> str:
        if self.title:
            return self.title
        kind = self.kind or kind_by_address(self)
        if kind == ChallengeKind.EDITION:
            return gettext("An earlier version of a challenge")
        if kind == ChallengeKind.FRESH:
            return gettext("A fresh challenge")
        if kind == ChallengeKind.DAILY:
            assert self.day
            return words.daily(self.day)
        if self.number in LESSONS:
            return str(LESSONS[self.number].title)
        if self.number in FIRST_STEPS:
            return gettext("Step %(place)s") % {"place": FIRST_STEPS.index(self.number or 0) + 1}
        if self.number in BY_NUMBER:
            return str(BY_NUMBER[self.number].name)
        return gettext("Challenge %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        address = next(name for name in ("number", "code", "day") if getattr(self, name))
        return reverse("puzzles:play", kwargs={address: getattr(self, address)})

    @property
    def is_public(self) -> bool:
        is_due = not self.publish_on or self.publish_on <= timezone.localdate()
        return self.status == self.Status.PUBLISHED and is_due

    @property
    def answer(self) -> tuple[tiles.Laid, ...]:
        return notation.read_placement(self.solution)

    @cached_property
    def puzzle(self) -> engine.Challenge:
        content = {"mode": self.mode, "islands": self.islands, "clues": self.clues}
        return stored_puzzle(self.tileset.definition, content)


class DeletedNumber(models.Model):
    """A number that a deleted challenge had. Links and printed pages may still name it."""

    number = models.PositiveIntegerField(unique=True)
    fingerprint = models.CharField(max_length=32, blank=True)
    """Of its board, which alone may have the number again. It is blank if that is not known."""

    def __str__(self) -> str:
        return str(self.number)


class Collection(models.Model):
    title = models.CharField(_("title"), max_length=80, unique=True)

    class Meta:
        verbose_name = _("collection")
        verbose_name_plural = _("collections")
        ordering = ["title"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("puzzles:collection", args=[self.pk])


class Entry(models.Model):
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="entries")
    challenge = models.ForeignKey(
        Challenge, models.CASCADE, related_name="entries", verbose_name=_("challenge")
    )
    position = models.PositiveIntegerField(_("position"))

    class Meta:
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        ordering = ["position", "pk"]
        unique_together = [("collection", "challenge")]

    def __str__(self) -> str:
        return str(self.challenge)


class Difficulty(models.Model):
    """What the site has found out about a board, beyond its level."""

    fingerprint = models.CharField(max_length=32, unique=True)
    correction = models.FloatField(default=0)
    """How many levels harder it has proved for players than its reasoning says."""
    techniques = models.JSONField(null=True)
    """Those that its reasoning uses, once someone has wanted to know."""

    def __str__(self) -> str:
        return self.fingerprint
