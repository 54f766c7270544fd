"""Other decks and grids to train on, so that the network can play whatever the studio makes."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from string import ascii_lowercase

from ...engine.cards import LIGHTS, MAX_COLOURS, Card, Power, Rules


def variant(cards: Sequence[Card], random: Random) -> tuple[Rules, list[Card]]:
    """Other rules, other cards, or both."""
    kind = random.choice(["rules", "cards", "both", "both"])
    rules = Rules() if kind == "cards" else _rules(random)
    deck = cards if kind == "rules" else _cards(random)
    payable = [replace(card, cost=min(card.cost, rules.hand_limit - 1)) for card in deck]
    return replace(rules, tie_break=random.random() < 0.5), payable


def _rules(random: Random) -> Rules:
    columns = random.choice([1, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 9])
    letters = ascii_lowercase[:columns]
    count = random.randint(1, min(columns, random.choice([3, 5, 9])))
    start = (columns - count) // 2
    exits = random.choice([letters[start : start + count], "".join(random.sample(letters, count))])
    hand_limit = random.choice([1, 2, 3, 4, 4, 5, 5, 5, 5, 6, 6, 7, 8])
    return Rules(
        columns=columns,
        rows=random.choice([1, 2, 2, 3, 3, 4, 4, 5, 6]),
        exits=tuple(sorted(exits)),
        opening_hand=random.randint(hand_limit // 2, hand_limit),
        hand_limit=hand_limit,
        markers=random.choice([0, 4, 10, 20, 30, 50, 50, 50, 50, 100]),
        blanks=random.choice([0, 1, 3, 3, 5]),
        stall_turns=random.choice([2, 6, 12, 20, 20, 20, 30]),
    )


def _cards(random: Random) -> list[Card]:
    colours = random.randint(1, MAX_COLOURS)
    powers = random.choice([list(Power), random.sample(list(Power), random.randint(1, 6))])
    weakest, strongest = random.choice([(0, 9), (0, 9), (1, 6), (0, 3), (2, 7), (5, 9)])
    most_cost = random.randint(0, 4)
    most_energy = random.choice([1, 3, 4, 6, 9])
    most_lights = random.choice([2, 3, 4, 8])
    return [
        Card(
            id=f"V{number}",
            name="",
            colour=str(random.randrange(colours)),
            cost=random.randint(0, most_cost),
            firepower=random.randint(weakest, strongest),
            energy=random.randint(0, most_energy),
            power=random.choice(powers),
            lights=tuple(random.sample(list(LIGHTS), random.randint(0, most_lights))),
        )
        for number in range(random.randint(20, 64))
    ]
