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


class Heartbeat(models.Model):
    """When a part of the site last did its work, and what has gone wrong with it since."""

    class Part(models.TextChoices):
        WEB = "web"
        BOTS = "bots"
        CHORES = "chores"
        BACKUP = "backup"
        MAIL = "mail"
        RESTORE = "restore"

    part = models.CharField(max_length=16, choices=Part, primary_key=True)
    at = models.DateTimeField(null=True)
    fault = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.part


class Downtime(models.Model):
    """A stretch in which no web process ran, so that nobody could come."""

    since = models.DateTimeField()
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.since} to {self.until}"


class QueuedMail(models.Model):
    """Someone is owed a mail. It is worded only when it is sent, so it is never out of date."""

    kind = models.CharField(max_length=32)
    facts = models.JSONField()
    """The arguments for that kind's composer."""
    queued_at = models.DateTimeField()
    due_at = models.DateTimeField(db_index=True)
    failures = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "facts"], name="each_mail_once")]

    def __str__(self) -> str:
        return f"{self.kind} mail {self.pk}"
