"""The deck that ships with the site."""

from functools import cache
from pathlib import Path

from .deck_file import read_deck
from .engine.cards import Card

DECK = Path(__file__).parent / "data" / "deck.csv"


@cache
def standard_deck() -> tuple[Card, ...]:
    return read_deck(DECK.read_bytes()).cards
