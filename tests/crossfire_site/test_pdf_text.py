"""People's own words in a PDF. The tests' one font has Hebrew and Arabic, and no Chinese."""

import unicodedata
from dataclasses import replace
from io import BytesIO

import pytest
from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from cardgame.engine.notation import write_cards
from cardgame.models import Deck
from crossfire_site.core import fonts
from crossfire_site.core.pdf_text import draw_line
from tests.armada import CARDS
from tests.boxes import Owner
from tests.pdfs import drawn_in
from tests.support import run_command

pytestmark = pytest.mark.dejavu

SHALOM, SEA = "שלום", "بحر"
JOINED_SEA = "".join(
    unicodedata.lookup(f"ARABIC LETTER {name} FORM")
    for name in ("REH FINAL", "HAH MEDIAL", "BEH INITIAL")
)
NOTICE = "the site has no font for them: 海 盗"


def drawn(text):
    canvas = Canvas(file := BytesIO())
    draw_line(canvas, text, (0, 0), "Helvetica", 10, 500)
    canvas.save()
    return "".join(drawn_in(file.getvalue()))


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("Reef (1)", "Reef (1)"),
        (SHALOM, SHALOM[::-1]),
        (f"{SHALOM} אי 12!", f"!12 יא {SHALOM[::-1]}"),
        (f"{SHALOM} (אי)", f"(יא) {SHALOM[::-1]}"),
        (f"last ({SHALOM}) reef", f"last ({SHALOM[::-1]}) reef"),
        (SEA, JOINED_SEA),
        (f"{SEA} ١٢٣", f"١٢٣ {JOINED_SEA}"),
        ("ب\u200cب", "ب ب"),  # kept apart, by a space of no width
        ("\u2066Re\u200eef\u2069 e\u0301", "Reef é"),
    ],
)
def test_text_lies_in_reading_order_and_arabic_is_joined(typed, seen):
    assert drawn(typed) == seen


def test_only_what_no_font_has_is_named():
    assert fonts.missing_font_notice("Écume", "e\u0301\ufe0f", SHALOM, "ب\u200cب") == ""
    assert fonts.missing_font_notice(f"海盗 {SEA}", "海").endswith(NOTICE)


@pytest.fixture
def font_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(rl_config, "TTFSearchPath", [tmp_path])
    caches = fonts._installed, fonts._files_with
    for cache in caches:
        cache.cache_clear()
    yield tmp_path
    for cache in caches:
        cache.cache_clear()


def test_a_machine_with_no_sound_font_says_so_and_prints_the_rest(font_folder):
    (font_folder / "damaged.ttf").write_text("no font")
    (font_folder / "gone.ttf").symlink_to("nowhere")
    assert fonts.missing_font_notice("אי").endswith("א י")
    assert drawn("Reef אי").startswith("Reef ")


def test_a_booklet_prints_both_directions_and_says_first_what_it_cannot(site):
    owner = Owner(name=SHALOM)
    row = owner.enter(title=SEA)
    booklet = drawn_in(owner.client.get(owner.url + "booklet.pdf").content)
    assert {SHALOM[::-1], JOINED_SEA} <= set(booklet)
    assert "no font" not in owner.client.get(owner.url).text
    owner.edit(row, row.puzzle, title="海盗")
    for page in (owner.url, row.about_url):
        assert NOTICE in owner.client.get(page).text


def test_so_does_a_deck(site, author_client, tmp_path):
    cards = list(CARDS.values())[:12]
    cards[:2] = replace(cards[0], name=SEA, colour=SHALOM), replace(cards[1], name="海盗")
    rules = Deck.objects.get().rules
    deck = Deck.objects.create(name="אי", is_published=True, rules=rules, cards=write_cards(cards))
    for page in ("/cards/deck/?deck=אי", f"/admin/cardgame/deck/{deck.pk}/change/"):
        assert NOTICE in author_client.get(page).text
    assert "no font" not in author_client.get("/cards/deck/").text
    assert NOTICE in run_command("export_deck", tmp_path / "deck.pdf", "--name", "אי")[2]
    printed = drawn_in((tmp_path / "deck.pdf").read_bytes())
    assert {"Armada · יא", JOINED_SEA, SHALOM[::-1]} <= set(printed)
