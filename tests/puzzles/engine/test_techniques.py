"""The reasoning by whole tiles, which programs may call."""

from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from puzzles import builtin
from puzzles.engine import techniques
from puzzles.engine.errors import GaveUp
from puzzles.engine.hints import Mistake, Unexplained, followed, hint, wrong_tiles
from puzzles.engine.position import Fault, Need
from puzzles.engine.rules import Verdict, forbidden_shots, judge, misfit
from puzzles.engine.solver import solve
from tests.puzzles.engine.positions import SOUND, any_position, read


@given(st.sampled_from(SOUND))
@example(builtin.read_lines(builtin.LESSON)[4])  # it has no island
def test_each_deduction_names_every_way_and_rules_out_only_those_that_fail(case):
    challenge = read(case)
    tileset, laid = challenge.tileset, []
    clues = dict(challenge.clues)

    def fits(way, others):
        pieces = tileset.pieces(way).items()
        heeds_clues = all(clues.get(cell, piece.side) is piece.side for cell, piece in pieces)
        return heeds_clues and not misfit(challenge, [*others, way])

    def ways(focus, others):
        every = (way for tile in tileset.ship_tiles for way in tileset.positions(tile))
        meeting = (
            way for way in every if way.tile == focus.tile or focus.cell in tileset.pieces(way)
        )
        return {way for way in meeting if fits(way, others)}

    for deduction in techniques.path(challenge):
        if deduction.focus.need is not Need.SHOOTER:
            named = {deduction.place, *(flaw.laid for flaw in deduction.flaws)}
            assert named == ways(deduction.focus, laid)
        for flaw in deduction.flaws:
            assert solve(challenge, given=[*laid, flaw.laid]) == []
            if flaw.fault is Fault.SHOT:
                assert forbidden_shots(challenge, [*laid, flaw.laid])
            elif flaw.fault in (Fault.GAP, Fault.CLUE, Fault.ROOM):
                assert not ways(flaw.unmet, [*laid, flaw.laid])
        laid.append(deduction.place)
    assert judge(challenge, laid).verdict is Verdict.SOLVED


@given(st.sampled_from(SOUND), st.integers())
def test_following_hints_from_any_position_reaches_the_solution(case, seed):
    challenge = read(case)
    [solution] = solve(challenge)
    placement = any_position(challenge, solution, Random(seed))
    for _ in range(2 * len(solution)):
        if not (given := hint(challenge, placement, solution)):
            break
        assert isinstance(given, Mistake) == bool(wrong_tiles(challenge, placement, solution))
        placement = followed(placement, given)
    assert judge(challenge, placement).verdict is Verdict.SOLVED


def test_reasoning_past_its_budget_gives_up_and_a_hint_says_so():
    challenge = read(builtin.challenges()[79])
    [solution] = solve(challenge)
    with pytest.raises(GaveUp):
        techniques.path(challenge, budget=5)
    given = hint(challenge, [], solution, budget=5)
    assert isinstance(given, Unexplained)
    assert given.place in solution
