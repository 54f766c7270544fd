"""The tile sets and challenges that ship with the site."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from .engine.notation import read_tileset
from .engine.tiles import TileSet

DATA = Path(__file__).parent / "data"
CAMPAIGN = DATA / "campaign.jsonl"


@cache
def tilesets() -> dict[str, TileSet]:
    files = sorted((DATA / "tilesets").glob("*.json"))
    return {file.stem: read_tileset(json.loads(file.read_bytes())) for file in files}


def challenges() -> list[dict[str, Any]]:
    files = sorted(DATA.glob("*.jsonl"))
    return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
