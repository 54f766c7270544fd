"""A class: teachers, and pupils who are known by their cards. Its work is rooms."""

from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from cardgame.models import new_code as new_class_key
from crossfire_site.accounts.models import Player, new_key

from ..codes import new_own_code
from .rooms import TOPIC_PREFIX

IDLE_CLASS = timedelta(days=400)
"""A class and its rooms are deleted once nobody has opened any of them for this long."""


class Classroom(models.Model):
    key = models.CharField(max_length=16, unique=True, default=new_class_key)
    title = models.CharField(max_length=60)
    teachers = models.ManyToManyField(Player, related_name="classes")
    teacher_key = models.CharField(max_length=32, default=new_key)
    """The secret in the link that adds a teacher. It changes each time that it is used."""
    tablet_code = models.CharField(max_length=8, blank=True, db_index=True)
    """Marks the device on which it is typed as the class's, until `tablet_code_until`."""
    tablet_code_until = models.DateTimeField(null=True)
    address = models.CharField(max_length=64, blank=True)
    """A digest of the network address that it was made from."""
    created_at = models.DateTimeField(auto_now_add=True)
    active_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("classes:class", args=[self.key])

    @property
    def kept_until(self) -> datetime:
        return self.active_at + IDLE_CLASS

    @property
    def has_tablet_code(self) -> bool:
        return self.tablet_code_until is not None and self.tablet_code_until > timezone.now()


def class_topic(pk: int) -> str:
    return f"{TOPIC_PREFIX}class-{pk}:news"


class Pupil(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="pupils")
    player = models.OneToOneField(Player, models.CASCADE, related_name="pupil")
    name = models.TextField()
    code = models.CharField(max_length=8, unique=True, default=new_own_code)
    """On their card."""

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """Their page of the report."""
        return reverse("classes:pupil", args=[self.classroom.key, self.pk])


class Tablet(models.Model):
    """A device that shows its class's names to tap."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="tablets")
    digest = models.CharField(max_length=64, unique=True)
    """Of the secret in its cookie."""
    session_key = models.CharField(max_length=40, blank=True)
    """That of the pupil who used it last, which ends if it is unmarked."""
    created_at = models.DateTimeField(auto_now_add=True)
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"tablet {self.pk}"
