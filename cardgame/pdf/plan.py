"""A plan of the table, for the printed rules."""

from reportlab.graphics.shapes import Drawing, Line, Rect, String
from reportlab.lib.colors import Color, HexColor, white

from .. import words
from ..engine.cards import Rules
from ..engine.table import Seat
from .pieces import BOLD, FAINT, INK, PLAIN, WOOD

CELL_WIDTH, CELL_HEIGHT = 25, 15
YARD_HEIGHT = 6
LABEL_HEIGHT = 13
FRONT = 3  # between a grid and the line where the two meet
EXIT = HexColor("#fbe7c0")


def table_plan(rules: Rules) -> Drawing:
    width = rules.columns * CELL_WIDTH
    half = FRONT + rules.rows * CELL_HEIGHT + YARD_HEIGHT + LABEL_HEIGHT
    plan = Drawing(width, 2 * half)
    plan.hAlign = "CENTER"
    plan.add(Line(0, half, width, half, strokeColor=INK, strokeDashArray=[3, 2]))
    for seat, outwards in ((Seat.SOUTH, -1), (Seat.NORTH, 1)):
        for cell in rules.cells:
            x = (rules.letters.index(cell[0]) + 0.5) * CELL_WIDTH
            y = half + outwards * (FRONT + (rules.rows - int(cell[1]) + 0.5) * CELL_HEIGHT)
            is_exit = cell in rules.exit_cells
            plan.add(_box(x, y, CELL_HEIGHT, EXIT if is_exit else white))
            plan.add(_label(x, y, cell, PLAIN))
            if is_exit:
                behind = y + outwards * (CELL_HEIGHT + YARD_HEIGHT) / 2
                plan.add(_box(x, behind, YARD_HEIGHT, WOOD))
        edge = half + outwards * (half - LABEL_HEIGHT / 2)
        plan.add(_label(width / 2, edge, str(words.SEATS[seat]), BOLD))
    return plan


def _box(x: float, y: float, height: float, fill: Color) -> Rect:
    box = Rect(x - CELL_WIDTH / 2, y - height / 2, CELL_WIDTH, height)
    box.setProperties({"fillColor": fill, "strokeColor": FAINT, "strokeWidth": 0.5})
    return box


def _label(x: float, y: float, text: str, font: str) -> String:
    return String(x, y - 3, text, fontName=font, fontSize=8, fillColor=INK, textAnchor="middle")
