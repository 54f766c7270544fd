"""The private links that a member is sent."""

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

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
