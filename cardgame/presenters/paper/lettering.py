"""Text on the printed pieces."""

from reportlab.lib.colors import Color, HexColor
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from crossfire_site.core.pdf_text import draw_line

PLAIN, BOLD, SERIF = "Helvetica", "Helvetica-Bold", "Times-Bold"
INK_CODE = "#1c2733"
INK = HexColor(INK_CODE)
FAINT = HexColor("#aab0b6")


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
    canvas.setFillColor(colour)
    draw_line(canvas, text, at, font, size, room, is_centred=True)


def lines(canvas: Canvas, text: str, at: tuple[float, float], size: float, room: float) -> None:
    """Wrapped, downwards from `at`."""
    x, top = at
    for index, part in enumerate(simpleSplit(text, PLAIN, size, room)):
        line(canvas, part, (x, top - index * size * 1.2), PLAIN, size, room)
