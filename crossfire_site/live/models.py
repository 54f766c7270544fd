from django.db import models
from django.utils import timezone

CHANNEL = "crossfire"
"""On PostgreSQL, each change is also notified here, as its version and its topic."""


class Topic(models.Model):
    """Something that pages can watch, and how many times it has changed."""

    name = models.CharField(max_length=64, primary_key=True)
    version = models.PositiveBigIntegerField()
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.name
