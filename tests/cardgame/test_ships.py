"""Each card's picture, composed from the parts in art/ships.svg."""

import gzip
from dataclasses import replace
from io import BytesIO
from itertools import combinations, product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from django.contrib.staticfiles import finders
from PIL import Image

from cardgame.builtin import standard_deck
from cardgame.deck_file import PLAIN_CARD
from cardgame.engine.cards import MAX_COLOURS, Power
from cardgame.pdf.sprites import ship_png
from cardgame.presenters.cards import SKIES, faces, picture_of

pytestmark = pytest.mark.once

SPRITE = Path(finders.find("art/ships.svg")).read_bytes()


def pixels(picture):
    """The ship as small as on a phone's grid, where it has no sky of its own."""
    plain = picture._replace(sky="sky-0")
    image = Image.open(BytesIO(ship_png(plain, 0, width=48)))
    return np.asarray(image.convert("RGB"), dtype=int)


def differing_pixels(one, other):
    return int((abs(one - other).max(axis=2) > 40).sum())


def test_all_48_standard_ships_differ_even_when_tiny():
    drawn = {face.name: pixels(face.picture) for face in faces(standard_deck()).values()}
    alike = [
        (one, other)
        for one, other in combinations(drawn, 2)
        if differing_pixels(drawn[one], drawn[other]) < 40
    ]
    assert (len(drawn), alike) == (48, [])


@pytest.mark.parametrize(
    ("field", "values"),
    [("firepower", range(10)), ("power", Power), ("cost", range(4)), ("energy", (0, 3, 9))],
)
def test_a_cards_numbers_and_power_show_in_its_picture(field, values):
    cards = [replace(PLAIN_CARD, **{field: value}) for value in values]
    drawn = [pixels(picture_of(card, 0)) for card in cards]
    assert all(differing_pixels(*pair) for pair in combinations(drawn, 2))


def test_every_card_that_a_deck_allows_has_its_parts_and_no_part_is_unused():
    root = ElementTree.fromstring(SPRITE)
    wanted = {part.get("href")[1:] for part in root.iter() if part.get("href")}
    wanted |= {f"sky-{sky}" for sky in range(SKIES)}
    for suit, cost, number, power in product(range(MAX_COLOURS), range(5), range(10), Power):
        card = replace(PLAIN_CARD, cost=cost, firepower=number, energy=number, power=power)
        wanted |= set(picture_of(card, suit).parts)
    assert wanted == {part.get("id") for part in root}


def test_the_parts_are_light():
    assert len(gzip.compress(SPRITE)) < 8_000
