"""Text on the printed pieces."""

from functools import cache

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

PLAIN, BOLD, SERIF = "Helvetica", "Helvetica-Bold", "Times-Bold"
INK_CODE = "#1c2733"
INK = HexColor(INK_CODE)
FAINT = HexColor("#aab0b6")


@cache
def _wider_font() -> str | None:
    """PDF's own fonts have only Western European letters. Many hosts have this one too."""
    try:
        registerFont(TTFont("Wider", "DejaVuSans-Bold.ttf"))
    except TTFError:
        return None
    return "Wider"


def line(
    canvas: Canvas,
    text: str,
    at: tuple[float, float],
    font: str,
    size: float,
    room: float,
    colour: Color = INK,
) -> None:
    """Centred on `at`, and smaller if it would not fit the room."""
    if text.encode("cp1252", "replace").decode("cp1252") != text:
        font = _wider_font() or font
    width = canvas.stringWidth(text, font, size)
    canvas.setFont(font, size * room / width if width > room else size)
    canvas.setFillColor(colour)
    canvas.drawCentredString(*at, text)


def lines(canvas: Canvas, text: str, at: tuple[float, float], size: float, room: float) -> None:
    """Wrapped, downwards from `at`."""
    x, top = at
    for index, part in enumerate(simpleSplit(text, PLAIN, size, room)):
        line(canvas, part, (x, top - index * size * 1.2), PLAIN, size, room)
