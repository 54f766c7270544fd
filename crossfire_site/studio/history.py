"""The admin's History: many lines at once, and the mark by which a repeated save is known.

Each opening of a form gets a key. A save's line of History holds that key and a digest of what
was sent, under names that the History page does not show. The line is written in the save's own
transaction, so there is never one without the other.
"""

import re
from collections.abc import Iterable
from secrets import token_hex
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model
from django.http import HttpRequest, QueryDict

from crossfire_site.core.digests import digest

FORM_KEY = "form_key"
_PASSING = "csrfmiddlewaretoken", "again-"
"""Fields that a sign-in changes or adds. They are no part of the author's work."""


def new_form_key() -> str:
    return token_hex(16)


def form_key(data: QueryDict) -> str:
    key = data.get(FORM_KEY, "")
    return key if re.fullmatch("[0-9a-f]{32}", key) else ""


def save_mark(data: QueryDict) -> str:
    """The same for a save and its repeats. A program that sends no key gets none."""
    if not form_key(data):
        return ""
    sent = {name: values for name, values in data.lists() if not name.startswith(_PASSING)}
    return f"{form_key(data)} {digest(sent)}"


def saved_under(request: HttpRequest, model: type[Model], mark: str) -> Any:
    """The row that this author saved with a mark or a key, if it is still there."""
    if not mark:
        return None
    lines = LogEntry.objects.filter(
        user=request.user.pk,
        content_type=ContentType.objects.get_for_model(model),
        change_message__contains=mark,
    )
    line = lines.first()
    return line and model._default_manager.filter(pk=line.object_id).first()


def log_all(request: HttpRequest, lines: Iterable[tuple[Model, int, str]]) -> None:
    """Each line is a row, one of the admin's action flags, and a message."""
    entries = [
        LogEntry(
            user_id=request.user.pk,  # type: ignore[misc]
            content_type=ContentType.objects.get_for_model(row),
            object_id=row.pk,
            object_repr=str(row)[:200],
            action_flag=flag,
            change_message=message,
        )
        for row, flag, message in lines
    ]
    LogEntry.objects.bulk_create(entries)
