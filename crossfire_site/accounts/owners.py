"""Whose things a browser keeps, such as moves that are not yet sent.

With no network, a script cannot ask who has the device. So a cookie says it, by names that tell
nothing else. Unlike a sitting, a player's name is the same each time that they come back.
"""

from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from crossfire_site.core.http import PARTIAL_HEADER

from .sittings import MERGED_GUEST, SITTING
from .visitors import session_guest

OWNER = "owner"
"""The form field that names one."""
LEFT = "left"
"""What a script puts in the cookie as someone signs out, in case that does not reach the server."""

View = Callable[[HttpRequest], HttpResponse]


def owner_cookie() -> str:
    return f"owner_{settings.SESSION_COOKIE_NAME}"


def has_left(request: HttpRequest) -> bool:
    return request.COOKIES.get(owner_cookie()) == LEFT


def owners_of(request: HttpRequest) -> list[str]:
    """The visitor's own name, and then those that they had earlier in this sitting."""
    names = []
    if request.user.is_authenticated:
        names.append(f"member {request.user.pk}")
    elif guest := session_guest(request):
        names.append(f"guest {guest.pk}")
    if MERGED_GUEST in request.session:
        names.append(f"guest {request.session[MERGED_GUEST]}")
    names.append(f"newcomer {request.session.get(SITTING, '')}")
    return [salted_hmac("owner", name, algorithm="sha256").hexdigest()[:16] for name in names]


def _is_worth_checking(request: HttpRequest, response: HttpResponse) -> bool:
    """It can cost a query, which a move or a step should not pay."""
    if request.session.modified or response.status_code == HTTPStatus.CONFLICT:
        return True
    is_page = "text/html" in response.get("Content-Type", "") and PARTIAL_HEADER not in response
    return is_page and response.status_code < HTTPStatus.INTERNAL_SERVER_ERROR


def owner_middleware(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not _is_worth_checking(request, response):
            return response
        names = ".".join(owners_of(request))
        if names != request.COOKIES.get(owner_cookie()):
            response.set_cookie(
                owner_cookie(),
                names,
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                samesite="Lax",
            )
        return response

    return middleware
