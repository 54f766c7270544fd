"""How well each player has done: in rated matches, and in the tactics."""

from django.db import models

from crossfire_site.accounts.models import Player

from .matches import Match


class Rating(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    mu = models.FloatField(default=25)
    sigma = models.FloatField(default=25 / 3)
    matches = models.PositiveIntegerField(default=0)
    points = models.IntegerField(default=1000, db_index=True)

    def __str__(self) -> str:
        return str(self.points)


class RatingChange(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, db_index=False)
    player = models.ForeignKey(Player, models.CASCADE)
    before = models.IntegerField()
    after = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="rated_once")]

    def __str__(self) -> str:
        return f"{self.after - self.before:+}"


class TacticProgress(models.Model):
    """One player's work on one tactic."""

    class Outcome(models.TextChoices):
        """How it was first solved, best first."""

        FIRST_TRY = "first_try"
        RETRIED = "retried"
        HINTED = "hinted"
        SHOWN = "shown"

    player = models.ForeignKey(Player, models.CASCADE, db_index=False)
    key = models.CharField(max_length=16)
    """A digest of the position. Its number may go to another when the tactics are mined again."""
    steps = models.JSONField(default=list)
    """The player's steps so far. The opponent's reply follows from them."""
    restarts = models.PositiveIntegerField(default=0)
    misses = models.PositiveIntegerField(default=0)
    """Whole tries that failed, before one solved it."""
    hint = models.PositiveSmallIntegerField(default=0)
    """How much of the hint is showing."""
    saw_solution = models.BooleanField(default=False)
    outcome = models.CharField(max_length=9, choices=Outcome, blank=True)
    solved_at = models.DateTimeField(null=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="each_tactic_once")]

    def __str__(self) -> str:
        return self.key
