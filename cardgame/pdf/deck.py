"""A deck to print and play: the rules, then sheets of pieces to cut out."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from io import BytesIO

from django.utils.translation import get_language
from django.utils.translation import gettext as _
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    NextPageTemplate,
    PageBreak,
    PageTemplate,
)

from crossfire_site.core.fonts import missing_font_notice
from crossfire_site.hosting.side_processes import SideProcess

from ..engine.cards import Card, Rules
from ..engine.table import Seat
from ..models import Deck
from ..presenters.cards import faces
from . import pieces, typesetting
from .leaflet import Box
from .pieces import FAINT, HEIGHT, MARKER, SERIF, WIDTH, Piece, line

PAPERS = {"a4": A4, "letter": LETTER}
SHEET_WIDTH, SHEET_HEIGHT = 3 * WIDTH, 3 * HEIGHT  # it fits both papers
MARGIN = 16 * mm
TITLE_HEIGHT = 12 * mm
ROUNDING = 0.01

_drawing = SideProcess()


def deck_pdf(name: str, rules: Rules, cards: Sequence[Card], paper: str = "a4") -> bytes:
    box = Box(rules, tuple(cards))
    title = f"Armada · {name}"
    file = BytesIO()
    document = BaseDocTemplate(
        file,
        pagesize=PAPERS[paper],
        pageTemplates=[_rules_page(title, *PAPERS[paper]), _sheet(*PAPERS[paper])],
        title=title,
        author="Crossfire",
        subject=_("Print and play"),
        invariant=True,
    )
    story = [*typesetting.rules_story(box), NextPageTemplate("sheet"), PageBreak()]
    for group in (_cards(box), _aids(box), [Piece(MARKER, MARKER, pieces.marker)] * box.markers):
        story += _rows(group)
    document.build(story)
    return file.getvalue()


def _cards(box: Box) -> list[Piece]:
    drawings: list[Callable[[Canvas], None]] = [
        *(partial(pieces.ship, face) for face in faces(box.cards).values()),
        pieces.battle_card,
        *(partial(pieces.shipyard, seat, cell) for seat in Seat for cell in box.rules.exit_cells),
        *[pieces.blank] * (2 * box.blanks),
    ]
    return [Piece(WIDTH, HEIGHT, draw) for draw in drawings]


def _aids(box: Box) -> list[Piece]:
    draw = partial(typesetting.player_aid, box.rules)
    return [Piece(typesetting.AID_WIDTH, typesetting.AID_HEIGHT, draw)] * 2


class _Row(Flowable):
    """Pieces of one size, edge to edge, so that one cut parts two of them."""

    def __init__(self, row: Sequence[Piece]) -> None:
        super().__init__()
        self.row = row
        self.width, self.height = SHEET_WIDTH, row[0].height

    def draw(self) -> None:
        for index, piece in enumerate(self.row):
            self.canv.saveState()
            self.canv.translate(index * piece.width, 0)
            self.canv.setStrokeColor(FAINT)
            self.canv.setLineWidth(0.4)
            self.canv.rect(0, 0, piece.width, piece.height)
            piece.draw(self.canv)
            self.canv.restoreState()


def _rows(group: Sequence[Piece]) -> Iterator[_Row]:
    if not group:
        return
    across = int(SHEET_WIDTH / group[0].width + ROUNDING)
    for first in range(0, len(group), across):
        yield _Row(group[first : first + across])


def _rules_page(title: str, width: float, height: float) -> PageTemplate:
    def draw_title(canvas: Canvas, document: BaseDocTemplate) -> None:
        line(canvas, title, (width / 2, height - MARGIN - 5 * mm), SERIF, 24, width - 2 * MARGIN)

    column = width / 2 - MARGIN
    frames = [
        Frame(left, MARGIN, column, height - 2 * MARGIN - TITLE_HEIGHT, 8, 0, 8, 0)
        for left in (MARGIN, width / 2)
    ]
    return PageTemplate("rules", frames, onPage=draw_title)


def _sheet(width: float, height: float) -> PageTemplate:
    left, bottom = (width - SHEET_WIDTH) / 2, (height - SHEET_HEIGHT) / 2
    frame = Frame(left, bottom, SHEET_WIDTH, SHEET_HEIGHT + ROUNDING, 0, 0, 0, 0)
    return PageTemplate("sheet", [frame])


def pdf_of(deck: Deck, paper: str = "a4") -> bytes:
    """It is drawn outside the web process."""
    return _drawing.run(_kept_pdf, deck.name, *deck.equipment, paper, get_language())


def font_notice_for(deck: Deck) -> str:
    """Empty if its PDF can show all that its author wrote."""
    _rules, cards = deck.equipment
    written = (text for card in cards for text in (card.name, card.colour))
    return missing_font_notice(deck.name, *written)


@lru_cache(maxsize=8)
def _kept_pdf(name: str, rules: Rules, cards: tuple[Card, ...], paper: str, language: str) -> bytes:
    """Kept in the side process, so that of a crowd that asks at once, only the first waits."""
    return deck_pdf(name, rules, cards, paper)
