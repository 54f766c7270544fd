"""The cards' art as PNG, for print. It is drawn from the files and the template that pages use."""

from functools import cache, lru_cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from resvg_py import svg_to_bytes

from ..engine.cards import MAX_CARDS
from ..presenters.cards import Picture

SUITS = "#a85a00", "#00706e", "#6537ab", "#625c4f", "#ab2330", "#2f6d1c", "#1f4fae", "#9d2777"
WASHES = "#ffd98c", "#a4e3da", "#d6c1f7", "#e6ddc3", "#f9bfc0", "#c5e6a9", "#b9d0fa", "#f6c1e4"
"""Each look's two colours, as in cards.css."""

SCENE = -16, -22, 142, 106
"""The part of the sky that a printed card shows, round the ship's frame of 120 by 80."""


@lru_cache(maxsize=MAX_CARDS)  # a deck is printed in two languages, on two papers
def ship_png(picture: Picture, suit: int, width: int) -> bytes:
    drawing = render_to_string("cardgame/card.html#picture", {"picture": picture, "sprite": ""})
    return _png("art/ships.svg", drawing, SCENE, SUITS[suit], width, WASHES[suit])


@cache
def symbol_png(name: str, colour: str) -> bytes:
    """An emblem or a power's sign, on a clear ground."""
    drawing = f'<use href="#{name}" width="20" height="20"/>'
    return _png("art/sky.svg", drawing, (0, 0, 20, 20), colour, 240)


@cache
def _parts(sprite: str) -> str:
    text = Path(str(finders.find(sprite))).read_text(encoding="utf-8")
    return text[text.index(">") + 1 : text.rindex("</svg>")]


def _png(
    sprite: str,
    drawing: str,
    box: tuple[int, int, int, int],
    colour: str,
    width: int,
    background: str | None = None,
) -> bytes:
    view_box = " ".join(map(str, box))
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}" color="{colour}">'
        f"<defs>{_parts(sprite)}</defs>{drawing}</svg>"
    )
    png = svg_to_bytes(svg_string=svg, width=width, background=background, skip_system_fonts=True)
    return bytes(png)
