import csv
import json
from dataclasses import replace
from io import BytesIO, StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from pypdf import PdfReader

from cardgame.bots.measuring.balance import Findings
from cardgame.deck_file import DeckFile, read_deck
from cardgame.engine.cards import Rules
from cardgame.engine.notation import read_record, write_cards, write_rules
from cardgame.models import Deck, LabRun, Match
from cardgame.services.decks import load_builtin_deck
from cardgame.services.lab import work_on_runs
from crossfire_site.core.digests import digest
from crossfire_site.core.imports import Rejected
from tests.studio.support import fields_on
from tests.support import DATA, HTMX, field, run_command, vectors

ADMIN = "/admin/cardgame/deck/"
CLEAN = (DATA / "deck.csv").read_text().replace("Lookout", "Écume")
ROWS = list(csv.reader(StringIO(CLEAN)))
NAMES = ["=1+1", "<b>", "'=1", "-2", "@x", 'a, "b"; c', "'tis"]


def sheet(rows, **dialect):
    csv.writer(file := StringIO(), **dialect).writerows(rows)
    return file.getvalue()


SAVED = {
    "semicolons": sheet(ROWS, delimiter=";"),
    "tabs, quoted": sheet(ROWS, delimiter="\t", quoting=csv.QUOTE_ALL),
    "sep line": "sep=:\r" + sheet(ROWS, delimiter=":", lineterminator="\r"),
    "title, empty rows": "My deck: name, cost,,\n\n" + CLEAN.replace("\nS1", "\n,,,\n\nS1"),
    "spaces": CLEAN.replace(",", " , "),
    "order, empty columns": sheet(["", *row[::-1], ""] for row in ROWS),
    "case": sheet(
        [[*map(str.title, ROWS[0])], *([*r[:2], *map(str.swapcase, r[2:])] for r in ROWS[1:])]
    ),
    "color, points": CLEAN.replace("colour", "color").replace(",2,", ",2.0,"),
    "decimal commas": sheet(ROWS, delimiter=";").replace(";2;", ";2,0;"),
}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("way", SAVED)
def test_files_as_people_save_them(way, encoding):
    assert read_deck(SAVED[way].encode(encoding)).canonical == CLEAN


@pytest.mark.parametrize(
    ("content", "causes"),
    [
        (b"PK\x03\x04...", ["Save As"]),
        (b"", ["No line is a header"]),
        (b" " * 1_000_001, ["1 MB"]),
        ((CLEAN * 5).encode(), ["at most 200"]),
        (
            CLEAN.replace("cost", "color").encode(),
            ["more than one column “colour”", "no column “cost”"],
        ),
        (CLEAN.replace("Courier", "A, B").encode(), ["line 3: it has more cells"]),
        (
            (CLEAN + "x y,,red,5,1.5,,fly,Q\n" + sheet(ROWS[1:2])).encode(),
            [*(f"line 50: {name}" for name in ROWS[0] if name != "colour"), "line 51: id: line 2"],
        ),
        (CLEAN.replace("Volcano", '"Volcano').encode(), ["line 49: a quote"]),
        (
            CLEAN.replace("lights", "lights,,").replace("F FL FR", "F,FL", 1).encode(),
            ["line 3: it has more"],
        ),
        (sheet(ROWS[:5]).encode(), ["at least 9 cards"]),
    ],
    ids=len,
)
def test_every_fault_is_named(content, causes):
    with pytest.raises(Rejected) as rejected:
        read_deck(content)
    assert all(cause in fault for cause, fault in zip(causes, rejected.value.faults, strict=True))


def test_a_record_is_read_in_any_letter_case():
    clean = vectors("replay")[0]
    loud = json.loads(json.dumps(clean))
    loud["pile"], loud["steps"] = (
        [word.swapcase() for word in loud[key]] for key in ("pile", "steps")
    )
    for card in loud["cards"]:
        card.update(power=card["power"].upper(), colour=card["colour"].title())
    assert read_record(loud) == read_record(clean)


def test_names_stay_text_and_all_comes_back(site, author_client, tmp_path):
    cards = list(read_deck(CLEAN.encode()).cards)
    cards[: len(NAMES)] = (
        replace(card, name=name) for card, name in zip(cards, NAMES, strict=False)
    )
    text = DeckFile(Rules(columns=6, exits=("a", "f")), tuple(cards)).canonical
    assert not any(row[1].startswith(tuple("=-+@")) for row in csv.reader(StringIO(text)))
    (file := tmp_path / "odd.csv").write_text(text)
    assert run_command("import_deck", file, "--dry-run")[1] == text
    assert "1 added" in run_command("import_deck", file)[2]
    assert "1 there already" in run_command("import_deck", file)[2]
    deck = Deck.objects.get(name="odd")
    assert [card["name"] for card in deck.cards[: len(NAMES)]] == NAMES
    assert run_command("export_deck", "--name", "odd")[1] == text
    assert author_client.get(f"{ADMIN}{deck.pk}/deck.csv").content.decode("utf-8-sig") == text
    assert (
        '<span class="name">&lt;b&gt;</span>' in author_client.get(f"{ADMIN}{deck.pk}/change/").text
    )
    pages = PdfReader(BytesIO(author_client.get(f"{ADMIN}{deck.pk}/deck.pdf").content)).pages
    assert {*NAMES, cards[-1].name} <= {
        line for page in pages for line in page.extract_text().split("\n")
    }


def test_a_file_called_standard_does_not_replace_the_standard_deck(site, author_client):
    before = Deck.objects.get().cards
    preview = author_client.post(
        ADMIN + "import/", {"file": SimpleUploadedFile("standard.csv", CLEAN.encode())}
    )
    assert (preview.text.count('class="card '), Deck.objects.count()) == (48, 1)
    author_client.post(ADMIN + "import/", {"carried": field(preview, "carried")})
    assert [deck.cards == before for deck in Deck.objects.all()] == [True, False]


@pytest.mark.parametrize(("file", "name"), [("variant.csv", "variant"), ("standard.csv", "deck-")])
def test_the_same_cards_under_another_name_are_another_deck(site, tmp_path, file, name):
    for one, flags in [("storm.csv", ()), (file, ("--publish",))]:
        (tmp_path / one).write_text(CLEAN)
        said = run_command("import_deck", tmp_path / one, *flags)[2]
    assert "same cards and rules as “storm”" in said
    assert not Deck.objects.get(name="storm").is_published
    assert Deck.objects.get(name__startswith=name).is_published


def test_no_two_decks_differ_only_in_letter_case(site, author_client):
    page = author_client.get(ADMIN + "add/")
    author_client.post(ADMIN + "add/", form(page, name="Écume"))
    assert "Another deck has" in author_client.post(ADMIN + "add/", form(page, name="écume")).text


def form(page, **changes):
    card = {
        "name": "Kraken",
        "colour": "Red",
        "cost": 1,
        "firepower": 9,
        "energy": 2,
        "power": "tow",
    }
    fields = {f"card-{name}": value for name, value in card.items()} | {"card-lights": ["F", "BL"]}
    state = {name: field(page, name) for name in ("cards", "chosen")}
    return {
        "name": "Mine",
        "is_published": "on",
        **write_rules(Rules()),
        **state,
        **fields,
        **changes,
    }


def test_a_published_deck_is_played_unrated_and_the_match_keeps_it(
    site, author_client, member_client
):
    def start(**terms):
        return member_client.post("/cards/new/", {"opponent": "cadet", "deck": "Mine"} | terms)

    author_client.post(
        ADMIN + "add/", form(author_client.get(ADMIN + "add/"), is_published="", rows=2)
    )
    assert start().status_code == 422
    change = f"{ADMIN}{Deck.objects.get(name='Mine').pk}/change/"
    author_client.post(change, form(author_client.get(change), rows=2))
    assert start(opponent="friend", rated="on").status_code == 422
    url = start().url
    author_client.post(change, form(author_client.get(change), **{"card-name": "Minnow"}))
    played = member_client.get(url + "deck.json").json()
    assert (played["rules"]["rows"], played["cards"][0]["name"]) == (2, "Kraken")
    assert "Rows: 2" in member_client.get(url + "deck/").text
    assert start(opponent="anyone").url != Client().post("/cards/new/", {"opponent": "anyone"}).url
    assert Match.objects.filter(deck_name="Mine").count() == 2


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"columns": 3}, "has no column d"),
        ({"hand_limit": 4, "card-cost": 4}, "must cost less than the hand limit"),
        ({"card-name": ""}, "Name: it is empty"),
        ({"name": "Standard"}, "Another deck has that name"),
    ],
)
def test_a_broken_deck_is_not_saved(site, author_client, changes, cause):
    assert (
        cause
        in author_client.post(
            ADMIN + "add/", form(author_client.get(ADMIN + "add/"), **changes)
        ).text
    )
    assert Deck.objects.count() == 1


def test_a_card_that_is_refused_comes_back_as_it_was_typed(site, author_client):
    data = form(author_client.get(ADMIN + "add/"), **{"card-name": ""})
    shown = fields_on(author_client.post(ADMIN + "add/", data))
    typed = [shown[f"card-{name}"] for name in ("name", "firepower", "lights")]
    assert typed == [[""], ["9"], ["F", "BL"]]


def test_an_edit_of_the_standard_deck_survives_a_start_and_warns_a_second_author(
    site, author_client, client
):
    page = author_client.get(change := f"{ADMIN}{Deck.objects.get().pk}/change/")
    data = form(page, is_published="", seen=field(page, "seen"))
    assert author_client.post(change, data).status_code == 302
    assert "Someone else changed this" in author_client.post(change, data).text
    load_builtin_deck()
    assert "Kraken" in client.get("/cards/deck/").text
    assert client.post("/cards/new/").status_code == 302


def test_a_start_replaces_an_older_standard_deck_and_its_matches_keep_their_cards(site, client):
    shipped = Deck.objects.get()
    older = write_cards(read_deck(CLEAN.encode()).cards)
    Deck.objects.update(cards=older, shipped=digest([shipped.rules, older]))
    before = client.post("/cards/new/").url
    load_builtin_deck()
    after = client.post("/cards/new/").url
    played_with = [client.get(url + "deck.json").json()["cards"] for url in (before, after)]
    assert played_with == [older, shipped.cards]


def test_the_lab_runs_in_slices_and_can_be_cancelled(site, author_client):
    url = author_client.post(
        f"{ADMIN}{Deck.objects.get().pk}/lab/", {"level": "cadet", "games": 10}
    ).url
    for _ in range(3):
        assert work_on_runs(seconds=0)
    page = author_client.get(url, headers=HTMX).text
    assert "3 of 10 games" in page
    assert "every 2s" in page
    author_client.post(url, {"cancel": ""})
    assert not work_on_runs(seconds=0)
    assert "Cancelled." in author_client.get(url).text
    author_client.post(url, {"level": "cadet", "games": 10})
    work_on_runs(seconds=60)
    found = Findings(LabRun.objects.first().tally)
    assert (found.games, sum(found.lengths.values()), LabRun.objects.first().is_running) == (
        10,
        10,
        False,
    )


def test_findings_read_their_counts():
    found = Findings(
        {"game": 4, "first 1.0": 2, "first 0.5": 1, "first 0.0": 1, "built A": 3, "drew A 0.0": 4}
    )
    shown = found.first_seat, found.draws, found.card_use_when_drawn("A"), found.card_effect("A")
    assert [estimate.mean for estimate in shown] == [0.625, 0.25, 0.75, 0]
    assert found.card_effect("B") is None
