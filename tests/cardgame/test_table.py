import re

import pytest

from cardgame.engine.table import Seat
from cardgame.engine.view import View
from cardgame.presenters.table import TablePage
from tests.armada import Game, dealt


def page(state, seat=Seat.SOUTH, pointed=""):
    return TablePage(View.of(state, seat), ("S", "N"), (), pointed.split())


def looks(table):
    squares = [square for side in (table.near, table.far) for row in side.rows for square in row]
    return {thing.name: thing.control.look for thing in (*squares, *table.hand) if thing.control}


def test_each_player_has_their_own_fleet_at_the_bottom_and_lights_point_the_way_on_screen():
    state = dealt(fleets=({"b1": "S05"}, {}))  # lit forward and right
    south, north = page(state), page(state, Seat.NORTH)
    assert south.near.rows[2][1].face.lights == [1, 0, 1, 0, 0, 0, 0, 0]
    assert north.far.rows[0][3].face.lights == [0, 0, 0, 0, 1, 0, 1, 0]
    assert [column.letter for column in north.columns] == list("edcba")


def test_only_legal_targets_light_up():
    state = dealt(south=["S01", "S06"], fleets=({"b1": "S05", "c1": ("S07", 1)}, {}))
    assert looks(page(state)) == {"card:S01": "ready", "own:b1": "ready"}
    assert looks(page(state, pointed="own:b1")) == {
        "own:b1": "chosen",
        "own:b2": "lit",
        "card:S01": "",
    }
    assert looks(page(state, Seat.NORTH)) == {}


def test_a_payment_can_be_taken_back_and_is_sent_only_on_confirming():
    state = dealt(south=["S01", "S02", "S03", "S04"])
    paid = page(state, pointed="card:S04 own:c1 card:S03 card:S01")
    assert [held.paid for held in paid.hand] == [True, False, True, False]
    assert paid.hand[2].control.draft == "card:S04 own:c1 card:S01"
    assert [button.control.step for button in paid.prompt.buttons] == ["build S04 c1 S03 S01", ""]


def test_building_over_a_ship_warns_and_waits():
    table = page(dealt(south=["S01"], fleets=({"b1": "S05"}, {})), pointed="card:S01 own:b1")
    assert "Cartographer will be scrapped" in table.prompt.text


@pytest.mark.parametrize(
    ("ship", "step", "said"),
    [
        ("S05", "move c1 c2", "Cartographer moved from c1 to c2."),
        ("S05", "scout c1", "Cartographer scouted, and drew a card."),
        (
            "S08",
            "launch c1 S02 b1 S01",
            "Ferry launched Courier on b1. Tug was scrapped to make room. Paid with Lookout.",
        ),
        ("S15", "tow c1 b1 a1", "Drover towed Tug from b1 to a1."),
        ("S15", "tow c1 c1 c2", "Drover towed itself from c1 to c2."),
        ("S20", "push c1 c2 c3", "Zephyr pushed Ram from c2 to c3."),
        ("S26", "recharge c1 enemy c2", "Dynamo recharged Ram, of the facing fleet."),
        ("S32", "drain c1 c2", "Leech drained Ram."),
        ("S38", "salvage c1", "Ragpicker salvaged Volcano from the discard pile."),
        ("S44", "block c1 a3", "Ember was scrapped to block a3 on the facing grid."),
    ],
)
def test_the_log_is_in_plain_words(site, ship, step, said):
    fleets = {"c1": ship, "b1": "S14"}, {"c2": ("S22", 1)}
    game = Game(dealt(south=["S01", "S02"], fleets=fleets, discard=["S48"]))
    game.step(game.south, step)
    assert re.findall(r"<b>Opponent</b> · (.*)</li>", game.north.get(game.url).text) == [said]
