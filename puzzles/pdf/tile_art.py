"""Boards and tiles on a PDF canvas, in black and white alone."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from reportlab.pdfgen.canvas import Canvas

from ..engine.cells import DIRECTIONS, Cell, Piece, Side
from ..engine.challenge import Challenge
from ..engine.rules import judge
from ..engine.tiles import Laid, TileSet

UNIT = 100
SEA_GRAY = 0.9
"""Islands and tiles are the same water, and only an empty cell is white."""
Points = Sequence[tuple[float, float]]

HULL = (
    (0, -43),
    (11, -28),
    (16, -6),
    (16, 20),
    (12, 41),
    (-12, 41),
    (-16, 20),
    (-16, -6),
    (-11, -28),
)
HIGH_ROCK = ((-38, 32), (-28, 0), (-18, -6), (-7, -38), (6, -32), (14, -10), (24, -15), (38, 32))
LOW_ROCK = ((0, 32), (6, 20), (20, 16), (32, 24), (33, 32))


class TileArtist:
    """Draws in hundredths of a cell, with y down. Each symbol is stored in the file once."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        symbols = {
            "navy": lambda: self._ship(Side.NAVY),
            "pirate": lambda: self._ship(Side.PIRATE),
            "clue-navy": self._anchor,
            "clue-pirate": self._skull,
            Piece.HIGH_ROCK.name: self._high_rock,
            Piece.LOW_ROCK.name: self._low_rock,
        }
        for name, draw in symbols.items():
            canvas.beginForm(name, -50, -50, 50, 50)
            canvas.setLineJoin(1)
            canvas.setLineCap(1)
            canvas.setStrokeGray(0)
            canvas.setLineWidth(3)
            draw()
            canvas.endForm()

    @contextmanager
    def at(self, left: float, top: float, cell: float) -> Iterator[None]:
        """Draw from this point of the page, with cells this many points wide."""
        self.canvas.saveState()
        self.canvas.translate(left, top)
        self.canvas.scale(cell / UNIT, -cell / UNIT)
        self.canvas.setLineCap(1)
        yield
        self.canvas.restoreState()

    def symbol(self, name: str, cell: Cell, angle: int = 0) -> None:
        self.canvas.saveState()
        self.canvas.translate(*_middle(cell))
        self.canvas.rotate(angle)
        self.canvas.doForm(name)
        self.canvas.restoreState()

    def grid(self, tileset: TileSet) -> None:
        canvas = self.canvas
        canvas.setLineWidth(1)
        canvas.grid(
            *([n * UNIT for n in range(side + 1)] for side in (tileset.width, tileset.height))
        )
        canvas.setLineWidth(5)
        canvas.rect(0, 0, tileset.width * UNIT, tileset.height * UNIT)

    def tile(self, pieces: Mapping[Cell, Piece], edge: float = 5) -> None:
        canvas = self.canvas
        canvas.setFillGray(SEA_GRAY)
        canvas.setStrokeGray(0.75)
        canvas.setLineWidth(0.7)
        for column, row in pieces:
            canvas.rect(column * UNIT, row * UNIT, UNIT, UNIT, fill=1)
        canvas.setStrokeGray(0)
        canvas.setFillGray(0)
        canvas.setLineWidth(edge)
        for cell, piece in pieces.items():
            x, y = _middle(cell)
            for dx, dy in DIRECTIONS:
                if cell.shifted((dx, dy)) not in pieces:
                    a, b = 50 * (dx - dy), 50 * (dy - dx)
                    canvas.line(x + a, y + b, x + 50 * (dx + dy), y + 50 * (dx + dy))
            if piece.side:
                self.symbol(piece.side.value, cell, 0 if piece.isupper() else 90)
            elif piece is not Piece.WATER:
                self.symbol(piece.name, cell)

    def challenge(self, challenge: Challenge) -> None:
        self.grid(challenge.tileset)
        for laid in challenge.islands:
            self.tile(challenge.tileset.pieces(laid))
        for cell, side in challenge.clues:
            self.symbol(f"clue-{side}", cell)

    def solution(self, challenge: Challenge, tiles: Sequence[Laid]) -> None:
        for laid in (*challenge.islands, *tiles):
            self.tile(challenge.tileset.pieces(laid), edge=7)
        self.canvas.setLineWidth(5)
        self.canvas.setDash([1, 12])
        for ship, target in judge(challenge, tiles).shots:
            (x, y), (u, v) = _middle(ship), _middle(target)
            dx, dy = 34 * ((u > x) - (u < x)), 34 * ((v > y) - (v < y))
            self.canvas.line(x + dx, y + dy, u - dx, v - dy)

    def _shape(self, points: Points, gray: float) -> None:
        path = self.canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        path.close()
        self.canvas.setFillGray(gray)
        self.canvas.drawPath(path, fill=1)

    def _ship(self, side: Side) -> None:
        canvas, gray = self.canvas, 1 if side is Side.NAVY else 0
        canvas.setFillGray(0)
        canvas.rect(-29, -3, 58, 6, fill=1)
        self._shape(HULL, gray)
        canvas.setStrokeGray(1 - gray)
        canvas.setLineWidth(2.5)
        for top in (-26, 9):
            canvas.wedge(-24, top, 24, top + 38, 180, 180, fill=1)

    def _high_rock(self) -> None:
        self._shape(HIGH_ROCK, 0.4)
        self._shape(((-7, -38), (-2, -14), (-18, -6)), 1)

    def _low_rock(self) -> None:
        self._shape(LOW_ROCK, 1)
        self.canvas.line(-34, 32, 36, 32)
        self.canvas.bezier(-20, 32, -22, 10, -18, 0, -12, -14)
        for x, y in ((-38, -4), (-34, -26), (2, -34), (16, -12)):
            self.canvas.bezier(-12, -14, -12, -22, x, y - 10, x, y)

    def _anchor(self) -> None:
        canvas = self.canvas
        canvas.setFillGray(1)
        canvas.circle(0, 0, 33, fill=1)
        canvas.setLineWidth(4.5)
        canvas.circle(0, -18, 4.5)
        canvas.lines([(0, -13, 0, 22), (-10, -5, 10, -5)])
        canvas.arc(-18, -10, 18, 22, 0, 180)

    def _skull(self) -> None:
        canvas = self.canvas
        canvas.setFillGray(0)
        canvas.circle(0, 0, 33, fill=1)
        canvas.setFillGray(1)
        canvas.circle(0, -5, 17, stroke=0, fill=1)
        canvas.rect(-10, 5, 20, 15, stroke=0, fill=1)
        canvas.setFillGray(0)
        for x in (-7, 7):
            canvas.circle(x, -4, 5, stroke=0, fill=1)
            canvas.rect(x / 2 - 1, 12, 2, 8, stroke=0, fill=1)


def _middle(cell: Cell) -> tuple[float, float]:
    return (cell.column + 0.5) * UNIT, (cell.row + 0.5) * UNIT
