"""A deck to print and play: its cards at the usual 63 by 88 mm, and the pieces that go with it."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from io import BytesIO
from math import cos, radians, sin

from django.utils.translation import gettext as _
from reportlab.lib.colors import HexColor, black, white
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from ..engine.cards import Card, Rules
from . import words
from .cards import Face, faces, rule_lines

WIDTH, HEIGHT = 63 * mm, 88 * mm
ACROSS = DOWN = 3
PLAIN, BOLD = "Helvetica", "Helvetica-Bold"

SUITS = "#a85a00", "#00706e", "#6537ab", "#625c4f", "#ab2330", "#2f6d1c", "#1f4fae", "#9d2777"
EMBLEMS = (40, 0), (3, 180), (4, 0), (4, 45), (6, 30), (5, 0), (8, 22.5), (3, 0)
"""Each colour's shape, as its corners and its turn, for printers that have only black."""


def deck_pdf(name: str, rules: Rules, cards: Sequence[Card]) -> bytes:
    file = BytesIO()
    canvas = Canvas(file, pagesize=A4, invariant=True)
    canvas.setTitle(name)
    canvas.setAuthor("Crossfire")
    drawings: list[Callable[[Canvas], None]] = [
        *(partial(_ship, face) for face in faces(cards).values()),
        partial(_plain, _("The battle card"), [_("Shuffle it with five ships, under the rest.")]),
        *[partial(_plain, _("Shipyard"), [])] * (2 * len(rules.exit_cells)),
        *[partial(_plain, _("Blocked"), [])] * (2 * min(rules.blanks, len(rules.cells))),
        *[partial(_plain, _("Player aid"), _aid(rules))] * 2,
    ]
    left, top = (A4[0] - ACROSS * WIDTH) / 2, (A4[1] + DOWN * HEIGHT) / 2
    for index, draw in enumerate(drawings):
        row, column = divmod(index % (ACROSS * DOWN), ACROSS)
        if index and not (row or column):
            canvas.showPage()
        canvas.saveState()
        canvas.translate(left + column * WIDTH, top - (row + 1) * HEIGHT)
        canvas.setLineWidth(0.4)
        canvas.rect(0, 0, WIDTH, HEIGHT)
        draw(canvas)
        canvas.restoreState()
    canvas.save()
    return file.getvalue()


def _aid(rules: Rules) -> list[str]:
    return [
        _("Draw a card, unless your hand is full. Then build, activate, or draw again."),
        *rule_lines(rules),
        _("Use coins or beads as markers."),
    ]


@cache
def _wider_font() -> str | None:
    """PDF's own fonts have only Western European letters. Many hosts have this one too."""
    try:
        registerFont(TTFont("Wider", "DejaVuSans-Bold.ttf"))
    except TTFError:
        return None
    return "Wider"


def _line(canvas: Canvas, text: str, x: float, y: float, font: str, size: float) -> None:
    """Centred, and smaller if it would not fit the card."""
    room = WIDTH - 16 * mm
    if text.encode("cp1252", "replace").decode("cp1252") != text:
        font = _wider_font() or font
    canvas.setFont(font, size * min(1, room / (canvas.stringWidth(text, font, size) or 1)))
    canvas.drawCentredString(x, y, text)


def _paragraphs(canvas: Canvas, texts: Sequence[str], y: float) -> None:
    for text in texts:
        for line in simpleSplit(text, PLAIN, 8.5, WIDTH - 16 * mm):
            _line(canvas, line, WIDTH / 2, y, PLAIN, 8.5)
            y -= 10
        y -= 2


def _plain(title: str, texts: Sequence[str], canvas: Canvas) -> None:
    y = HEIGHT - 12 * mm if len(texts) > 1 else HEIGHT / 2
    _line(canvas, title, WIDTH / 2, y, BOLD, 16)
    _paragraphs(canvas, texts, y - 18)


def _polygon(canvas: Canvas, x: float, y: float, radius: float, corners: int, turn: float) -> None:
    angles = [radians(turn + 360 * corner / corners) for corner in range(corners)]
    first, *rest = [(x + radius * sin(angle), y + radius * cos(angle)) for angle in angles]
    path = canvas.beginPath()
    path.moveTo(*first)
    for point in rest:
        path.lineTo(*point)
    path.close()
    canvas.drawPath(path, stroke=0, fill=1)


def _ship(face: Face, canvas: Canvas) -> None:
    card, middle = face.card, WIDTH / 2
    for index, is_lit in enumerate(face.lights):
        dx, dy = (round(wave(radians(45 * index))) for wave in (sin, cos))
        x, y = middle + dx * (middle - 4.5 * mm), HEIGHT / 2 + dy * (HEIGHT / 2 - 4.5 * mm)
        canvas.setFillGray(0 if is_lit else 0.8)
        _polygon(canvas, x, y, *((3 * mm, 3) if is_lit else (0.8 * mm, 20)), 45 * index)
    canvas.setFillColor(HexColor(SUITS[face.suit]))
    _polygon(canvas, 18 * mm, 62 * mm, 8.5 * mm, *EMBLEMS[face.suit])
    canvas.ellipse(19 * mm, 42 * mm, 47 * mm, 52 * mm, stroke=0, fill=1)
    _polygon(canvas, 18 * mm, 47 * mm, 4.5 * mm, 3, 90)
    canvas.roundRect(27 * mm, 38.5 * mm, 12 * mm, 2.8 * mm, 1.2 * mm, stroke=0, fill=1)
    canvas.setFillColor(white)
    _line(canvas, str(card.firepower), 18 * mm, 59.5 * mm, BOLD, 20)
    _line(canvas, face.colour[:14], 33 * mm, 46 * mm, PLAIN, 8)
    canvas.setFillColor(black)
    _line(canvas, words.ship_name(card), middle, 74 * mm, BOLD, 14)
    canvas.setLineWidth(0.9)
    canvas.roundRect(42 * mm, 57.5 * mm, 8 * mm, 11 * mm, mm)
    _line(canvas, str(card.cost), 46 * mm, 61 * mm, BOLD, 16)
    _line(canvas, _("Cost"), 46 * mm, 54.5 * mm, PLAIN, 7)
    for pip in range(card.energy):
        canvas.circle(middle + (pip - (card.energy - 1) / 2) * 5.4 * mm, 33 * mm, 2.2 * mm)
    _line(canvas, str(face.power.name), middle, 24 * mm, BOLD, 12)
    _paragraphs(canvas, [str(face.power.effect)], 19.5 * mm)
