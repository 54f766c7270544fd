"""A challenge as an SVG file that needs no other."""

from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from ..engine.challenge import Challenge
from . import words
from .board import board


def _static(name: str) -> str:
    return Path(str(finders.find(name))).read_text(encoding="utf-8")


def svg_file(challenge: Challenge, title: str) -> bytes:
    art, drawn = _static("art/sea.svg"), board(challenge)
    goal = f"{words.MODES[challenge.mode]}. {words.GOALS[challenge.mode]}"
    context = {
        "board": drawn,
        "title": title,
        "goal": goal,
        "sizes": [
            min(most, 1.8 * drawn.width // len(text)) for most, text in ((24, title), (17, goal))
        ],
        "styles": SafeString(_static("css/board.css")),
        "symbols": SafeString(art[art.index("<defs>") : art.index("</svg>")]),
    }
    return render_to_string("puzzles/svg.html#file", context).encode()
