from django.db import models


class Tally(models.Model):
    """How often a throttled thing has been asked for, until its window ends."""

    key = models.CharField(max_length=64, primary_key=True)
    """A digest, so that no address is stored."""
    count = models.PositiveIntegerField()
    ends = models.BigIntegerField(db_index=True)  # in seconds since 1970

    def __str__(self) -> str:
        return str(self.count)


class Secret(models.Model):
    """One row: the key that all processes sign with, unless the host gives one."""

    key = models.TextField()

    def __str__(self) -> str:
        return "the secret key"
