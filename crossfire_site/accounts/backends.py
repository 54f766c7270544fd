from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest, HttpResponse

from crossfire_site.core.http import View
from crossfire_site.hosting.throttles import address_of, count, forget, throttle

from .models import User
from .names import name_key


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


def checks_password(name_field: str = "", success: int = 302) -> Callable[[View], View]:
    """With no field for a name, the password is that of the member who is signed in."""

    def decorate(view: View) -> View:
        @throttle("sign_in")
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if request.method != "POST":
                return view(request, *args, **kwargs)
            name = request.POST.get(name_field, "") if name_field else request.user.get_username()
            guesser = f"{address_of(request)} {name_key(name)}"
            count("guesses", guesser)
            response = view(request, *args, **kwargs)
            if response.status_code == success and "?next=" not in response["Location"]:
                forget("guesses", guesser)
            return response

        return guarded

    return decorate
