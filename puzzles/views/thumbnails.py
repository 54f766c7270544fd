"""Challenges as the items of a list. Reading and drawing eighty boards is slow, so each is kept."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import get_language

from ..engine.challenge import Mode
from ..models import Challenge
from ..presenters.board import board
from ..words import MODES

COLUMNS = "kind", "number", "title", "mode", "level", "fingerprint"
"""All that is read from a row whose picture is kept."""

MAX_PICTURES = 2048

_pictures: dict[str, str] = {}
"""By fingerprint, which names all that a picture shows."""


def entries(challenges: Iterable[Challenge], marks: dict[str, str]) -> list[dict[str, Any]]:
    rows = list(challenges)
    pictures = _pictures_of(rows)
    language = get_language()
    found = []
    for row in rows:
        picture, mark = pictures[row.fingerprint], marks.get(row.fingerprint)
        item = _item(language, row.number, row.title, row.mode, picture, mark)
        found.append({"challenge": row, "mark": mark, "item": item})
    return found


def _pictures_of(rows: list[Challenge]) -> dict[str, str]:
    found = {row.fingerprint: _pictures.get(row.fingerprint, "") for row in rows}
    missing = [row.pk for row in rows if not found[row.fingerprint]]
    if not missing:
        return found
    if len(_pictures) > MAX_PICTURES:
        _pictures.clear()
    for row in Challenge.objects.filter(pk__in=missing).select_related("tileset"):
        picture = render_to_string("puzzles/svg.html#picture", {"board": board(row.puzzle)})
        found[row.fingerprint] = _pictures[row.fingerprint] = picture
    return found


@lru_cache(maxsize=2048)
def _item(language: str, number: int, title: str, mode: str, picture: str, mark: str | None) -> str:
    labels = {"number": number, "title": title, "mode": MODES[Mode(mode)]}
    context = labels | {"picture": picture, "mark": mark}
    return render_to_string("puzzles/parts.html#challenge", context)
