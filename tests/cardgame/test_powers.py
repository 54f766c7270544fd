"""Each power is in every place that the recipe in CONTRIBUTING.md lists."""

import pytest
from django.conf import settings

from cardgame import words
from cardgame.engine.cards import Power
from cardgame.engine.powers import ACTIONS
from cardgame.engine.steps import GRAMMAR
from cardgame.presenters import advice, log

STATIC = settings.BASE_DIR / "static"

TABLES = {
    "steps.GRAMMAR": GRAMMAR,
    "powers.ACTIONS": ACTIONS,
    "words.POWERS": words.POWERS,
    "words.POWER_NEEDS": words.POWER_NEEDS,
    "log.SENTENCES": log.SENTENCES,
    "advice.ORDERS": advice.ORDERS,
}
FILES = {
    "art/sky.svg": '<symbol id="{}"',
    "art/ships.svg": 'id="fitting-{}"',
    "js/table/flourish.js": "  {}: (",
    "js/sound.js": "  {}: [",
}


@pytest.mark.parametrize("power", Power)
def test_a_power_has_its_rule_words_art_motion_and_sound(power):
    missing = [name for name, table in TABLES.items() if power not in table]
    has_target = len(GRAMMAR.get(power, ())) > 1
    if has_target and power not in words.POWER_QUESTIONS:
        missing.append("words.POWER_QUESTIONS")
    for name, entry in FILES.items():
        if entry.format(power) not in (STATIC / name).read_text():
            missing.append(f"static/{name}")
    assert missing == []
