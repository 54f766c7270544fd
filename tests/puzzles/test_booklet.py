import re
from io import BytesIO

import pytest
from pypdf import PdfReader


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
        ({"mode": "truce"}, "valid choice"),
    ],
)
def test_a_bad_selection_names_its_cause(site, client, query, cause):
    response = client.get("/puzzles/booklet.pdf", query)
    assert (response.status_code, cause in response.text) == (400, True)
