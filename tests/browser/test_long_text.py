"""The longest text that people can store, with nowhere to break it, fits a small phone."""

from dataclasses import replace
from random import Random

import pytest
from django.test import Client

from cardgame.deck_file import LONGEST_NAME
from cardgame.engine.cards import BATTLE, Rules
from cardgame.engine.state import State
from cardgame.models import Deck, Match
from crossfire_site.accounts.models import User
from puzzles.models import Challenge, Collection, TileSet
from tests.armada import CARDS, Game, pile_with, set_position
from tests.browser.looking import FIND_FAULTS

pytestmark = [pytest.mark.browser, pytest.mark.once]

LONG_CARD_NAME = "W" * LONGEST_NAME


def longest(model, field, letter="W"):
    return letter * model._meta.get_field(field).max_length


def member_named(letter, **fields):
    name = longest(User, "username", letter)
    address = f"{letter * 64}@{letter * 63}.example.com"
    client = Client()
    client.force_login(User.objects.create_user(name, address, **fields))
    return client


@pytest.fixture
def deck(server):
    standard = Deck.objects.get()
    cards = [card | {"name": LONG_CARD_NAME} for card in standard.cards]
    name = longest(Deck, "name")
    return Deck.objects.create(name=name, rules=standard.rules, cards=cards, is_published=True)


@pytest.fixture
def challenge(server):
    Challenge.objects.filter(number=1).update(title=longest(Challenge, "title"))
    challenge = Challenge.objects.get(number=1)
    shelf = Collection.objects.create(title=longest(Collection, "title"))
    shelf.entries.create(challenge=challenge, position=1)
    return challenge


@pytest.fixture
def look_at(page_of):
    def look(client, urls):
        page = page_of(client, phone=True, reduced_motion="reduce")
        page.set_viewport_size({"width": 360, "height": 640})
        found = []
        for url in urls:
            assert page.goto(url).ok, url
            page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
            found += [f"{url} {fault}" for fault in page.evaluate(FIND_FAULTS)]
        assert not found, "\n".join(found)

    return look


def test_names_addresses_and_decks_on_armadas_pages(look_at, deck):
    me, rival = member_named("W"), member_named("M")
    terms = {"host": me, "guest": rival, "time": "10+20"}
    waiting, over, stopped = (Game(deck=deck.name, **terms) for _ in range(3))
    cards = [replace(card, name=LONG_CARD_NAME) for card in CARDS.values()]
    set_position(waiting.code, State.deal(Rules(), cards, pile_with()))
    short_pile = [*list(CARDS)[:12], BATTLE]
    set_position(over.code, State.deal(Rules(), cards[:12], short_pile))
    Match.objects.filter(code=over.code).update(deal=short_pile)
    rated = Game(rated="on", **terms)
    for game in (waiting, stopped, rated):
        list(game.play_out(Random(1), 8))
    while getattr(waiting, waiting.match.to_move) is me:
        list(waiting.play_out(Random(1), 1))
    list(over.play_out(Random(1)))
    rival.post(waiting.url + "draw/")
    rival.post(waiting.url + "say/", {"phrase": "luck"})
    rival.post(over.url + "rematch/")
    for game in (stopped, rated):
        rival.post(game.url + "resign/")
    invitation = rival.post("/cards/new/", {"opponent": "anyone", "deck": deck.name}).url
    tables = [waiting.url, over.url, stopped.url, rated.url, invitation]
    lists = ["/cards/", "/cards/leaderboard/", f"/players/{longest(User, 'username')}/"]
    others = [invitation + "deck/", waiting.url + "log/", over.url + "replay/?at=5", "/account/"]
    look_at(me, tables + lists + others)
    look_at(Client(), [waiting.url])


def test_titles_on_the_puzzles_pages(look_at, challenge, client):
    url = challenge.get_absolute_url()
    shelf = Collection.objects.get().get_absolute_url()
    client.post(url + "lay/", challenge.solution[0])
    urls = ["/", "/puzzles/", url, url + "solution/", "/puzzles/collections/", shelf]
    look_at(client, [*urls, "/puzzles/booklet/"])


def test_all_of_them_in_the_studio(look_at, deck, challenge):
    admin = member_named("W", is_staff=True, is_superuser=True)
    TileSet.objects.filter(pk=challenge.tileset_id).update(name=longest(TileSet, "name"))
    urls = ["/admin/"]
    for row in (deck, challenge, challenge.tileset, Collection.objects.get(), User.objects.get()):
        listing = f"/admin/{row._meta.app_label}/{row._meta.model_name}/"
        urls += [f"{listing}?q=WWW", f"{listing}{row.pk}/change/"]
    look_at(admin, [*urls, f"/admin/cardgame/deck/{deck.pk}/delete/"])


@pytest.mark.parametrize("length", range(20, 44, 4))
def test_an_address_wraps_between_its_parts(look_at, server, client, length):
    address = f"{'.'.join(['ab'] * 20)[-length:]}@students.university.example.org"
    client.force_login(User.objects.create_user("Kit", address))
    look_at(client, ["/account/"])


def test_the_browser_sees_none_of_the_machines_fonts(visitor):
    widths = visitor().evaluate("""() => {
      const pen = document.createElement("canvas").getContext("2d");
      return ["serif", "sans-serif", "monospace", "Liberation Sans", "Noto Sans"].map((family) => {
        pen.font = `100px ${family}, sans-serif`;
        return Math.round(pen.measureText("Crossfire").width);
      });
    }""")
    assert len(set(widths)) == 1
