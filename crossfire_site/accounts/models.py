import secrets

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.signing import Signer
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


def mail_signer() -> Signer:
    return Signer(salt="stop mail")


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """Phones capitalise a first letter, so a name matches in any letter case."""
        return self.filter(username=username).first() or self.get(username__iexact=username)


class User(AbstractUser):
    turn_mail_site = models.CharField(max_length=200, blank=True, editable=False)
    """Set if they want a mail on their turn: the site's address as they know it, for its links."""

    language = models.CharField(max_length=8, default="en", editable=False)
    """That of their mails: the one that they last chose, or asked for mail in."""

    objects = Users()  # type: ignore[misc]

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_unique_in_any_case",
                violation_error_message=_("A user with that username already exists."),
            )
        ]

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


class SetupToken(models.Model):
    """The digest of the secret in the link that creates the first admin."""

    digest = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return "set-up token"
