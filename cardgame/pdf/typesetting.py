"""Sets the leaflet's words: the pages of rules, and the player aid."""

from collections.abc import Iterable
from html import escape

from django.utils.translation import gettext as _
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame, FrameBreak, KeepInFrame, KeepTogether, Paragraph

from ..engine.cards import Rules
from ..presenters.cards import Face, faces
from . import leaflet
from .leaflet import Box, Passage
from .pieces import FAINT, HEIGHT, INK, PLAIN, SERIF, WIDTH, ship
from .plan import table_plan

BODY = ParagraphStyle("body", fontName=PLAIN, fontSize=10, leading=13, spaceAfter=5, textColor=INK)
HEADING = ParagraphStyle(
    "heading", BODY, fontName=SERIF, fontSize=15, leading=18, spaceBefore=10, keepWithNext=True
)
AID_WIDTH, AID_HEIGHT = 3 * WIDTH, HEIGHT


class _Example(Flowable):
    """A ship's card, at half its size."""

    SCALE = 0.5

    def __init__(self, face: Face) -> None:
        super().__init__()
        self.face = face
        self.width, self.height = WIDTH * self.SCALE, HEIGHT * self.SCALE
        self.hAlign = "CENTER"

    def draw(self) -> None:
        self.canv.scale(self.SCALE, self.SCALE)
        self.canv.setStrokeColor(FAINT)
        self.canv.rect(0, 0, WIDTH, HEIGHT)
        ship(self.face, self.canv)


def rules_story(box: Box) -> list[Flowable]:
    return [
        *_paragraphs([Passage(leaflet.lead())]),
        *_section(_("Making the game"), leaflet.making(box)),
        *_section(_("The cards"), leaflet.cards()),
        _Example(max(faces(box.cards).values(), key=lambda face: face.card.cost)),
        *_section(_("The table"), leaflet.table(box.rules)),
        table_plan(box.rules),
        *_section(_("Set-up"), leaflet.set_up(box)),
        *_section(_("A turn"), leaflet.turn(box)),
        KeepTogether(_section(_("The powers"), leaflet.powers())),
        FrameBreak(),
        *_section(_("The battle"), leaflet.battle(box.rules)),
    ]


def player_aid(rules: Rules, canvas: Canvas) -> None:
    halves = (
        _section(_("Player aid"), leaflet.aid_turn(rules)),
        _section(_("The powers"), leaflet.aid_powers()),
    )
    margin = 3 * mm
    width, height = AID_WIDTH / 2 - margin, AID_HEIGHT - 2 * margin
    for index, story in enumerate(halves):
        frame = Frame(margin + index * width, margin, width, height)
        frame.addFromList([KeepInFrame(0, 0, story, mode="shrink")], canvas)


def _section(heading: str, passages: Iterable[Passage]) -> list[Flowable]:
    return [Paragraph(escape(heading), HEADING), *_paragraphs(passages)]


def _paragraphs(passages: Iterable[Passage]) -> list[Flowable]:
    return [Paragraph(_markup(passage), BODY) for passage in passages]


def _markup(passage: Passage) -> str:
    if not passage.term:
        return escape(passage.text)
    term = passage.term.removesuffix(".")
    return f"<b>{escape(term)}.</b> {escape(passage.text)}"
