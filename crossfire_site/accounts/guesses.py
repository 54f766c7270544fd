"""The throttles on every view that checks a password."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse

from crossfire_site.hosting.throttles import View, address_of, count, forget, throttle

from .names import name_key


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
