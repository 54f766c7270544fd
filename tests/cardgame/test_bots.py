import json
from dataclasses import replace
from functools import partial
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgame.bots.levels import by_network
from cardgame.bots.levels.cadet import wastes_a_ship
from cardgame.bots.measuring.arena import PLAYERS, estimate, play_deal
from cardgame.bots.measuring.balance import Findings
from cardgame.bots.planning import typical
from cardgame.builtin import standard_deck
from cardgame.engine.battle import margins, skirmishes
from cardgame.engine.cards import BATTLE, Rules
from cardgame.engine.legal import check
from cardgame.engine.notation import read_record, write_record
from cardgame.engine.steps import Step
from cardgame.engine.view import View
from tests.armada import CARDS, dealt
from tests.cardgame.games import random_game
from tests.support import manage, vectors

QUICK = PLAYERS | {"admiral": partial(by_network.best_planned, work=1500)}


@given(st.integers())
@settings(max_examples=12)
def test_every_player_takes_a_legal_step_under_any_rules_and_repeats_from_its_seed(seed):
    for record, state in random_game(seed):
        assert margins(state.table) == [
            fight.forces[0].strength - fight.forces[1].strength for fight in skirmishes(state.table)
        ]
        if not state.table.ending and (len(record.steps) + seed) % 20 == 0:
            view = View.of(state, state.table.mover)
            for player in QUICK.values():
                step = player(view, Random(seed))
                check(state.table, state.hand, step)
                assert player(view, Random(seed)) == step
            assert view == View.of(state, state.table.mover)  # thinking changed nothing
            assert View.of(typical(view), view.seat) == view


@pytest.mark.parametrize("level", ["cadet", "ensign", "admiral"])
def test_bot_step_ignores_the_hidden_cards_and_the_process(level):
    case = next(c for c in vectors("replay") if 20 < c["expected"].get("pile", 0) < 35)
    record = read_record(case)
    kept = len(record.pile) - case["expected"]["pile"]
    other = replace(record, pile=record.pile[:kept] + record.pile[kept:][::-1])
    answers = [
        manage(
            *("bot_step", "-", "--json", "--level", level, "--seed", 3),
            stdin=json.dumps(write_record(one)).encode(),
            env={"PYTHONHASHSEED": str(hash_seed)},
        ).stdout
        for hash_seed, one in enumerate((record, other))
    ]
    assert answers[0] == answers[1]
    assert json.loads(answers[0])["step"].split()[:3] in [
        step.split()[:3] for step in case["expected"]["legal"]
    ]


def test_bot_step_refuses_a_finished_or_broken_game():
    over = next(case for case in vectors("replay") if case["expected"].get("result"))
    broken = next(case for case in vectors("replay") if "illegal_step" in case["expected"])
    done = manage(
        "bot_step", "-", "--json", stdin=f"{json.dumps(over)}\n{json.dumps(broken)}".encode()
    )
    errors = [json.loads(line)["error"] for line in done.stdout.splitlines()]
    assert ("over" in errors[0], "not legal" in errors[1], done.returncode) == (True, True, 1)


@pytest.mark.parametrize("level", ["commodore", "admiral"])
def test_with_the_battle_next_a_bot_takes_the_winning_column(level):
    held = "S06", "S01", "S02", "S03"
    rest = [card for card in CARDS if card not in (*held, "S04", "S05", "S10")]
    fleets = {"b1": ("S04", 2)}, {"c1": "S10", "a1": "S05"}
    state = dealt(south=held, fleets=fleets, discard=rest, pile=[BATTLE])
    assert str(QUICK[level](View.of(state, state.table.mover), Random(1))).startswith(
        "build S06 c1"
    )


@pytest.mark.parametrize(("better", "worse"), [("cadet", "random"), ("captain", "cadet")])
def test_a_quick_level_beats_a_weaker_player(better, worse):
    deals = [play_deal((better, worse), Rules(), standard_deck(), str(n)) for n in range(6)]
    assert estimate([sum(deal) / 2 for deal in deals]).mean >= 0.7


def test_an_interval_is_as_in_the_textbook_and_never_empty():
    assert estimate([0, 1] * 50) == pytest.approx((0.5, 0.4015, 0.5985), abs=0.001)
    assert estimate([1] * 10).low < 0.9


def test_the_arena_and_the_balance_report_run():
    arena = manage("arena", "captain", "random", "--games", 4)
    assert b"captain against random: 4 won" in arena.stdout
    assert b"95% interval" in arena.stdout
    assert b"2/2" in arena.stderr
    assert manage("balance", "--games", 6).stdout.count(b"who draws") == 48


def test_the_standard_deck_has_six_ships_for_each_power():
    powers = [card.power for card in standard_deck()]
    assert {powers.count(power) for power in powers} == {6}
    assert len(powers) == 48


def test_a_stronger_ship_that_loses_the_colour_bonus_is_a_waste():
    table = dealt(fleets=({"c1": "S03", "c2": "S17"}, {})).table  # both violet, and S03 fires 2
    assert wastes_a_ship(table, Step.parse("build S04 c1"))  # ivory, 3
    assert not wastes_a_ship(table, Step.parse("build S22 c1"))  # violet, 3


def test_the_cadet_scraps_no_ship_to_block():
    # Its column is lost in any case, and scrapping it would clear an exit.
    state = dealt(fleets=({"c1": "S43"}, {"c1": "S36", "c2": "S22", "c3": "S12"}))
    view = View.of(state, state.table.mover)
    assert "block" not in {PLAYERS["cadet"](view, Random(seed)).verb for seed in range(20)}


def test_with_a_full_hand_the_cadet_builds_before_it_moves_to_no_purpose():
    lead = {
        "b2": ("S36", 1),
        "b3": ("S18", 2),
        "c2": ("S30", 3),
        "c3": ("S06", 1),
        "d2": ("S12", 3),
    }
    fleet = lead | {"d3": ("S17", 1), "a2": ("S41", 1), "e1": "S34", "e3": ("S42", 2)}
    state = dealt(south=["S04", "S10", "S16", "S22", "S28"], fleets=(fleet, {}))
    view = View.of(state, state.table.mover)
    assert {PLAYERS["cadet"](view, Random(seed)).verb for seed in range(10)} == {"build"}


def test_the_measures_of_choice_are_shares_of_builds_and_of_draws():
    often, seldom = CARDS["S01"], CARDS["S02"]
    builds = {"game": 50, "builds": 200, "free builds": 50, "builds over own": 10}
    drawn = {"drew S01 1.0": 30, "drew S01 0.0": 10, "drew S02 0.5": 40}
    found = Findings(builds | drawn | {"built S01": 20, "built S02": 1})
    assert (found.free_builds.mean, found.builds_over_own.mean) == (0.25, 0.05)
    assert found.seldom_built([often, seldom]) == [seldom]
    best, effect = found.best_card([often, seldom])
    assert (best, effect.mean) == (often, 0.75)
