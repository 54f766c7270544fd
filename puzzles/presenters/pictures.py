"""A challenge as a picture that needs no other file."""

from functools import lru_cache
from math import ceil, sqrt
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from resvg_py import svg_to_bytes

from ..engine.challenge import Challenge
from .board import board
from .play import Goal, movables, tray_box


def _static(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")


def _context(challenge: Challenge) -> dict[str, object]:
    art = _static("art/sea.svg")
    return {
        "board": board(challenge),
        "styles": SafeString(_static("css/board.css")),
        "symbols": SafeString(art[art.index("<defs>") : art.index("</svg>")]),
    }


def svg_file(challenge: Challenge, title: str) -> bytes:
    wanted = Goal.of(challenge.mode, challenge.tileset.range)
    goal = f"{wanted.name}. {wanted.text}"
    room = 180 * challenge.tileset.width
    sizes = [min(most, room // len(text)) for most, text in ((24, title), (17, goal))]
    context = _context(challenge) | {"title": title, "goal": goal, "sizes": sizes}
    return render_to_string("puzzles/svg.html#file", context).encode()


@lru_cache(maxsize=32)
def preview_png(challenge: Challenge) -> bytes:
    tiles = challenge.tileset.ship_tiles
    across = ceil(sqrt(len(tiles)))
    side = 540 // across
    top = (630 - side * ceil(len(tiles) / across)) // 2
    context = _context(challenge) | {
        "wood": SafeString(_static("art/wood.svg")),
        "side": side - 8,
        "tray_box": tray_box(tiles),
        "tiles": [
            (movable, 630 + side * (index % across), top + side * (index // across))
            for index, movable in enumerate(movables(tiles, (), {}))
        ],
    }
    drawing = render_to_string("puzzles/svg.html#preview", context)
    return bytes(svg_to_bytes(svg_string=drawing, width=1200, skip_system_fonts=True))
