"""Why a wrong tile is wrong."""

from random import Random

import pytest

from puzzles import builtin
from puzzles.engine import notation
from puzzles.engine.errors import Budget
from puzzles.engine.marks import Berth
from puzzles.engine.reasoning import hints
from puzzles.engine.reasoning.hints import Mistake, Stage, hint
from puzzles.engine.reasoning.knowledge import Knowledge
from puzzles.engine.reasoning.planner import BUDGET, next_step
from puzzles.engine.reasoning.survey import Survey
from puzzles.engine.rules import misfit
from puzzles.engine.solver import solve
from puzzles.presenters.hints import Look, advice
from puzzles.presenters.steps import MAX_TEXT
from tests.puzzles.engine.positions import any_position, read, right_marks

BY_NUMBER = {case["number"]: case for case in builtin.challenges()}
WIZARDS = [case for case in BY_NUMBER.values() if case["level"] == "wizard"]


def wrong_ways(challenge, solution, beside=()):
    """Those that fit, and that nothing is plainly wrong with."""
    known = Knowledge.of(challenge, beside)
    standing = Survey(known, Budget(BUDGET)).standing(known.live & ~known.laid)
    return [way for way in known.ways(standing) if way not in solution]


def looks(challenge, placement, given, marks):
    """Every picture of the reason."""

    def look(way, detail):
        return advice(challenge, placement, given, Stage.WHY, Look(way, detail), marks)

    for way in range(1, max(1, look(1, 0).ways) + 1):
        yield from (look(way, detail) for detail in range(look(way, 0).details + 1))


def check_reason(challenge, solution, placement, marks=()):
    given = hint(challenge, placement, solution, marks=marks)
    assert isinstance(given, Mistake)
    assert given.missed or given.case
    laid, facts = list(given.others), list(given.marks)
    for step in given.steps:
        assert step == next_step(challenge, laid, facts)
        laid += filter(None, [step.place])
        facts += step.marks
    known = Knowledge.of(challenge, laid, facts)
    assert bool(known.live & known.options([given.laid])) == bool(given.case)
    if given.case:
        assert given.case.ways == (challenge.tileset.canonical(given.laid),)
    for shown in looks(challenge, placement, given, marks):
        text = " ".join(shown.sentences)
        assert 0 < len(text) <= MAX_TEXT
        assert "%" not in text
        assert "too hard" not in text
        assert shown.takes_back
    return given


@pytest.mark.parametrize(
    ("number", "tile", "at", "turn"),
    [(68, "C", "a5", 2), (77, "B", "a2", 1), (220, "B", "f1", 0), (235, "F", "e2", 0)],
)
def test_a_tile_that_fails_far_on_is_ruled_out_by_steps(number, tile, at, turn):
    challenge = read(BY_NUMBER[number])
    laid = notation.read_laid({"tile": tile, "at": at, "turn": turn})
    assert check_reason(challenge, *solve(challenge), [laid]).steps


def test_any_wrong_board_gets_a_reason():
    random = Random(1)
    for case in random.sample(list(BY_NUMBER.values()), 60):
        challenge = read(case)
        [solution] = solve(challenge)
        placement = any_position(challenge, solution, random)
        if hints.wrong_tiles(challenge, placement, solution):
            check_reason(challenge, solution, placement, right_marks(challenge, solution, random))


@pytest.mark.parametrize("has_what_ifs", [True, False])
def test_a_likely_wrong_tile_on_a_wizard_gets_a_reason(monkeypatch, has_what_ifs):
    """With no what-if to cut them short, the steps come to every kind of end."""
    if not has_what_ifs:
        monkeypatch.setattr(hints, "_by_what_if", lambda *_: None)
    random, by_steps = Random(2), 0
    for case in random.sample(WIZARDS, 12):
        challenge = read(case)
        [solution] = solve(challenge)
        laid = random.choice(wrong_ways(challenge, solution))
        assert not misfit(challenge, [laid])
        marks = right_marks(challenge, solution, random)[:1]
        by_steps += bool(check_reason(challenge, solution, [laid], marks).steps)
    assert by_steps


def test_outlines_that_take_every_tile_of_a_shape_rule_it_out_elsewhere():
    challenge = read(BY_NUMBER[68])
    [solution] = solve(challenge)
    pieces = challenge.tileset.pieces
    twins = [laid for laid in solution if laid.tile in "BD"]
    marks = [Berth(frozenset(pieces(laid))) for laid in twins]
    laid = next(
        way
        for way in wrong_ways(challenge, solution)
        if way.tile == "B" and pieces(way).keys().isdisjoint(pieces(*twins))
    )
    given = check_reason(challenge, solution, [laid], marks)
    assert "every tile of its shape" in advice(challenge, [laid], given, Stage.WHY).sentences[0]


def test_past_its_budget_a_hint_says_that_it_has_no_reason():
    challenge = read(BY_NUMBER[68])
    laid = notation.read_laid({"tile": "C", "at": "a5", "turn": 2})
    given = hint(challenge, [laid], *solve(challenge), budget=1)
    assert "too hard" in advice(challenge, [laid], given, Stage.WHY).sentences[0]
