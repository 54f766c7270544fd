import json
from itertools import product
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from puzzles import builtin
from puzzles.engine import notation
from puzzles.engine.challenge import Level, Mode
from puzzles.engine.errors import Budget, GaveUp
from puzzles.engine.inventor import invent
from puzzles.engine.making.generator import challenges
from puzzles.engine.reasoning import planner
from puzzles.engine.reasoning.grading import grade
from puzzles.engine.reasoning.hints import (
    Mistake,
    Stage,
    Unexplained,
    established,
    followed,
    hint,
    wrong_tiles,
)
from puzzles.engine.reasoning.knowledge import Knowledge
from puzzles.engine.reasoning.steps import Fault, Technique
from puzzles.engine.reasoning.survey import Survey
from puzzles.engine.rules import Verdict, judge
from puzzles.engine.solver import solve
from puzzles.presenters.hints import Look, advice
from tests.puzzles.engine.positions import SOUND, any_position, read, right_marks
from tests.support import DATA, manage, vectors


def test_explain_adds_up_to_the_solution_or_says_why_not():
    done = manage("explain", DATA / "solve.jsonl", "--json")
    for case, line in zip(vectors("solve"), done.stdout.splitlines(), strict=True):
        answer = json.loads(line)
        if case["expected"].get("count") != 1:
            assert set(answer) == {"error"}
            continue
        placed = [step["place"] for step in answer["steps"] if step["place"]]
        assert sorted(placed, key=lambda laid: laid["tile"]) == case["expected"]["solutions"][0]
        assert answer["level"] in set(Level)
        for step in answer["steps"]:
            assert step["technique"] in set(Technique)
            assert 0 < len(step["text"]) <= 300
            assert step["place"] or step["marks"]
            assert step["cases"] >= 0


def test_the_large_vectors_are_explained():
    done = manage("explain", DATA / "large.jsonl")
    assert (done.returncode, done.stdout.count(b", effort ")) == (0, 24)


@given(st.sampled_from(SOUND), st.integers())
@example(vectors("large")[10], 0)  # none of its tiles has a navy ship lying east-west until turned
@settings(max_examples=400)
def test_nothing_of_the_solution_is_ever_ruled_out(case, seed):
    challenge, random = read(case), Random(seed)
    [solution] = solve(challenge)
    laid = random.sample(solution, random.randrange(len(solution)))
    known = Knowledge.of(challenge, laid, right_marks(challenge, solution, random))
    survey, truth = Survey(known, Budget(planner.BUDGET)), known.options(solution) & ~known.laid
    assert known.live & truth == truth
    assert survey.standing(known.live & ~known.laid) & truth == truth
    assert list(survey.reasons(truth)) == []
    assert all(ways & truth for _, ways in survey.needs)


@given(st.sampled_from(SOUND), st.integers())
@example(builtin.read_lines(builtin.LESSON)[4], 0)  # it has no island
def test_every_fact_holds_and_every_case_fails_by_the_exhaustive_solver(case, seed):
    challenge = read(case)
    [solution] = solve(challenge)
    laid, marks = [], right_marks(challenge, solution, Random(seed))
    while len(laid) < len(solution):
        step = planner.next_step(challenge, laid, marks)
        for mark in step.marks:
            assert mark not in marks
            assert mark.is_shown_by(challenge.tileset, [*challenge.islands, *solution])
        for way in (way for one in step.cases for way in one.ways):
            assert solve(challenge, given=[*laid, way]) == []
        assert step.place in solution or step.marks
        laid, marks = followed(laid, step), [*marks, *step.marks]
    assert judge(challenge, laid).verdict is Verdict.SOLVED


@given(st.sampled_from(SOUND), st.integers())
@settings(max_examples=100)
def test_following_hints_from_any_position_reaches_the_solution(case, seed):
    challenge, random = read(case), Random(seed)
    [solution] = solve(challenge)
    placement = any_position(challenge, solution, random)
    marks = right_marks(challenge, solution, random)
    for _ in range(10 * len(solution)):
        if not (given := hint(challenge, placement, solution, marks=marks)):
            break
        assert isinstance(given, Mistake) == bool(wrong_tiles(challenge, placement, solution))
        looks = [Look(random.randint(1, 3), random.randint(0, 4)) for _ in range(2)]
        for stage, look in product(Stage, looks):
            said = advice(challenge, placement, given, stage, look, marks)
            assert 0 < len(" ".join(said.sentences)) <= 300
            assert "%" not in "".join(said.sentences)
        placement, marks = followed(placement, given), [*marks, *established(given)]
    assert judge(challenge, placement).verdict is Verdict.SOLVED


def test_reasoning_past_its_budget_gives_up_and_a_hint_says_so():
    challenge = read(builtin.challenges()[79])
    [solution] = solve(challenge)
    with pytest.raises(GaveUp):
        planner.path(challenge, budget=5)
    given = hint(challenge, [], solution, budget=5)
    assert isinstance(given, Unexplained)
    assert given.place in solution
    assert "too hard" in advice(challenge, [], given, Stage.WHY).sentences[0]


def test_the_campaign_needs_no_solver_and_no_what_if_below_master(monkeypatch):
    monkeypatch.delattr(planner, "tries_to_refute")
    levels = set()
    for case in builtin.read_lines(builtin.DATA / "campaign.jsonl"):
        if any(Fault.WHAT_IF in step.faults() for step in planner.path(read(case))):
            levels.add(case["level"])
    assert levels == {"master", "wizard"}


@pytest.mark.parametrize("level", Level)
def test_the_generator_makes_the_level_asked_for_and_repeats_from_a_seed(level):
    one, again = (
        next(challenges(builtin.tilesets()["classic"], Mode.WAR, level, Random(5))) for _ in "12"
    )
    assert one == again
    assert solve(one.challenge) == [one.solution]
    assert grade(planner.path(one.challenge), len(one.solution)).level is level


def test_an_invented_tile_set_is_valid_and_repeats_from_a_seed():
    tileset = invent("test", 5, 2, Random(1))
    assert notation.read_tileset(notation.write_tileset(tileset)) == invent("test", 5, 2, Random(1))


def test_a_what_if_can_be_followed_to_its_dead_end():
    boards = (read(case) for case in builtin.challenges() if case.get("level") == "wizard")
    steps = ((board, planner.next_step(board, [], [])) for board in boards)
    board, step = next(one for one in steps if Fault.WHAT_IF in one[1].faults())
    way, case = next((way, one) for way, one in enumerate(step.cases, 1) if one.chain)
    looks = [Look(way, detail) for detail in range(len(case.chain) + 1)]
    told = [" ".join(advice(board, [], step, Stage.WHY, look).sentences) for look in looks]
    assert len(set(told)) == len(looks)
    assert told[1].startswith("Suppose so.")
