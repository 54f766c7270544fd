"""Writing challenge files."""

import json
from collections.abc import Iterable
from typing import Any

from .. import builtin
from ..engine import notation
from ..engine.challenge import Challenge as Puzzle
from ..models import Challenge, TileSet

PLAIN_LABELS = "number", "title", "level", "status", "publish_on", "daily_on"


def labels_of(challenge: Challenge) -> dict[str, Any]:
    labels = {name: getattr(challenge, name) for name in PLAIN_LABELS}
    entries = sorted(challenge.entries.all(), key=lambda entry: entry.collection.title)
    labels["collections"] = [{"title": e.collection.title, "position": e.position} for e in entries]
    return {name: value for name, value in labels.items() if value or name == "title"}


def write_labelled(labels: dict[str, Any], puzzle: Puzzle) -> dict[str, Any]:
    return labels | notation.write_challenge(puzzle, builtin.tilesets())


def json_lines(values: Iterable[Any]) -> str:
    return "".join(json.dumps(value, ensure_ascii=False, default=str) + "\n" for value in values)


def write_file(challenges: Iterable[Challenge], tilesets: Iterable[TileSet] = ()) -> bytes:
    written = (write_labelled(labels_of(challenge), challenge.puzzle) for challenge in challenges)
    return json_lines([*(notation.write_tileset(row.tiles) for row in tilesets), *written]).encode()
