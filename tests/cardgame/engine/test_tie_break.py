import pytest

from cardgame.engine import battle
from cardgame.engine.cards import Rules
from cardgame.engine.drawing import draw
from cardgame.engine.errors import InvalidInput
from cardgame.engine.notation import read_rules, write_rules
from cardgame.engine.table import Ending
from tests.armada import CARDS, dealt


def fought(south, north, **rules):
    """Each side is its ships' firepower, by cell."""
    unused = list(CARDS.values())
    fleets = {}, {}
    for fleet, wanted in zip(fleets, (south, north), strict=True):
        for cell, firepower in wanted.items():
            card = next(card for card in unused if card.firepower == firepower)
            unused.remove(card)
            fleet[cell] = card.id
    state = dealt(fleets=fleets, **rules)
    state.table.ending = Ending.CARD
    return state


@pytest.mark.parametrize(
    ("south", "north", "without", "with_it"),
    [
        ({"a1": 4}, {"b1": 2}, "draw", "south"),
        ({"a1": 2}, {"b1": 4}, "draw", "north"),
        ({"a1": 3}, {"b1": 3}, "draw", "draw"),
        ({"a1": 1, "b1": 1}, {"c1": 6}, "south", "south"),
        ({}, {}, "draw", "draw"),
    ],
)
def test_total_strength_settles_only_a_level_count(south, north, without, with_it):
    assert battle.result(fought(south, north).table) == without
    assert battle.result(fought(south, north, tie_break=True).table) == with_it


def test_the_drawing_says_that_the_tie_break_decided():
    drawn = draw(fought({"a1": 4}, {"b1": 2}, tie_break=True))
    assert drawn.endswith("south wins the tie-break, with a strength of 5 to 3")


def test_it_is_written_only_when_it_is_on():
    assert "tie_break" not in write_rules(read_rules({"tie_break": False}))
    assert read_rules({}) == Rules(tie_break=False)
    assert write_rules(read_rules({"tie_break": True}))["tie_break"] is True


@pytest.mark.parametrize("value", [1, 0, "true", None, []])
def test_it_must_be_true_or_false(value):
    with pytest.raises(InvalidInput, match="tie_break must be true or false"):
        read_rules({"tie_break": value})
