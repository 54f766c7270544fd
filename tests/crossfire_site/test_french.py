import ast
import json
import re
from html import unescape
from html.parser import HTMLParser
from io import BytesIO
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from pypdf import PdfReader

from crossfire_site.hosting.mail import send_due
from tests import pages, translations
from tests.armada import Game
from tests.support import TOP

FRENCH = {"Accept-Language": "fr-FR,fr;q=0.9,en;q=0.5"}
SAME_IN_BOTH = {"Crossfire", "Armada", "Morgan", "English", "Français", "UTC", "Buchholz"}
MONTHS = {"Jan", "Oct", "Nov"}


def fields(*texts):
    return set(re.findall(r"%\(\w+\)[.\d]*[sr]|%%", " ".join(texts)))


@pytest.mark.parametrize("file", translations.catalogues(), ids=lambda file: file.parts[-3])
def test_every_marked_string_is_translated_and_compiled(file):
    catalogue, wrong = translations.read(file), []
    for message in filter(lambda message: message.id, translations.marked()):
        found = catalogue.get(message.id, message.context)
        ids = message.id if message.pluralizable else (message.id,)
        strings = translations.strings_of(found) if found and not found.fuzzy else ("",)
        if not all(strings) or fields(*strings) != fields(*ids):
            wrong.append(message.id)
    assert wrong == [], "Run scripts/translations, translate these, and run it again."
    assert file.with_suffix(".mo").read_bytes() == translations.compiled(catalogue)


def test_each_fault_of_a_file_is_a_template_with_just_its_values():
    calls = [
        node
        for game in ("puzzles", "cardgame")
        for file in (TOP / game).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "InvalidInput"
    ]
    assert calls
    for call in calls:
        given = {f"%({keyword.arg})s" for keyword in call.keywords}
        assert fields(ast.literal_eval(call.args[0])) == given, ast.unparse(call)


CHALLENGES, DECKS = "/admin/puzzles/challenge/import/", "/admin/cardgame/deck/import/"
HEADER = "id,name,colour,cost,firepower,energy,power,lights\n"


@pytest.mark.parametrize(
    ("url", "content", "cause"),
    [
        (
            CHALLENGES,
            '{"a": 1 "b": 2}',
            "ligne 1 : ce n’est pas du JSON à la colonne 9 : il manque",
        ),
        (CHALLENGES, '{"tileset": "classic"}', "ligne 1 : mode : ce champ manque"),
        (CHALLENGES, '{"clues": {"navy": ["%s"]}}', 'clues : navy : "%s" n’est pas une case'),
        (DECKS, HEADER + "A,A,red,9,1,1,tow,F", "ligne 2 : cost : doit être un nombre entier de 0"),
        ("/cards/upload/", '{"format": 1, "cards": [{}], "pile": []}', 'cards[0] : il manque "id"'),
    ],
)
def test_the_faults_of_a_file_are_french(site, author_client, url, content, cause):
    files = {name: SimpleUploadedFile("mine", content.encode()) for name in ("file", "record")}
    page = author_client.post(url, files, headers=FRENCH)
    assert cause in unescape(page.text).replace("\xa0", " ")


def test_the_illegal_step_of_a_record_is_explained_in_french(site, client):
    game = Game()
    game.step(game.south, "build S01 b1")
    list(game.play_out(Random(1)))
    record = client.get(game.url + "record.json").json() | {"steps": ["build S01 a1"]}
    file = SimpleUploadedFile("mine", json.dumps(record).encode())
    page = client.post("/cards/upload/", {"record": file}, headers=FRENCH)
    assert "Le coup 1 de ce relevé n’est pas permis. Un vaisseau" in page.text


class Texts(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found = set()
        self.is_code = False  # within an element that says it is in no language
        self.feed(page.text)

    def handle_data(self, text):
        if not self.is_code:
            self.found.add(text.strip())

    def handle_endtag(self, tag):
        self.is_code = False

    def handle_starttag(self, tag, attributes):
        self.is_code |= ("translate", "no") in attributes
        said = ("aria-label", "title", "alt", "placeholder")
        self.found |= {value for name, value in attributes if name in said and value}


def test_no_page_shows_a_string_that_was_never_marked(site, client, member, member_client):
    catalogue = translations.read(translations.catalogues()[0])
    alike = SAME_IN_BOTH | MONTHS | {one.id for one in catalogue if one.id == one.string}
    left = set()
    for visitor, urls in [
        (client, pages.visit_all(client)),
        (member_client, pages.of_member(member)),
    ]:
        for url in urls:
            english, french = (Texts(visitor.get(url, headers=one)).found for one in ({}, FRENCH))
            left |= {
                (url, text)
                for text in english & french
                if set(re.findall(r"[^\W\d]{3,}", text)) - alike
            }
    assert {text for _, text in left} <= {member.email, member.pending_email}, left


def test_each_player_reads_a_match_in_their_own_language(site):
    game = Game()
    game.north.post("/account/language/", {"language": "fr"})
    game.step(game.south, "build S01 b1")
    assert "Built Lookout on b1." in game.south.get(game.url).text
    assert "Construction\xa0: Vigie en b1." in game.north.get(game.url).text


def test_the_switch_beats_the_browser_and_stays_on_the_site(site):
    client = Client(headers=FRENCH)
    assert '<html lang="fr" ' in client.get("/").text
    assert (
        client.post("/account/language/", {"language": "en", "next": "//elsewhere.example/"}).url
        == "/"
    )
    assert '<html lang="en" ' in client.get("/").text


def test_mails_and_the_booklet_are_french(site, member_client, mailoutbox):
    member_client.post("/account/turn-mail/", {"wanted": "yes"}, headers=FRENCH)
    game = Game(host=member_client, time="1d")
    send_due()
    game.step(game.south, "build S01 b1")
    send_due()
    Client().post("/account/reset/", {"email": "morgan@example.com"}, headers=FRENCH)
    send_due()
    assert [mail.subject[:15] for mail in mailoutbox] == ["À vous de jouer", "Réinitialisez v"]
    booklet = member_client.get("/puzzles/booklet.pdf?numbers=1", headers=FRENCH).content
    assert "La Royale l’emporte" in PdfReader(BytesIO(booklet)).pages[0].extract_text()


@pytest.mark.once
def test_no_drawing_gets_a_decimal_comma(site, client):
    for url in pages.visit_all(client):
        page = client.get(url, headers=FRENCH).text
        assert not re.search(r' (?:c?[xy]|d|transform|viewBox|data-seconds)="[^"]*\d,\d', page), url
