"""The tile sets and challenges that ship with the site."""

import json
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from .engine.challenge import Mode
from .engine.notation import read_challenge, read_tileset
from .engine.tiles import TileSet

DATA = Path(__file__).parent / "data"
LESSON = DATA / "lesson" / "boards.jsonl"
FIRST_STEPS = DATA / "lesson" / "first_steps.jsonl"
TECHNIQUES = DATA / "lesson" / "techniques.jsonl"
"""For each technique, a tiny board to try, and another as its `example`."""
FIRST_STOCK = DATA / "stock" / "first.jsonl"
FIXED_DAILIES = DATA / "dailies" / "fixed.jsonl"
"""What the first release makes for each day. Never change it: no past daily may change."""

SIZES = {"5": "classic", "6": "strait", "7": "ocean"}
"""The built-in tile sets, by the side of their boards."""

CAMPAIGN_NUMBERS = range(1, 81)
STOCK_EACH = 4
"""How many fresh challenges are kept ready for each size, mode and level."""


@cache
def tilesets() -> dict[str, TileSet]:
    files = sorted((DATA / "tilesets").glob("*.json"))
    return {file.stem: read_tileset(json.loads(file.read_bytes())) for file in files}


@cache
def small_sets() -> dict[str, tuple[TileSet, Mode]]:
    """The tile sets of the first steps, each with the first goal that it has there."""
    steps = [read_challenge(data, {}) for data in reversed(read_lines(FIRST_STEPS))]
    return {step.tileset.name: (step.tileset, step.mode) for step in steps}


def read_lines(*files: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]


def challenges() -> list[dict[str, Any]]:
    """All that have a number, in its order."""
    lines = read_lines(LESSON, FIRST_STEPS, TECHNIQUES, *DATA.glob("*.jsonl"))
    return sorted(lines, key=lambda data: data["number"])


def fixed_dailies(day: date) -> list[dict[str, Any]]:
    """That day's board, followed by spares if another day has drawn the same one."""
    return [data for data in read_lines(FIXED_DAILIES) if data["day"] == day.isoformat()]
