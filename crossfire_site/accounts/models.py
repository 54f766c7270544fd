import secrets
from collections.abc import Collection
from typing import Any

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.core.signing import Signer
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from .names import (
    LONE_ACUTE,
    NAME_RESERVED,
    NameKeyField,
    is_kept_for_players,
    look_alike,
    look_key,
    name_key,
    trimmed,
    validate_name,
)

NAME_TAKEN = _("A user with that username already exists.")


def mail_signer() -> Signer:
    return Signer(salt="stop mail")


class Users(UserManager["User"]):
    def named(self, name: str) -> list["User"]:
        """In any letter case. Among namesakes, the exact spelling comes first, then the oldest."""
        name = trimmed(name.replace("\0", ""))
        # By the name too, in case an `update` has changed it and left the key behind.
        found = self.filter(Q(name_key=name_key(name)) | Q(username=name))
        return sorted(found, key=lambda user: (user.username != name, user.pk))

    def get_by_natural_key(self, username: str | None) -> "User":
        if members := self.named(username or ""):
            return members[0]
        raise self.model.DoesNotExist


class User(AbstractUser):
    username = models.CharField(
        _("username"),
        max_length=150,
        unique=True,
        help_text=_("Letters of any script, digits, spaces and ' @ . + - _"),
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    name_key = NameKeyField(default="", editable=False)
    look_key = NameKeyField(default="", editable=False, db_index=True)
    namesake = models.PositiveIntegerField(default=0, editable=False)
    """Above 0 only for those who joined, with another's name in another case, while they could."""

    pending_email = models.EmailField(blank=True, editable=False)
    """An address that they have given. It becomes `email` once they follow the link sent to it."""

    turn_mail_site = models.CharField(max_length=200, blank=True, editable=False)
    """Set if they want a mail on their turn: the site's address as they know it, for its links."""

    language = models.CharField(max_length=8, default="en", editable=False)
    """That of their mails: the one that they last chose, or asked for mail in."""

    objects = Users()  # type: ignore[misc]

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")
        constraints = [
            models.UniqueConstraint(fields=["name_key", "namesake"], name="name_unique_in_any_case")
        ]

    def save(self, **options: Any) -> None:
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = [*options["update_fields"], "name_key", "look_key"]
        super().save(**options)

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        name = super().normalize_username(username)
        if not isinstance(name, str):
            return name
        return " ".join(trimmed(name).replace(LONE_ACUTE, "’").split())

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        """A member keeps a name that a new member could not take."""
        if self._has_stored_name():
            exclude = {*(exclude or ()), "username"}
        super().clean_fields(exclude)

    def clean(self) -> None:
        super().clean()
        key = name_key(self.username or "")  # a form that has refused it leaves None
        if key != self.name_key and User.objects.filter(name_key=key).exists():
            raise ValidationError({"username": NAME_TAKEN})
        if key and not self._has_stored_name():
            self._check_look()

    def _has_stored_name(self) -> bool:
        return User.objects.filter(pk=self.pk, username=self.username).exists()

    def _check_look(self) -> None:
        others = User.objects.exclude(pk=self.pk).filter(look_key=look_key(self.username))
        for other in others.exclude(name_key=name_key(self.username)):
            if look_alike(self.username, other.username):
                message = _("That looks too much like the name of another member.")
                raise ValidationError({"username": message})
        if is_kept_for_players(self.username):
            raise ValidationError({"username": NAME_RESERVED})

    @property
    def stop_mail_path(self) -> str:
        return reverse("accounts:stop_mail", args=[mail_signer().sign(str(self.pk))])


def new_key() -> str:
    return secrets.token_urlsafe(24)


class Player(models.Model):
    """Whoever plays: a member, a bot, or else a guest."""

    user = models.OneToOneField(User, models.SET_NULL, null=True, blank=True, related_name="player")
    bot = models.SlugField(unique=True, null=True, blank=True, editable=False)
    """A bot's level."""
    arrival = models.CharField(max_length=64, unique=True, null=True, blank=True, editable=False)
    """The digest of the cookie that a guest came with, which makes them one guest only."""
    resume_key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    """The secret in a guest's private link."""
    class_key = models.CharField(max_length=16, blank=True, editable=False)
    """Names a pupil's class. Outside its rooms, they meet only those who have the same."""
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name or self.bot or f"guest {self.pk}"

    @property
    def name(self) -> str:
        """A member's name. Others have none."""
        return self.user.username if self.user else ""

    @property
    def is_guest(self) -> bool:
        return self.user_id is None and not self.bot

    @property
    def is_pupil(self) -> bool:
        """A guest who is known by their card, and not by a browser."""
        return bool(self.class_key)


class SetupToken(models.Model):
    """The digest of the secret in the link that creates the first admin."""

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return "set-up token"
