"""The deck that ships with the site."""

import csv
from functools import cache
from pathlib import Path

from .engine.cards import Card
from .engine.notation import read_card

DECK = Path(__file__).parent / "data" / "deck.csv"


@cache
def standard_deck() -> tuple[Card, ...]:
    return read_deck(DECK)


def read_deck(path: Path) -> tuple[Card, ...]:
    with path.open(encoding="utf-8", newline="") as file:
        return tuple(
            read_card(
                {
                    **row,
                    **{name: int(row[name]) for name in ("cost", "firepower", "energy")},
                    "lights": row["lights"].split(),
                }
            )
            for row in csv.DictReader(file)
        )
