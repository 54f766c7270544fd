"""The answer when a request fails: 503 if the database or the disk is the cause, or else 500."""

import errno
import sys

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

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
        return HttpResponse(render_to_string("500.html"), status=500)
    if pool := getattr(connection, "pool", None):
        pool.drain()  # after a restart, all its connections are dead
    headers = {"Retry-After": str(RETRY_SECONDS), "Cache-Control": "no-store"}
    return HttpResponse(render_to_string("503.html"), status=503, headers=headers)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django reports a session that could not be saved as a bad request."""
    if _is_outage(exception):
        return server_error(request)
    return HttpResponse(render_to_string("400.html"), status=400)
