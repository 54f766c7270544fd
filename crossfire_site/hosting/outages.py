"""The answer when a request fails, as a page or as JSON. The database or the disk gives a 503."""

import errno
import sys
from math import ceil

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import floatformat
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from crossfire_site.core.http import Refusal, refusal_json, wants_json

RETRY_SECONDS = 5


def _is_outage(error: BaseException | None) -> bool:
    if error is None:
        return False
    is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    return (
        is_full
        or isinstance(error, OperationalError | InterfaceError)
        or _is_outage(error.__context__)
    )


def server_error(request: HttpRequest) -> HttpResponse:
    """Its pages are drawn with no request, so they need no database."""
    if not _is_outage(sys.exception()):
        message = _("The server failed, through no fault of yours. Please try again in a moment.")
        return _answer(request, 500, message)
    if pool := getattr(connection, "pool", None):
        pool.drain()  # after a restart, all its connections are dead
    return unavailable(request)


def unavailable(request: HttpRequest, message: str = "") -> HttpResponse:
    message = message or _(
        "The site cannot reach its database, or its disk is full. Your games are safe. "
        "Please try again in a moment."
    )
    response = _answer(request, 503, message)
    response["Retry-After"] = RETRY_SECONDS
    response["Cache-Control"] = "no-store"
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django reports a session that could not be saved as a bad request."""
    if _is_outage(exception):
        return server_error(request)
    message = _(
        "It was too large, or malformed, or for a host name that this site does not answer to. "
        "Nothing was changed."
    )
    return _answer(request, 400, message)


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if wants_json(request):
        return refusal_json(refusal)
    return render(request, "refused.html", {"message": refusal.message}, status=refusal.status)


def too_many_requests(request: HttpRequest, seconds: int) -> HttpResponse:
    if wants_json(request):
        response = refusal_json(Refusal(_("Too many requests"), 429))
    else:
        response = render(request, "429.html", {"minutes": ceil(seconds / 60)}, status=429)
    response["Retry-After"] = seconds
    return response


def too_large(request: HttpRequest, limit: int) -> HttpResponse:
    size = _("%(count)s KB") if limit < 1_000_000 else _("%(count)s MB")
    count = limit // 1000 if limit < 1_000_000 else limit / 1_000_000
    message = _("That is too large: this page takes at most %(size)s. Nothing was changed.")
    return _answer(request, 413, message % {"size": size % {"count": floatformat(count)}})


def _answer(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if wants_json(request):
        return refusal_json(Refusal(message, status))
    return HttpResponse(render_to_string(f"{status}.html", {"message": message}), status=status)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if wants_json(request):
        return refusal_json(Refusal(_("You are not allowed to open this page."), 403))
    return defaults.permission_denied(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if wants_json(request):
        return refusal_json(Refusal(_("There is nothing at this address."), 404))
    return defaults.page_not_found(request, exception)
