"""One line of text on a PDF canvas, in any script and either direction.

ReportLab shapes a word in one font. So a line is put in the order in which it is seen, and then
cut into words and fonts.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from types import SimpleNamespace
from typing import Any, NamedTuple

from bidi import get_display
from bidi.mirror import MIRRORED
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfbase.ttfonts import shapeFragWord
from reportlab.pdfgen.canvas import Canvas

from .fonts import fonts_for, is_invisible

FLAG = "\N{COMBINING GRAPHEME JOINER}"
BRACKET = f"([{re.escape(''.join(MIRRORED))}])"
FLAGGED = re.compile(f"{FLAG}{BRACKET}|{BRACKET}{FLAG}")
KINDS = {"L": "L", "R": "R", "AL": "R", "NSM": "M", "BN": "M"}
"""By bidirectional class: a letter of either direction, or a mark that goes with one."""
WORD = re.compile("(?P<backwards>[RM]*R)|L[LM]*|.")


class Run(NamedTuple):
    glyphs: str
    font: str
    width: float
    """At a size of 1."""


def draw_line(
    canvas: Canvas,
    text: str,
    at: tuple[float, float],
    font: str,
    size: float,
    room: float,
    is_centred: bool = False,
) -> None:
    """In `font` if that has its letters, and smaller if it would not fit the room."""
    runs = list(_runs(text, font))
    width = sum(run.width for run in runs)
    if width * size > room:
        size = room / width
    x, y = at
    pen = canvas.beginText(x - width * size / 2 if is_centred else x, y)
    for run in runs:
        pen.setFont(run.font, size)
        pen.textOut(run.glyphs)
    pen.textLine()
    canvas.drawText(pen)


def _runs(text: str, usual: str) -> Iterator[Run]:
    """From left to right."""
    text = _in_visual_order(unicodedata.normalize("NFC", text))
    if not (fonts := fonts_for(text)):
        yield _plain(text, usual)
        return
    kinds = "".join(KINDS.get(unicodedata.bidirectional(one), " ") for one in text)
    for match in WORD.finditer(kinds):
        word = text[match.start() : match.end()]
        # Letters join only within one font, so a word may need another than its line's.
        is_in_one_font = len({fonts.get(one) for one in word if not is_invisible(one)}) == 1
        word_fonts = fonts if is_in_one_font else fonts_for(word)
        yield from _word_runs(word, word_fonts, usual, is_backwards=bool(match["backwards"]))


def _word_runs(word: str, fonts: dict[str, str], usual: str, is_backwards: bool) -> Iterator[Run]:
    first = next((fonts[one] for one in word if one in fonts), usual)
    for font, letters in groupby(word, lambda one: first if is_invisible(one) else fonts.get(one)):
        part = "".join(letters)
        if font in (None, usual):
            yield _plain(part, usual)
        else:  # shaping takes a word as it is typed, and turns it round itself
            yield _shaped(part[::-1] if is_backwards else part, str(font))


def _in_visual_order(text: str) -> str:
    """Reordering does not mirror brackets. A flag after each shows which ones were turned round."""
    flagged = "".join(one + FLAG if one in MIRRORED else one for one in text if one != FLAG)
    return FLAGGED.sub(lambda match: match[2] or MIRRORED[match[1]], str(get_display(flagged)))


def _plain(text: str, font: str) -> Run:
    visible = "".join(one for one in text if not is_invisible(one))
    return Run(visible, font, stringWidth(visible, font, 1))


def _shaped(word: str, font: str) -> Run:
    """Not by `shapeStr`, which would turn on a font's ornamental ligatures."""
    fragments: Any = [0, (SimpleNamespace(fontName=font, fontSize=1), word)]
    shaped: Any = shapeFragWord(fragments, features={}, force=True)
    glyphs = shaped[1][1]
    return Run(glyphs, font, sum(glyph.x_advance for glyph in glyphs.__shapeData__) / 1000)
