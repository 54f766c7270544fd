"""What the coach adds to a match. Each has the match's own key."""

from collections.abc import Sequence

from django.db import models

from ..engine.view import Played
from .matches import Match


class Advice(models.Model):
    """The latest that a match's one person has taken. It stays, to mark the match as helped."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True)
    at = models.PositiveIntegerField()
    """How many steps had been played when it was given."""
    steps = models.JSONField(default=list)
    """Secret, but from the mover."""

    def __str__(self) -> str:
        return f"advice in match {self.pk}"

    def still_to_play(self, log: Sequence[Played]) -> list[str]:
        """Nothing, once the player has done otherwise. `log` has the last steps, newest first."""
        played = [str(one.step.in_order) for one in reversed(log) if one.number >= self.at]
        return list(self.steps[len(played) :]) if self.steps[: len(played)] == played else []


class Review(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True)
    notes = models.JSONField(default=list)
    """For each turn that it faults: where that starts (`at`), its `seat`, and the `Fault`."""
    praise = models.JSONField(null=True)
    """By seat, where its best turn starts (`at`), and that turn's `merit`.

    None before any work, and in an earlier release's review, whose notes have no cause."""
    steps_done = models.PositiveIntegerField(default=0)
    is_due = models.BooleanField(default=True, db_index=True)
    worked_at = models.DateTimeField(null=True)
    """When it last had its share of the worker's time."""

    def __str__(self) -> str:
        return f"review of match {self.pk}"

    @property
    def is_outdated(self) -> bool:
        return self.praise is None and self.steps_done > 0


class Retry(models.Model):
    """Says that a match is a second try at a turn of a finished one."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True)
    original = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    at = models.PositiveIntegerField()
    """How many steps it took over."""

    def __str__(self) -> str:
        return f"retry in match {self.pk}"
