"""The printed booklet: rules, challenges, solutions, and a board and tiles to cut out."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import apnumber
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from crossfire_site.core.pdf_text import draw_line

from .. import words
from ..engine.cells import Cell, Piece
from ..engine.challenge import Challenge, Mode
from ..engine.notation import USUAL_RANGE
from ..engine.tiles import Laid, TileSet
from .tile_art import TileArtist

PAPERS = {"a4": A4, "letter": LETTER}
MARGIN = 48
HEADING = 36
MAX_TITLE_LENGTH = 55
CUT_CELL = 68
"""24 mm: the board and the tiles to cut out share it, and 7 cells fit across a page."""

PLAIN, BOLD, SERIF = "Helvetica", "Helvetica-Bold", "Times-Bold"


class Entry(NamedTuple):
    number: int
    level: str
    challenge: Challenge
    solution: Sequence[Laid]
    title: str = ""


def booklet(entries: Sequence[Entry], paper: str, box: str = "", left_out: str = "") -> bytes:
    """`box` names tiles that the reader owns, and so need not cut out.

    `left_out` gives the numbers that were asked for, but that those tiles do not solve.
    """
    file = BytesIO()
    pages = _Pages(file, PAPERS[paper])
    pages.rules(box, {entry.challenge.tileset.range for entry in entries}, left_out)
    pages.challenges(entries)
    for tileset in dict.fromkeys(entry.challenge.tileset for entry in entries):
        if not box:
            pages.cut_outs(tileset)
    pages.solutions(entries)
    pages.canvas.save()
    return file.getvalue()


class _Pages:
    def __init__(self, file: BytesIO, size: tuple[float, float]) -> None:
        self.canvas = Canvas(file, pagesize=size, invariant=True)
        self.canvas.setTitle(_("Crossfire challenges"))
        self.canvas.setAuthor("Crossfire")
        self.artist = TileArtist(self.canvas)
        self.width = size[0] - 2 * MARGIN
        self.top = size[1] - MARGIN - HEADING
        self.started = False

    def page(self, heading: str) -> None:
        if self.started:
            self.canvas.showPage()
        self.started = True
        self.text(MARGIN, self.top + 16, heading, SERIF, 20)
        self.text(MARGIN, MARGIN - 20, f"Crossfire · {self.canvas.getPageNumber()}", size=8)

    def text(self, x: float, y: float, text: str, font: str = PLAIN, size: float = 11) -> float:
        """Write the site's own words, wrapped, from this baseline, and return the next one."""
        self.canvas.setFont(font, size)
        for line in simpleSplit(text, font, size, self.width + MARGIN - x):
            self.canvas.drawString(x, y, line)
            y -= size * 1.35
        return y

    def rules(self, box: str, ranges: set[int], left_out: str) -> None:
        self.page(_("Crossfire challenges"))
        y = self.top - 14
        laying = _(
            "Cut out the tiles. Those with no ship are the islands. "
            "Put them on the board as a challenge shows them, "
            "then fill the rest with the ship tiles. A tile may turn, but never flip."
        )
        if box:
            draw_line(self.canvas, box, (MARGIN, y), BOLD, 14, self.width)
            y -= 25
            laying = _(
                "Put your islands on the board as a challenge shows them, "
                "then fill the rest with the ship tiles. A tile may turn, but never flip."
            )
        for paragraph in (laying, _firing(ranges)):
            y = self.text(MARGIN, y, paragraph) - 10
        for symbol, meaning in (
            ("navy", _("A navy ship. This one fires to the left and to the right.")),
            ("pirate", _("A pirate ship.")),
            (Piece.HIGH_ROCK.name, _("A high rock stops a shot.")),
            (Piece.LOW_ROCK.name, _("The low rock, by its palm, does not.")),
            ("clue-navy", _("Some navy ship ends up on this cell.")),
            ("clue-pirate", _("Some pirate ends up on this cell.")),
        ):
            with self.artist.at(MARGIN, y, 48):
                self.artist.symbol(symbol, Cell(0, 0))
            self.text(MARGIN + 62, y - 28, meaning)
            y -= 52
        y -= 24
        for mode in Mode:
            self.text(MARGIN, y, str(words.MODES[mode]), BOLD)
            y = self.text(MARGIN + 150, y, str(words.GOALS[mode])) - 6
        y = self.text(MARGIN, y - 14, _("Each challenge has one solution, shown at the back."))
        if left_out:
            text = _("Left out, because these tiles give them no solution or several: %(numbers)s.")
            self.text(MARGIN, y - 6, text % {"numbers": left_out}, size=9)
        credit = _(
            "The puzzle’s rules are by Raf Peeters for SmartGames. "
            "Crossfire is not affiliated with them."
        )
        self.text(MARGIN, MARGIN, credit, size=9)

    def slots(self, heading: str, across: int, down: int) -> Iterator[tuple[float, float, float]]:
        """The left, top and width of each place for a board with a caption, page after page."""
        wide, tall = self.width / across, (self.top - MARGIN) / down
        side = min(wide - 16, tall - 44)
        while True:
            self.page(heading)
            for row in range(down):
                for column in range(across):
                    yield MARGIN + column * wide, self.top - row * tall, side

    def challenges(self, entries: Sequence[Entry]) -> None:
        title_height = 12 if any(entry.title for entry in entries) else 0
        width = self.width / 2 - 16
        for entry, (x, y, side) in zip(entries, self.slots(_("Challenges"), 2, 3), strict=False):
            mode, tileset = entry.challenge.mode, entry.challenge.tileset
            caption = str(entry.number), str(words.MODES[mode]), entry.level
            self.text(x, y - 10, " · ".join(filter(None, caption)), BOLD)
            y -= title_height
            title = Truncator(entry.title).chars(MAX_TITLE_LENGTH)
            draw_line(self.canvas, title, (x, y - 11), BOLD, 8.5, width)
            goal = f"{words.GOALS[mode]} {words.odd_range(tileset.range)}".strip()
            draw_line(self.canvas, goal, (x, y - 23), PLAIN, 8.5, width)
            with self.artist.at(x, y - 30, (side - title_height) / _longest(tileset)):
                self.artist.challenge(entry.challenge)

    def solutions(self, entries: Sequence[Entry]) -> None:
        for entry, (x, y, side) in zip(entries, self.slots(_("Solutions"), 3, 4), strict=False):
            self.text(x, y - 12, f"{entry.number} · {words.MODES[entry.challenge.mode]}", BOLD, 10)
            with self.artist.at(x, y - 20, side / _longest(entry.challenge.tileset)):
                self.artist.solution(entry.challenge, entry.solution)

    def cut_outs(self, tileset: TileSet) -> None:
        size = {"width": tileset.width, "height": tileset.height}
        cell = min(CUT_CELL, self.width / _longest(tileset))
        self.page(_("The %(width)s × %(height)s board") % size)
        with self.artist.at(MARGIN, self.top - 10, cell):
            self.artist.grid(tileset)
        shapes = [
            (tile, min(tile.shapes, key=lambda shape: shape.height)) for tile in tileset.tiles
        ]
        x, y, tallest = self.width, 0.0, 0.0
        for _tile, shape in sorted(shapes, key=lambda pair: -pair[1].height):
            if x + shape.width * cell > self.width:
                x, y, tallest = 0, y - tallest - 12, shape.height * cell
                if y - tallest < MARGIN:
                    self.page(_("Tiles to cut out, for the %(width)s × %(height)s board") % size)
                    y = self.top - 10
            with self.artist.at(MARGIN + x, y, cell):
                self.artist.tile(shape.pieces, edge=2)
            x += shape.width * cell + 11


def _firing(ranges: set[int]) -> str:
    reach = min(ranges) if len(ranges) == 1 else USUAL_RANGE
    text = ngettext(
        "All ships then fire at once, from both sides, one cell along their row or "
        "column. A shot stops at the first ship or high rock, and hits only an enemy.",
        "All ships then fire at once, from both sides, up to %(count)s cells along their row or "
        "column. A shot stops at the first ship or high rock, and hits only an enemy.",
        reach,
    ) % {"count": apnumber(reach)}
    if len(ranges) > 1:
        text += " " + _("Where shots fly another distance, it says so under the board.")
    return text


def _longest(tileset: TileSet) -> int:
    return max(tileset.width, tileset.height)
