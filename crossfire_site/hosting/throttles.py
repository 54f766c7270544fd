"""Counts that every process shares, in the database."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from crossfire_site.core.http import View

from .models import Tally

_COUNT = """
    INSERT INTO hosting_tally AS t (key, count, ends) VALUES (%(key)s, 1, %(ends)s)
    ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN t.ends <= %(now)s THEN 1 ELSE t.count + 1 END,
        ends = CASE WHEN t.ends <= %(now)s THEN %(ends)s ELSE t.ends END
"""


class Throttled(Exception):
    def __init__(self, name: str, seconds: int, is_first: bool) -> None:
        super().__init__(name)
        self.seconds, self.is_first = seconds, is_first


def address_of(request: HttpRequest) -> str:
    """The server has put the client's address here, if a trusted proxy named it."""
    text = str(request.META.get("REMOTE_ADDR", ""))
    with suppress(ValueError):
        if isinstance(address := ip_address(text), IPv6Address):  # one line has a whole /64
            return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return text


def _key(name: str, who: str) -> str:
    return salted_hmac(name, who.encode(errors="replace"), algorithm="sha256").hexdigest()


def count(name: str, who: str) -> None:
    """Count one more, and raise Throttled if that is past the limit."""
    if name not in settings.LIMITS:
        return
    (most, seconds), now = settings.LIMITS[name], int(timezone.now().timestamp())
    key = _key(name, who)
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        cursor.execute(_COUNT, {"key": key, "now": now, "ends": now + seconds})
        # Not by RETURNING, which SQLite has only from 3.35.
        cursor.execute("SELECT count, ends FROM hosting_tally WHERE key = %s", [key])
        [(counted, ends)] = cursor.fetchall()
    if counted > most:
        raise Throttled(name, ends - now, counted == most + 1)


def throttle(name: str, method: str = "POST") -> Callable[[View], View]:
    """Count a view's requests of this method by their address. "GET" counts HEAD too."""

    def decorate(view: View) -> View:
        @wraps(view)
        def counted(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
            if (request.method == "POST") == (method == "POST"):
                count(name, address_of(request))
            return view(request, *args, **kwargs)

        return counted

    return decorate


def check(name: str, who: str) -> None:
    """Raise Throttled if the limit has been passed. This counts nothing."""
    if name not in settings.LIMITS:
        return
    most, now = settings.LIMITS[name][0], int(timezone.now().timestamp())
    if tally := Tally.objects.filter(key=_key(name, who), count__gt=most, ends__gt=now).first():
        raise Throttled(name, tally.ends - now, is_first=False)


def address_digest(request: HttpRequest) -> str:
    """By which to know an address again, without storing it."""
    return _key("address", address_of(request))


def forget(name: str, who: str) -> None:
    Tally.objects.filter(key=_key(name, who)).delete()


def forget_ended() -> None:
    Tally.objects.filter(ends__lte=timezone.now().timestamp()).delete()
