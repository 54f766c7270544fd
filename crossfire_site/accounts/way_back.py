"""The page from which a password reset began, and at which it ends.

A mailed link carries it. So does a cookie, since the link may come from the site's host.
"""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

COOKIE = "after_reset"
KEPT = timedelta(days=1)
LONGEST = 200


def page_of(request: HttpRequest) -> str:
    """A path on this site, or nothing."""
    path = request.GET.get("next", request.COOKIES.get(COOKIE, ""))
    is_plain = path.isascii() and path.isprintable() and len(path) <= LONGEST
    is_local = path.startswith("/") and url_has_allowed_host_and_scheme(path, None)
    return path if is_plain and is_local else ""


def remember(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if "next" in request.GET:
        response.set_cookie(
            COOKIE,
            page_of(request),
            max_age=KEPT,
            path=reverse("accounts:reset"),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


def forget(response: HttpResponse) -> HttpResponse:
    response.delete_cookie(COOKIE, path=reverse("accounts:reset"), samesite="Lax")
    return response
