"""Every standard card is legible at the sizes that the table gives it, in all three browsers."""

from pathlib import Path

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from cardgame.models import Deck
from tests import webdrivers

pytestmark = pytest.mark.once

MEASURE = Path(__file__).with_name("cards.js").read_text().strip().removesuffix(";")
WIDE = [(68, 50), (74, 66), (98, 70), (120, 85)]
TALL = [(64, 0), (72, 0), (92, 0), (184, 0)]
SOUND = {"cards": 48, "faults": []}


@pytest.mark.browser
@pytest.mark.parametrize("locale", ["en", "fr"])
def test_names_powers_and_markers_fit(visitor, locale):
    page = visitor(locale=locale)
    page.goto("/cards/deck/")
    assert page.evaluate(MEASURE, WIDE + TALL) == SOUND


@pytest.mark.browser
def test_every_power_fits_beside_the_most_markers(visitor):
    cards = [card | {"energy": 9, "firepower": 9} for card in Deck.objects.get().cards]
    Deck.objects.update(cards=cards)
    page = visitor(locale="fr")
    page.goto("/cards/deck/")
    assert page.evaluate(MEASURE, WIDE + TALL) == SOUND


@pytest.mark.other_browsers
@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_they_fit_and_have_their_ships_in_other_browsers(server, name):
    with getattr(webdrivers, name)() as driver:
        driver.get(f"{server}/cards/deck/")
        has_art = "return document.querySelector('.art g')?.getBBox().width"
        WebDriverWait(driver, 15).until(lambda _: driver.execute_script(has_art))
        assert driver.execute_script(f"return (\n{MEASURE})(arguments[0])", WIDE + TALL) == SOUND
