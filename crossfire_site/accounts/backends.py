from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest

from .models import User


class Backend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **others: Any,
    ) -> User | None:
        """Among namesakes, the password says which is meant."""
        if username is None or password is None:
            return None
        members = User.objects.named(username)
        if not members:
            make_password(password)  # an unknown name takes as long as a wrong password
        for member in members:
            if member.check_password(password) and self.user_can_authenticate(member):
                return member
        return None

    def get_user(self, user_id: Any) -> User | None:
        """With their player, which nearly every request needs."""
        return User.objects.select_related("player").filter(pk=user_id, is_active=True).first()
