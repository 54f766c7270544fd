"""A deck to print and play."""

import re
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from django.contrib.staticfiles import finders
from pypdf import PdfReader

from cardgame.engine.cards import BATTLE, Rules
from cardgame.engine.notation import write_cards, write_rules
from cardgame.engine.state import shuffle
from cardgame.models import Deck
from cardgame.pdf.deck import deck_pdf
from cardgame.pdf.leaflet import Box
from cardgame.pdf.sprites import SUITS, WASHES
from tests.armada import CARDS

FEW = tuple(CARDS.values())[:9]
HOUSE = Rules(4, 2, ("a", "d"), 2, 7, markers=11, blanks=1, stall_turns=8, tie_break=True)
URL = "/cards/deck.pdf"


def pages_of(content):
    return PdfReader(BytesIO(content)).pages


def text_of(content):
    return " ".join(word for page in pages_of(content) for word in page.extract_text().split())


def markers_in(content):
    """Each is cut out as a square of 10.5 mm."""
    drawing = b"".join(page.get_contents().get_data() for page in pages_of(content))
    return drawing.count(b" 0 0 29.76378 29.76378 re")


@pytest.fixture
def deck(site):
    fields = {"rules": write_rules(HOUSE), "cards": write_cards(FEW)}
    return Deck.objects.create(name="Gales & <b>/é", is_published=True, **fields)


def test_the_standard_deck_has_all_that_a_game_needs(site, client):
    assert f'href="{URL}?deck=standard"' in client.get("/cards/deck/").text
    answer = client.get(URL)
    text = text_of(answer.content)
    assert answer["Content-Type"] == "application/pdf"
    assert all(card["name"] in text for card in Deck.objects.get().cards)
    pieces = "Show it at once", "Shipyard South, exit", "Shipyard North, exit", "Blank card No"
    assert [text.count(piece) for piece in pieces] == [1, 3, 3, 6]
    assert (text.count("Player aid Your turn"), markers_in(answer.content)) == (2, 50)
    assert "battle card with 5 of them" in text
    assert "If the columns won are level, the greater total strength wins." in text
    ships = {
        image.idnum
        for page in pages_of(answer.content)
        for image in page["/Resources"].get("/XObject", {}).values()
        if image.get_object()["/Width"] > 500
    }
    assert len(ships) == 48


def test_the_rules_and_pieces_are_the_decks_own(deck, client):
    content = client.get(URL, {"deck": deck.name}).content
    text = text_of(content)
    own = (
        *(deck.name, "grid of 4 by 2", "South takes 2 cards", "7 cards or more", "after 8 turns"),
        *("North, exit a1", "South, exit d1", "the greater total strength wins"),
    )
    assert [said for said in own if said not in text] == []
    assert (text.count("Blank card No"), markers_in(content)) == (2, 11)
    assert not re.search(r"\b(five|four|50|20|three times|b1, c1|level, it is a draw)\b", text)


def test_each_visitor_gets_their_language_and_paper(deck, client):
    english = client.get(URL, {"deck": deck.name}).content
    french = client.get(URL, {"deck": deck.name}, headers={"Accept-Language": "fr"}).content
    letter = client.get(URL, {"deck": deck.name, "paper": "letter"}).content
    assert all(word in text_of(french) for word in ("Vigie", "Mise en place", "Carte vierge"))
    assert not re.search(r"\b(the|and|your|card)\b", text_of(french), re.IGNORECASE)
    heights = [round(pages_of(one)[0].mediabox.height) for one in (english, letter)]
    assert heights == [842, 792]
    assert len(pages_of(english)) == len(pages_of(letter))


def test_an_unknown_paper_is_named(site, client):
    answer = client.get(URL, {"paper": "a3"})
    assert (answer.status_code, "must be a4 or letter" in answer.text) == (400, True)


@pytest.mark.parametrize("url", [URL, "/cards/deck/", "/cards/counter/"])
def test_only_a_published_deck_is_offered(deck, client, url):
    assert client.get(url, {"deck": deck.name}).status_code == 200
    Deck.objects.filter(pk=deck.pk).update(is_published=False)
    for name in (deck.name, "unknown", "a\0"):
        assert client.get(url, {"deck": name}).status_code == 404
    assert "Gales" not in client.get("/cards/deck/").text


def test_a_match_links_its_deck_until_the_cards_change(deck, client):
    url = client.post("/cards/new/", {"opponent": "friend", "deck": deck.name}).url + "deck/"
    assert f"{URL}?deck=Gales%20%26%20%3Cb%3E%2F%C3%A9" in client.get(url).text
    Deck.objects.filter(pk=deck.pk).update(cards=write_cards(FEW[1:]))
    assert URL not in client.get(url).text


@pytest.mark.parametrize("count", [8, 9, 12, 13, 48])
def test_the_printed_set_up_puts_the_battle_card_where_the_engine_does(count):
    cards, random = tuple(CARDS.values())[:count], Random(1)
    depths = {shuffle(Rules(), cards, random)[::-1].index(BATTLE) for _ in range(100)}
    assert depths == set(range(Box(Rules(), cards).ships_with_battle_card + 1))


@pytest.mark.parametrize(
    ("rules", "markers", "blanks"),
    [
        (Rules(9, 6, tuple("abcdefghi"), markers=10**9, blanks=10**9), 81, 90),
        (Rules(1, 1, ("a",), opening_hand=0, markers=0), 0, 0),
    ],
)
def test_the_most_and_the_least_that_rules_allow_are_printed(rules, markers, blanks):
    content = deck_pdf("x", rules, [replace(card, energy=9) for card in FEW])
    assert (markers_in(content), text_of(content).count("Blank card No")) == (markers, blanks)


def test_print_and_screen_have_the_same_colours():
    styles = Path(finders.find("css/cards.css")).read_text()
    looks = re.findall(r"\.suit-\d \{ --suit: (#\w+); --wash: (#\w+);", styles)
    assert looks == list(zip(SUITS, WASHES, strict=True))
