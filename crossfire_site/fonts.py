"""Fonts for people's own words in a PDF."""

from functools import cache

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont


def font_for(text: str, usual: str) -> str:
    """PDF's own fonts have only Western European letters."""
    is_western = text.encode("cp1252", "replace").decode("cp1252") == text
    return usual if is_western else _wider_font() or usual


@cache
def _wider_font() -> str | None:
    """Many hosts have this one."""
    try:
        registerFont(TTFont("Wider", "DejaVuSans-Bold.ttf"))
    except TTFError:
        return None
    return "Wider"
