"""Reading what the site prints."""

import re
from io import BytesIO

from pypdf import PdfReader
from pypdf.generic import ContentStream


def text_of(response):
    assert response["Content-Type"] == "application/pdf"
    return "\n".join(page.extract_text() for page in PdfReader(BytesIO(response.content)).pages)


def drawn_in(content):
    """Each piece of text as its glyphs lie, from left to right, which `extract_text` would hide."""
    pieces = []
    for page in PdfReader(BytesIO(content)).pages:
        fonts = {name: _letters_of(font) for name, font in page["/Resources"]["/Font"].items()}
        for operands, operator in ContentStream(page.get_contents(), None, "bytes").operations:
            if operator == b"BT":
                pieces.append("")
            elif operator == b"Tf":
                letters = fonts[operands[0]]
            elif operator in (b"Tj", b"TJ"):
                parts = operands[0] if operator == b"TJ" else operands
                codes = b"".join(part for part in parts if isinstance(part, bytes))
                pieces[-1] += codes.decode("latin-1").translate(letters)
    return pieces


def _letters_of(font):
    table = font["/ToUnicode"].get_data().decode() if "/ToUnicode" in font else ""
    pairs = re.findall(r"<(\w\w)> <(\w{4})>", table)
    return {int(code, 16): int(letter, 16) for code, letter in pairs}
