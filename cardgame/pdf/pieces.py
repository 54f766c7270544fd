"""The pieces to cut out. Each is drawn from its own bottom left corner."""

from collections.abc import Callable
from io import BytesIO
from math import cos, radians, sin
from typing import NamedTuple

from django.utils.translation import gettext as _
from reportlab.lib.colors import Color, HexColor, white
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfgen.canvas import Canvas

from crossfire_site.core.pdf_text import draw_line

from .. import words
from ..engine.table import Seat
from ..presenters.cards import Face
from .sprites import SCENE, SUITS, ship_png, symbol_png

PLAIN, BOLD, SERIF = "Helvetica", "Helvetica-Bold", "Times-Bold"
INK_CODE = "#1c2733"
INK = HexColor(INK_CODE)
FAINT = HexColor("#aab0b6")

WIDTH, HEIGHT = 63 * mm, 88 * mm  # the usual size, for which sleeves are sold
MARKER = 10.5 * mm
MIDDLE = WIDTH / 2
RIM = 7 * mm  # where the lights are
ROOM = WIDTH - 2 * RIM
PICTURE_PIXELS = 580  # 300 to the inch
RED = HexColor("#d32f12")
WOOD = HexColor("#6e4c28")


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


class Piece(NamedTuple):
    width: float
    height: float
    draw: Callable[[Canvas], None]


def ship(face: Face, canvas: Canvas) -> None:
    card, suit = face.card, HexColor(SUITS[face.suit])
    foot = 41 * mm
    picture = ImageReader(BytesIO(ship_png(face.picture, face.suit, PICTURE_PIXELS)))
    height = ROOM * SCENE[3] / SCENE[2]
    canvas.drawImage(picture, RIM, foot, ROOM, height)
    canvas.setStrokeColor(suit)
    canvas.setLineWidth(1.2)
    canvas.rect(RIM, foot, ROOM, height)
    canvas.setFillColor(suit)
    canvas.rect(RIM, foot - 7.5 * mm, ROOM, 7.5 * mm, fill=1)
    line(canvas, face.name, (MIDDLE, foot - 5.4 * mm), SERIF, 15, ROOM - 2 * mm, white)

    _symbol(canvas, f"emblem-{face.suit}", 13.5 * mm, 74.5 * mm, 12 * mm, SUITS[face.suit])
    line(canvas, str(card.firepower), (13.5 * mm, 72.2 * mm), BOLD, 20, ROOM, white)
    _cost(canvas, card.cost, 8.5 * mm, 58 * mm)
    line(canvas, face.colour, (44 * mm, 78.7 * mm), PLAIN, 7, 22 * mm, suit)

    power = str(face.power.name)
    half = canvas.stringWidth(power, SERIF, 13) / 2
    _symbol(canvas, card.power, MIDDLE - half - 0.5 * mm, 29.4 * mm, 4 * mm)
    line(canvas, power, (MIDDLE + 2.5 * mm, 28 * mm), SERIF, 13, ROOM)
    lines(canvas, str(face.power.effect), (MIDDLE, 23.5 * mm), 8, ROOM)
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(0.9)
    for pip in range(card.energy):
        canvas.circle(MIDDLE + (pip - (card.energy - 1) / 2) * 5.4 * mm, 11 * mm, 2.2 * mm)
    _lights(canvas, face)


def battle_card(canvas: Canvas) -> None:
    canvas.setFillColor(RED)
    _star(canvas, MIDDLE, 56 * mm, 23 * mm)
    canvas.setFillColor(HexColor("#f6c445"))
    _star(canvas, MIDDLE, 56 * mm, 13 * mm)
    line(canvas, _("The battle card"), (MIDDLE, 24 * mm), SERIF, 19, ROOM)
    lines(canvas, _("Show it at once. The battle begins."), (MIDDLE, 17 * mm), 9, ROOM)


def shipyard(seat: Seat, exit_cell: str, canvas: Canvas) -> None:
    canvas.setFillColor(WOOD)
    _arrow(canvas, MIDDLE, 76 * mm, 7 * mm, 0)
    for plank in range(7):  # a slipway
        canvas.rect(17 * mm, (36 + 4.6 * plank) * mm, 29 * mm, 2.6 * mm, stroke=0, fill=1)
    for rail in (21 * mm, 40 * mm):
        canvas.rect(rail, 34 * mm, 2 * mm, 34.5 * mm, stroke=0, fill=1)
    line(canvas, _("Shipyard"), (MIDDLE, 23 * mm), SERIF, 19, ROOM)
    where = _("%(seat)s, exit %(cell)s") % {"seat": words.SEATS[seat], "cell": exit_cell}
    line(canvas, where, (MIDDLE, 15 * mm), PLAIN, 11, ROOM)


def blank(canvas: Canvas) -> None:
    _symbol(canvas, "block", MIDDLE, 54 * mm, 28 * mm, "#7b848d")
    line(canvas, _("Blank card"), (MIDDLE, 28 * mm), SERIF, 19, ROOM)
    lines(canvas, _("No ship can enter this cell."), (MIDDLE, 21 * mm), 9, ROOM)


def marker(canvas: Canvas) -> None:
    canvas.setFillColor(RED)
    canvas.circle(MARKER / 2, MARKER / 2, MARKER / 2 - mm, stroke=0, fill=1)


def _symbol(
    canvas: Canvas, name: str, x: float, y: float, size: float, colour: str = INK_CODE
) -> None:
    picture = ImageReader(BytesIO(symbol_png(name, colour)))
    canvas.drawImage(picture, x - size / 2, y - size / 2, size, size, mask="auto")


def _cost(canvas: Canvas, cost: int, x: float, y: float) -> None:
    canvas.setStrokeColor(INK)
    canvas.setFillColor(white)
    canvas.setLineWidth(0.7)
    for offset in (0.8 * mm, 0):
        canvas.roundRect(x + offset, y + offset, 6 * mm, 8 * mm, 0.8 * mm, fill=1)
    line(canvas, str(cost), (x + 3 * mm, y + 2.2 * mm), BOLD, 14, ROOM)


def _lights(canvas: Canvas, face: Face) -> None:
    inset = 3.8 * mm
    for index, is_lit in enumerate(face.lights):
        angle = 45 * index
        x = MIDDLE + round(sin(radians(angle))) * (MIDDLE - inset)
        y = HEIGHT / 2 + round(cos(radians(angle))) * (HEIGHT / 2 - inset)
        canvas.setFillColor(INK if is_lit else FAINT)
        if is_lit:
            _arrow(canvas, x, y, 2.6 * mm, angle)
        else:
            canvas.circle(x, y, 0.6 * mm, stroke=0, fill=1)


def _arrow(canvas: Canvas, x: float, y: float, radius: float, angle: float) -> None:
    """Notched, since a plain triangle that is turned could point three ways."""
    corners = (0, 1), (130, 1.1), (180, 0.3), (230, 1.1)
    _polygon(canvas, x, y, [(angle + turn, radius * reach) for turn, reach in corners])


def _star(canvas: Canvas, x: float, y: float, radius: float) -> None:
    reaches = (1, 0.55, 0.8, 0.55) * 6
    _polygon(canvas, x, y, [(15 * index, radius * one) for index, one in enumerate(reaches)])


def _polygon(canvas: Canvas, x: float, y: float, corners: list[tuple[float, float]]) -> None:
    """Each corner is an angle, clockwise from up, and a distance."""
    first, *rest = [
        (x + distance * sin(radians(angle)), y + distance * cos(radians(angle)))
        for angle, distance in corners
    ]
    path = canvas.beginPath()
    path.moveTo(*first)
    for point in rest:
        path.lineTo(*point)
    path.close()
    canvas.drawPath(path, stroke=0, fill=1)
