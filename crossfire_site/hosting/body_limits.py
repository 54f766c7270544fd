"""How large a request's body may be. It is refused as soon as it is known to be larger."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.urls import Resolver404, resolve

View = TypeVar("View", bound=Callable[..., Any])

LARGEST_FILE = 10_000_000
WRAPPING_BYTES = 64_000
"""For a form's other fields, and what separates them."""


class TooLarge(Exception):
    def __init__(self, limit: int) -> None:
        self.limit = limit


def body_limit(limit: int) -> Callable[[View], View]:
    """For a view that takes a file of up to so many bytes. Others have Django's limit for forms."""

    def mark(view: View) -> View:
        view.body_limit = limit  # type: ignore[attr-defined]
        return view

    return mark


def check_size(path: str, size: int) -> None:
    if size > WRAPPING_BYTES and size > (limit := _limit_at(path)) + WRAPPING_BYTES:
        raise TooLarge(limit)


def _limit_at(path: str) -> int:
    try:
        view = resolve(path).func
    except Resolver404:
        view = None
    return getattr(view, "body_limit", settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


def limited(scope: dict[str, Any], receive: Any) -> Any:
    """As `receive`, but it raises TooLarge."""
    announced = int(dict(scope["headers"]).get(b"content-length", 0))
    received = 0

    async def receive_within_limit() -> Any:
        nonlocal received
        if not received:
            check_size(scope["path"], announced)
        message = await receive()
        received += len(message.get("body", b""))
        if not announced:
            check_size(scope["path"], received)
        return message

    return receive_within_limit
