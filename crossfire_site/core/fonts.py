"""Which of the machine's fonts a PDF draws each character with."""

import unicodedata
from collections import Counter
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from django.utils.translation import gettext as _
from reportlab import rl_config
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from uharfbuzz import Blob, Face, Font, HarfBuzzError

PREFERRED = "DejaVuSans-Bold.ttf", "NotoSans*-Bold.ttf", "NotoSans*", "*"
MAX_NAMED = 12


def is_invisible(character: str) -> bool:
    """A joiner, a mark of direction or a variation selector, which needs no font."""
    is_selector = unicodedata.name(character, "").startswith("VARIATION SELECTOR")
    return is_selector or unicodedata.category(character) == "Cf"


def _is_western(character: str) -> bool:
    """PDF's own fonts have only these."""
    return bool(character.encode("cp1252", "ignore"))


def fonts_for(text: str) -> dict[str, str]:
    """By character, a registered font: of those that have it, the one with most of the text.

    It is empty if PDF's own fonts will do, and leaves out what no font has.
    """
    characters = {one for one in text if not is_invisible(one)}
    if all(map(_is_western, characters)):
        return {}
    shares = Counter(file for one in characters for file in _files_with(one))
    fonts = {}
    for one in characters:
        files = sorted(_files_with(one), key=shares.__getitem__, reverse=True)
        if font := next(filter(None, map(_register, files)), None):
            fonts[one] = font
    return fonts


def missing_font_notice(*texts: str) -> str:
    """What to say before a PDF with these texts is asked for, if it could not draw them all."""
    missing: dict[str, None] = {}
    for text in (unicodedata.normalize("NFC", text) for text in texts):
        fonts = fonts_for(text)
        unusual = (one for one in text if not (_is_western(one) or is_invisible(one)))
        missing |= dict.fromkeys(one for one in unusual if one not in fonts)
    if not missing:
        return ""
    named = " ".join(list(missing)[:MAX_NAMED]) + (" …" if len(missing) > MAX_NAMED else "")
    notice = _(
        "The PDF cannot show these characters, because the site has no font for them: "
        "%(characters)s"
    )
    return notice % {"characters": named}


@cache
def _installed() -> dict[Path, Font]:
    """The preferred ones first. HarfBuzz reads a file only as far as it is asked to."""
    folders = map(Path, rl_config.TTFSearchPath)
    files = sorted({file for folder in folders for file in folder.rglob("*.[tT][tT][fFcC]")})
    ranked = dict.fromkeys(file for name in PREFERRED for file in files if file.match(name))
    fonts = {}
    for file in ranked:
        with suppress(HarfBuzzError):  # it cannot be read
            face = Face(Blob.from_file_path(file))
            if not face.has_color_paint:  # ReportLab would draw such emoji blank
                fonts[file] = Font(face)
    return fonts


@lru_cache(maxsize=4096)
def _files_with(character: str) -> list[Path]:
    return [file for file, font in _installed().items() if font.get_nominal_glyph(ord(character))]


@cache
def _register(file: Path) -> str | None:
    try:
        registerFont(TTFont(str(file), file))
    except TTFError:  # it has no TrueType outlines, or may not be embedded
        return None
    return str(file)
