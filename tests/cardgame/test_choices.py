"""What is sent with the position agrees with the engine."""

import json
import re

import pytest
from django.test import Client

from cardgame.engine import battle
from cardgame.engine.legal import aims, cost
from cardgame.engine.play import play
from cardgame.engine.pointing import card_name, cell_name, path_of
from cardgame.engine.steps import Step
from cardgame.engine.view import View
from cardgame.presenters.table import TablePage
from tests.armada import CARDS, Game, dealt
from tests.cardgame.games import random_game


def leaves(node, path=()):
    if "step" in node:
        yield path, node
    for name, child in node.get("next", {}).items():
        yield from leaves(child, (*path, name))


def positions(seed):
    for index, (_, state) in enumerate(random_game(seed)):
        if index % 3 == 0 and not state.table.ending:
            view = View.of(state, state.table.mover)
            yield state, TablePage(view, ("S", "N"), ()).choices


def places(table, seat):
    """Of every card on the grids, as the seat sees them."""
    return {
        ship.card.id: cell_name(cell, owner != seat)
        for owner, fleet in enumerate(table.fleets)
        for cell, ship in fleet.items()
    }


@pytest.mark.parametrize("seed", range(12))
def test_the_tree_has_each_aim_once_and_a_reason_for_all_else(seed):
    for state, choices in positions(seed):
        table = state.table
        listed = {path: (leaf["step"], leaf["cost"]) for path, leaf in leaves(choices["tree"])}
        legal = aims(table, state.hand)
        assert listed == {path_of(aim): (str(aim), cost(table, aim)) for aim in legal}
        things = {*map(card_name, state.hand), *places(table, table.mover).values()}
        assert things - choices["tree"]["next"].keys() == choices["obstacles"].keys()


@pytest.mark.parametrize("seed", range(12))
def test_each_outlook_and_flight_is_what_the_step_then_does(seed):
    for state, choices in positions(seed):
        seat = state.table.mover
        sides = {"ours": seat, "theirs": seat.other}
        for _, leaf in leaves(choices["tree"]):
            aim, after = Step.parse(leaf["step"]), state.copy()
            payment = [card for card in state.hand if card != aim.card][: leaf["cost"]]
            play(after, aim._replace(payment=tuple(payment)))
            foreseen = {side: battle.strengths(state.table, one) for side, one in sides.items()}
            if outlook := leaf["outlook"]:
                assert outlook["score"] == battle.score(after.table)[:: -1 if seat else 1]
                for change in outlook["changes"]:
                    column = state.table.rules.letters.index(change["letter"])
                    foreseen[change["side"]][column] = change["after"].total
            assert foreseen == {s: battle.strengths(after.table, one) for s, one in sides.items()}
            flown = places(state.table, seat) | {
                card: target for card, _, target in leaf["motion"]["flights"]
            }
            landed = {card: place for card, place in flown.items() if ":" in place}
            assert landed.items() - places(after.table, seat).items() <= {
                ("blank", leaf["motion"]["target"])
            }
            assert places(after.table, seat).items() <= landed.items()


def sent(game, client, name):
    page = client.get(game.url).text
    found = re.search(rf'<script id="{name}"[^>]*>(.*?)</script>', page)
    return found and json.loads(found[1])


def test_only_the_mover_gets_choices_and_they_list_no_payment(site):
    game = Game(dealt(south=list(CARDS)[:8], hand_limit=8))
    steps = [leaf["step"] for _, leaf in leaves(sent(game, game.south, "choices")["tree"])]
    assert len(steps) == 8 * 3
    assert not any(Step.parse(step).payment for step in steps)
    assert sent(game, game.north, "choices") is None
    assert sent(game, Client(), "choices") is None


def test_the_opponents_turn_stays_on_the_board_through_ones_own(site):
    game = Game(dealt(fleets=({"c1": "S02"}, {"b1": "S05"})))
    for step in ("move c1 c2", "scout c2", "end"):
        game.step(game.south, step)
    game.step(game.north, "move b1 b2")
    again = [one for one in sent(game, game.north, "motions") if one["isLastTurn"]]
    assert [one["flights"] for one in again] == [
        [["S02", "enemy:c1", "enemy:c2"]],
        [["back", "pile", "hand-far"]],
        [],
    ]
    page = game.north.get(game.url).text
    assert (page.count('class="arrow"'), page.count('class="badge"')) == (1, 1)


def test_the_turns_markers_show_which_ways_to_spend_them_are_left():
    state = dealt(fleets=({"c1": "S02"}, {}))
    seen = []
    for step in ("move c1 c2", "move c2 c3", "end"):
        markers = TablePage(View.of(state, state.table.mover), ("S", "N"), ()).markers
        seen.append((sum(markers.unspent), [plan.is_open for plan in markers.plans]))
        play(state, Step.parse(step))
    assert seen == [(3, [True, True]), (2, [True, True]), (1, [True, False])]


def test_a_spectator_is_told_whose_columns_they_are(site):
    page = Client().get(Game(dealt(fleets=({"b1": "S02", "c1": "S05"}, {"a1": "S07"}))).url).text
    assert re.findall(r"<span>(\w+)</span> <b [^>]*>(\d)</b>", page) == [
        ("North", "1"),
        ("South", "2"),
    ]


@pytest.mark.parametrize(
    ("ship", "step", "squares"),
    [
        ("S05", "move b1 c1", {"own:b1": 0, "own:c1": 4}),
        ("S44", "block b1 b3", {"own:b1": 0}),
        ("S20", "push b1 b2 a2", {"enemy:b2": 0, "enemy:a2": 4}),
    ],
)
def test_an_outlook_is_shown_where_a_ship_leaves_as_well_as_where_it_comes(ship, step, squares):
    state = dealt(fleets=({"b1": ship}, {"b2": "S05"}))
    tree = TablePage(View.of(state, state.table.mover), ("S", "N"), ()).choices["tree"]
    changes = dict(leaves(tree))[path_of(Step.parse(step))]["outlook"]["changes"]
    assert {change["square"]: change["after"].total for change in changes} == squares
