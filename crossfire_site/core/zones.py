"""The visitor's own time zone, which a page's script puts in a cookie."""

from functools import cache
from urllib.parse import unquote
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.http import HttpRequest

_known = cache(available_timezones)


def zone_named(name: object) -> ZoneInfo:
    """The site's stands in for an unknown one: a browser may know a newer name than we do."""
    return ZoneInfo(str(name) if name in _known() else settings.TIME_ZONE)


def zone_of(request: HttpRequest) -> ZoneInfo:
    return zone_named(unquote(request.COOKIES.get("timezone", "")))
