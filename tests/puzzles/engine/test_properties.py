from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles import builtin
from puzzles.engine import notation
from puzzles.engine.challenge import Mode
from puzzles.engine.errors import GaveUp, InvalidInput
from puzzles.engine.rules import Verdict, judge, misfit
from puzzles.engine.solver import solve
from puzzles.engine.symmetry import turn_cell, turn_challenge, turn_placement
from tests.puzzles.drawn import drawn_challenge
from tests.support import vectors


def read(case):
    return notation.read_challenge(case, builtin.tilesets())


JUDGED = [case for case in vectors("judge") if "verdict" in case["expected"]]
WITH_KNOWN_TILES = [case for case in JUDGED if case["expected"]["verdict"] != "bad_tile"]


def random_challenge(seed):
    return drawn_challenge(Random(seed))[0]


def tilings(challenge):
    placements = [()]
    for tile in challenge.tileset.ship_tiles:
        places = list(challenge.tileset.positions(tile))
        grown = ((*placement, laid) for placement in placements for laid in places)
        placements = [placement for placement in grown if not misfit(challenge, placement)]
    return placements


@given(st.integers())
def test_the_solver_finds_exactly_the_tilings_that_the_judge_accepts(seed):
    board = random_challenge(seed)
    every = tilings(board)
    for mode in Mode:
        challenge = replace(board, mode=mode)
        accepted = [tiles for tiles in every if judge(challenge, tiles).verdict is Verdict.SOLVED]
        assert sorted(solve(challenge)) == sorted(accepted)


@given(st.sampled_from(WITH_KNOWN_TILES), st.sampled_from(Mode))
def test_turning_a_whole_board_changes_no_verdict(case, mode):
    challenge = replace(read(case), mode=mode)
    placement = notation.read_placement(case["placement"])
    for _ in range(4):
        before, tileset = judge(challenge, placement), challenge.tileset
        challenge, placement = turn_challenge(challenge), turn_placement(tileset, placement)
        after = judge(challenge, placement)
        assert after.verdict is before.verdict
        assert after.shots == sorted(
            tuple(turn_cell(cell, tileset.height) for cell in shot) for shot in before.shots
        )
    assert challenge == replace(read(case), mode=mode)


@given(st.sampled_from(JUDGED))
def test_a_challenge_survives_writing_and_reading(case):
    challenge = read(case)
    assert read(notation.write_challenge(challenge, {})) == challenge


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=5,
)


@pytest.mark.parametrize("key", ["tileset", "mode", "islands"])
@given(value=json_values)
def test_nonsense_is_refused_and_nothing_else_goes_wrong(key, value):
    with pytest.raises(InvalidInput):
        read(builtin.challenges()[0] | {key: value})


def test_a_search_past_its_budget_gives_up():
    with pytest.raises(GaveUp):
        solve(read(vectors("large")[-1]), budget=3)


def test_a_fingerprint_depends_on_content_alone():
    islands = [{"tile": "I1", "at": "a1", "turn": 0}, {"tile": "I2", "at": "c3", "turn": 1}]
    case = {
        "tileset": "classic",
        "mode": "war",
        "islands": islands,
        "clues": {"navy": ["b3", "a5"]},
    }
    same = case | {"number": 7, "islands": islands[::-1], "clues": {"navy": ["A5", "b3", "b3"]}}
    assert (
        notation.fingerprint(read(case))
        == notation.fingerprint(read(same))
        == "54ca86faeb87b9e89466367a9b1c0f20"
    )
    assert notation.fingerprint(read(case | {"mode": "navy"})) != notation.fingerprint(read(case))
