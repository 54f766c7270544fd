"""Writing stored challenges and tile sets to a file."""

from collections.abc import Iterable
from typing import Any

from ..models import Challenge, TileSet
from .files import LABELS, write_lines


def labels_of(challenge: Challenge) -> dict[str, Any]:
    labels = {name: getattr(challenge, name) for name in LABELS if name != "collections"}
    entries = sorted(challenge.entries.all(), key=lambda entry: entry.collection.title)
    labels["collections"] = [{"title": e.collection.title, "position": e.position} for e in entries]
    return {name: value for name, value in labels.items() if value or name == "title"}


def write_file(challenges: Iterable[Challenge], tilesets: Iterable[TileSet] = ()) -> bytes:
    labelled = ((labels_of(challenge), challenge.puzzle) for challenge in challenges)
    return write_lines((row.tiles for row in tilesets), labelled).encode()
