"""The deck that ships with the site."""

from functools import cache
from pathlib import Path

from .deck_file import read_deck
from .engine.cards import Card, Rules

DECK = Path(__file__).parent / "data" / "deck.csv"

STANDARD_RULES = Rules(tie_break=True)
"""A record or a deck file that does not name the tie-break has none, so `Rules()` has it off."""


@cache
def standard_deck() -> tuple[Card, ...]:
    return read_deck(DECK.read_bytes()).cards
