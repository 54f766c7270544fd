from typing import Any

from django.contrib.auth.backends import ModelBackend

from .models import User


class Backend(ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        """With their player, which nearly every request needs."""
        found = User.objects.select_related("player").filter(pk=user_id, is_active=True)
        return next(iter(found), None)
