"""The words of the mails about an account. `site` is its address as the member knows it."""

from django.conf import settings
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlencode, urlsafe_base64_encode
from django.utils.translation import gettext as _
from django.utils.translation import override

from crossfire_site.hosting.mail import composes

from .models import User


def reset_path(user: User) -> str:
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("accounts:reset_confirm", args=[uid, default_token_generator.make_token(user)])


def confirm_path(user: User) -> str:
    token = signing.dumps([user.pk, user.pending_email], salt="confirm email")
    return reverse("accounts:confirm_email", args=[token])


def address_confirmed_by(token: str, user: User) -> str:
    """Empty if the link is another member's, or too old."""
    try:
        user_id, address = signing.loads(
            token, salt="confirm email", max_age=settings.PASSWORD_RESET_TIMEOUT
        )
    except signing.BadSignature:
        return ""
    return str(address) if user_id == user.pk else ""


@composes("reset")
def reset_mail(address: str, site: str, language: str, page: str = "") -> list[EmailMessage]:
    """The address is looked up only here, so a request takes as long for a stranger's."""
    query = f"?{urlencode({'next': page})}" if page else ""
    with override(language):
        subject = _("Reset your Crossfire password")
        return [
            _mail(user.email, subject, "reset", user=user, link=site + reset_path(user) + query)
            for user in PasswordResetForm().get_users(address)
            if isinstance(user, User)
        ]


@composes("confirm")
def confirm_mail(user_id: int, site: str, language: str) -> list[EmailMessage]:
    with override(language):
        subject = _("Confirm your email address for Crossfire")
        return [
            _mail(user.pending_email, subject, "confirm", user=user, link=site + confirm_path(user))
            for user in User.objects.filter(pk=user_id).exclude(pending_email="")
        ]


@composes("address_change")
def address_change_mail(name: str, old: str, new: str, language: str) -> list[EmailMessage]:
    with override(language):
        subject = _("Your email address on Crossfire is changing")
        return [_mail(old, subject, "address_change", name=name, new=new)]


def _mail(to: str, subject: str, template: str, **context: object) -> EmailMessage:
    body = render_to_string(f"accounts/{template}_mail.txt", context)
    return EmailMessage(subject, body, to=[to], headers={"Auto-Submitted": "auto-generated"})
