"""Matches with a known deal, for the tests of pages and routes."""

from dataclasses import replace

from django.test import Client

from cardgame.deck_file import read_deck
from cardgame.engine.cards import BATTLE, Rules
from cardgame.engine.notation import write_cards, write_rules
from cardgame.engine.positions import write_snapshot
from cardgame.engine.state import State
from cardgame.engine.table import Ship
from cardgame.models import Match
from tests.support import DATA, HTMX

JSON = {"Accept": "application/json"}

FULL_HANDED = (
    *("build S13 b1", "build S07 b1"),
    *("move b1 b2", "end", "move b1 b2", "end"),
    *("move b2 b3", "end"),
)

CARDS = {card.id: card for card in read_deck((DATA / "deck.csv").read_bytes()).cards}
"""A deck of the tests' own, so that tuning the standard one changes none of them."""


def pile_with(*top):
    return [*top, *(card for card in CARDS if card not in top), BATTLE]


def dealt(south=(), north=(), fleets=({}, {}), discard=(), pile=None, **rules):
    """A position laid out by hand, south to move. A ship is an id, or an id and its markers."""
    state = State.deal(replace(Rules(), **rules), list(CARDS.values()), pile_with())
    used = {*south, *north, *discard}
    for seat, fleet in enumerate(fleets):
        for cell, ship in fleet.items():
            card, markers = (ship, 0) if isinstance(ship, str) else ship
            state.table.fleets[seat][cell] = Ship(CARDS[card], markers)
            state.table.supply -= markers
            used.add(card)
    state.hands = list(south), list(north)
    state.table.discard = list(discard)
    state.pile = (pile or [card for card in pile_with() if card not in used])[::-1]
    return state


def set_position(code, state):
    Match.objects.filter(code=code).update(
        snapshot=write_snapshot(state),
        rules=write_rules(state.table.rules),
        cards=write_cards(state.table.cards.values()),
    )


def set_deal(code, pile):
    Match.objects.filter(code=code).update(deal=pile)
    set_position(code, State.deal(Rules(), list(CARDS.values()), pile))


class Game:
    """Two guests at a started match, by Django's test client."""

    def __init__(self, state=None, host=None, guest=None, **terms):
        host, guest = host or Client(), guest or Client()
        self.url = host.post("/cards/new/", {"opponent": "friend"} | terms).url
        self.code = self.url.split("/")[2]
        guest.post(self.url + "join/")
        is_south = self.view(host)["seat"] == "south"
        self.south, self.north = (host, guest) if is_south else (guest, host)
        if state:
            set_position(self.code, state)
        else:
            set_deal(self.code, pile_with())

    @property
    def match(self):
        return Match.objects.get(code=self.code)

    def view(self, client):
        return client.get(self.url + "view.json").json()

    def step(self, client, step, number=None, htmx=True):
        number = self.match.number if number is None else number
        data = {"number": number, "step": step}
        return client.post(self.url + "step/", data, headers=HTMX if htmx else {})

    def open(self):
        """Each has a turn, so that the match can be won and lost."""
        self.step(self.south, "build S01 b1")
        self.step(self.north, "build S07 b1")
        return self

    def play_full_handed(self, steps=None):
        """From the sixth step no card is drawn, so a turn's last step can be taken back."""
        set_deal(self.code, pile_with("S13"))
        for step in FULL_HANDED[:steps]:
            assert self.step(getattr(self, self.match.to_move), step, htmx=False).status_code == 302
        return self

    def seat_south(self, client):
        if client is not self.south:
            match = self.match
            Match.objects.filter(pk=match.pk).update(south=match.north, north=match.south)
            self.south, self.north = self.north, self.south
        return self

    def play_out(self, random, most=10_000):
        """Play random legal steps, yielding after each."""
        for _ in range(most):
            if not (to_move := self.match.to_move):
                return
            client = getattr(self, to_move)
            step = random.choice(self.view(client)["legal"])
            assert self.step(client, step, htmx=False).status_code == 302
            yield step
