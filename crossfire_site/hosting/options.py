"""Reads the settings that are more than a word."""

import re
from collections.abc import Callable
from ipaddress import ip_network
from os import environ
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import SplitResult, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

Value = TypeVar("Value")

USUAL_LIMITS = {
    "sign_in": (300, 600),
    "guesses": (20, 600),
    "sign_up": (120, 3600),
    "reset": (90, 3600),
    "reset_each": (5, 3600),
    "guests": (3000, 600),
    "matches": (1200, 600),
    "streams": (3000, 60),
    "solver": (1800, 60),
    "heavy": (300, 600),
    "rooms": (300, 600),
    "codes": (200, 600),
}
"""How many requests in how many seconds. docs/hosting.md says what each counts."""


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def limits(text: str) -> dict[str, tuple[int, int]]:
    found = dict(USUAL_LIMITS)
    for word in _words(text):
        given = re.fullmatch(r"(\w+)=(?:off|([0-9]{1,9})/([1-9][0-9]{0,5}))", word)
        if word == "off":
            found.clear()
        elif not given or given[1] not in USUAL_LIMITS:
            raise ImproperlyConfigured(
                f"CROSSFIRE_LIMITS: {word!r} is not like matches=100/600 or matches=off. "
                f"The names are {', '.join(USUAL_LIMITS)}."
            )
        elif given[2]:
            found[given[1]] = int(given[2]), int(given[3])
        else:
            found.pop(given[1], None)
    return found


def site_url(text: str) -> SplitResult | None:
    if text and not re.fullmatch(r"https?://[\w.-]+(:[0-9]{1,5})?/?", text):
        raise ImproperlyConfigured(f"CROSSFIRE_URL: {text!r} is not like https://play.example.org")
    return urlsplit(text.lower().rstrip("/")) if text else None


def setting(name: str, usual: str, read: Callable[[str], Value], example: str) -> Value:
    """The value is left out of the message, since it may hold a password."""
    try:
        return read(environ.get(name) or usual)
    except (ValueError, LookupError, OSError):
        raise ImproperlyConfigured(f"{name} must be like {example}") from None


def proxies(text: str) -> list[str]:
    return [word for word in _words(text) if word == "*" or ip_network(word)]


def host_names(text: str) -> list[str]:
    names = _words(text)
    if not all(re.fullmatch(r"[\w.-]+|\[[0-9a-fA-F:.]+\]|\*", name) for name in names):
        raise ValueError
    return names


def folder(text: str) -> Path | None:
    return None if text.lower() == "off" else Path(text).expanduser().resolve()


def port(text: str) -> int:
    if not 0 < int(text) < 65536:
        raise ValueError
    return int(text)


def database_at(url: str) -> dict[str, Any]:
    database: dict[str, Any] = dict(dj_database_url.parse(url))
    if not database["ENGINE"].endswith((".postgresql", ".sqlite3")):
        raise ValueError
    return database
