import re
from dataclasses import replace
from io import BytesIO

import pytest
from django.utils import translation
from pypdf import PdfReader

from puzzles.models import Challenge, TileSet
from puzzles.pdf.booklet import Entry, booklet
from puzzles.presenters.pictures import svg_file
from puzzles.services.catalogue import copy_of
from tests.boxes import PRINTED, TILES, Owner


def pages(client, **query):
    response = client.get("/puzzles/booklet.pdf", query)
    assert response["Content-Type"] == "application/pdf"
    return PdfReader(BytesIO(response.content)).pages


def numbers(book, heading):
    texts = [text for page in book if (text := page.extract_text()).startswith(heading)]
    return [
        int(number)
        for text in texts
        for number in re.findall(r"(\d+) · (?:Peace|Pir|Navy|Total)", text)
    ]


def test_it_holds_the_campaign_tiles_to_cut_out_and_the_solutions_last(site, client):
    book = pages(client)
    assert numbers(book, "Challenges") == numbers(book, "Solutions") == list(range(1, 81))
    headings = [page.extract_text().split("\n")[0] for page in book]
    assert "Tiles to cut out, for the 5 × 5 board" in headings
    assert headings[-7:] == ["Solutions"] * 7


def test_it_uses_no_colour(site, client):
    book = pages(client, numbers="1,101,201")
    forms = book[0]["/Resources"]["/XObject"].values()
    streams = [page.get_contents().get_data() for page in book]
    streams += [form.get_object().get_data() for form in forms]
    assert len(forms) == 6
    assert not any(re.search(rb"\d (rg|RG|k|K)\s", stream) for stream in streams)


def test_a_selection(site, client):
    assert numbers(pages(client, numbers="3 - 5, 201,80"), "Challenges") == [3, 4, 5, 80, 201]
    chosen = pages(client, size="6", mode="war", paper="letter")
    assert (len(numbers(chosen, "Solutions")), chosen[0].mediabox.height) == (10, 792)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"numbers": "one"}, "neither a number"),
        ({"numbers": "1-999999999"}, "at most 200"),
        ({"numbers": "1,500"}, "no challenge 500"),
        ({"numbers": "1", "level": "wizard"}, "No challenge matches"),
        ({"numbers": "79-83, 500"}, "no challenge 81-83, 500."),
        ({"numbers": "901"}, "cannot be printed"),
        ({"numbers": "1-10, 25, 101", "mode": "war"}, "Not of the chosen mode and level: 1"),
        ({"size": "6", "numbers": "1-3"}, "Not of the chosen size: 1-3."),
        ({"size": "5", "numbers": "1, 101, 201"}, "Not of the chosen size: 101, 201."),
        ({"mode": "truce"}, "valid choice"),
    ],
)
def test_a_bad_selection_names_its_cause(site, client, query, cause):
    response = client.get("/puzzles/booklet.pdf", query)
    assert (response.status_code, cause in response.text) == (400, True)


def test_numbers_may_be_of_the_chosen_size_or_of_any_as_the_form_begins(site, client):
    assert numbers(pages(client, size="6", numbers="101-102"), "Challenges") == [101, 102]
    assert numbers(pages(client, size="", numbers="1,201"), "Challenges") == [1, 201]
    assert re.findall(r'value="(\w+)" selected', client.get("/puzzles/booklet/").text) == []


def test_the_rules_tell_islands_by_what_the_print_shows(site, client):
    rules = " ".join(pages(client, numbers="1")[0].extract_text().split())
    assert "Those with no ship are the islands." in rules
    assert "grey" not in rules


def test_the_tabs_keep_the_lists_filters(site, client):
    query = "?size=6&amp;mode=war&amp;level=expert"
    page = client.get("/puzzles/?size=6&mode=war&level=expert&page=1").text
    assert f'href="/puzzles/booklet/{query}"' in page
    assert f'href="/puzzles/fresh/{query}"' in page
    page = client.get("/puzzles/booklet/?size=6&mode=war&level=expert").text
    assert re.findall(r'value="(\w+)" selected', page) == ["6", "war", "expert"]
    assert f'href="/puzzles/{query}"' in page


def test_another_tile_set_is_printed_and_says_how_far_its_shots_fly(site, client):
    first = Challenge.objects.get(number=1)
    definition = first.tileset.definition | {"name": "short", "range": 2}
    row = copy_of(first, number=1001)
    row.tileset = TileSet.objects.create(name="short", definition=definition)
    row.save()
    assert 'value="other" selected' in client.get("/puzzles/booklet/?size=other").text
    book = pages(client, size="other")
    assert numbers(book, "Challenges") == [1001]
    assert "Shots fly 2 cells here." in book[1].extract_text()
    assert "Shots fly 2 cells here." in client.get("/puzzles/1001/").text
    assert "Shots fly" not in client.get("/puzzles/1/").text


def with_range(reach):
    return replace(PRINTED, tileset=replace(TILES, range=reach))


@pytest.mark.parametrize(
    ("ranges", "language", "said"),
    [
        ([1], "en", "from both sides, one cell along"),
        ([2, 2], "en", "up to two cells"),
        ([4], "en", "up to four cells"),
        ([2], "fr", "jusqu’à deux cases"),
        ([2, 3], "en", "Where shots fly another distance, it says so under the board."),
    ],
)
def test_the_first_page_gives_the_range_of_the_booklets_tiles(ranges, language, said):
    with translation.override(language):
        content = booklet([Entry(1, "", with_range(reach), ()) for reach in ranges], "a4")
    assert said in " ".join(PdfReader(BytesIO(content)).pages[0].extract_text().split())


def test_the_editor_and_the_picture_give_an_unusual_range_with_the_goal(site):
    owner = Owner(range=2)
    assert "Shots fly 2 cells here." in owner.client.get(owner.url + "editor/").text
    assert b"Shots fly 2 cells here." in svg_file(with_range(2), "Reef")
