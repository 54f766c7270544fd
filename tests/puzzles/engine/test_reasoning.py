import json
from itertools import product
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from puzzles import builtin
from puzzles.engine import notation, techniques
from puzzles.engine.challenge import Level, Mode
from puzzles.engine.errors import GaveUp
from puzzles.engine.generator import challenges
from puzzles.engine.grading import grade
from puzzles.engine.hints import Mistake, Stage, Unexplained, followed, hint, wrong_tiles
from puzzles.engine.inventor import invent
from puzzles.engine.position import Fault, Need
from puzzles.engine.rules import Verdict, forbidden_shots, judge, misfit
from puzzles.engine.solver import solve
from puzzles.presenters.hints import Look, advice
from tests.support import DATA, manage, vectors


def read(case):
    return notation.read_challenge(case, builtin.tilesets())


UNIQUE = [case for case in vectors("solve") if case["expected"].get("count") == 1]
SOUND = [*UNIQUE, *vectors("large"), *builtin.challenges()]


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
        assert all(
            step["technique"] in {*Need, *Fault} and step["text"] for step in answer["steps"]
        )


def test_the_large_vectors_are_explained():
    done = manage("explain", DATA / "large.jsonl")
    assert (done.returncode, done.stdout.count(b", effort ")) == (0, 24)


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


def test_the_techniques_need_no_solver_and_use_every_name(monkeypatch):
    monkeypatch.delattr(techniques, "solve")
    path = [one for case in builtin.challenges() for one in techniques.path(read(case))]
    assert {deduction.focus.need for deduction in path} == set(Need)
    assert {flaw.fault for one in path for flaw in one.flaws} == set(Fault) - {Fault.SEARCH}


def any_position(challenge, solution, random):
    placement = []
    for right in random.sample(solution, random.randint(0, len(solution))):
        wrong = random.choice(
            list(challenge.tileset.positions(challenge.tileset.by_id[right.tile]))
        )
        laid = random.choice([right, wrong, right._replace(turn=random.randrange(4))])
        if not misfit(challenge, [*placement, laid]):
            placement.append(laid)
    return placement


@given(st.sampled_from(SOUND), st.integers())
@settings(max_examples=200)
def test_following_hints_from_any_position_reaches_the_solution(case, seed):
    challenge = read(case)
    [solution] = solve(challenge)
    random = Random(seed)
    placement = any_position(challenge, solution, random)
    for _ in range(2 * len(solution)):
        if not (given := hint(challenge, placement, solution)):
            break
        assert isinstance(given, Mistake) == bool(wrong_tiles(challenge, placement, solution))
        looks = [Look(random.randint(1, 12), random.randint(0, 6)) for _ in range(4)]
        for stage, look in product(Stage, looks):
            said = advice(challenge, placement, given, stage, look)
            assert 1 <= len(said.sentences) <= 3
            assert said.lit or said.ghosts
            assert all(len(sentence) < 220 and "%" not in sentence for sentence in said.sentences)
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
    assert "too hard" in advice(challenge, [], given, Stage.WHY).sentences[0]


def test_below_master_no_what_if_is_needed_and_from_there_on_one_is():
    for case in builtin.read_lines(builtin.CAMPAIGN):
        is_solved = len(list(techniques.reasoned_path(read(case), what_ifs=False))) == 6
        assert is_solved == (Level(case["level"]).rank < Level.MASTER.rank)


@pytest.mark.parametrize("level", Level)
def test_the_generator_makes_the_level_asked_for_and_repeats_from_a_seed(level):
    one, again = (
        next(challenges(builtin.tilesets()["classic"], Mode.WAR, level, Random(5))) for _ in "12"
    )
    assert one == again
    assert solve(one.challenge) == [one.solution]
    assert grade(techniques.path(one.challenge)).level is level


def test_an_invented_tile_set_is_valid_and_repeats_from_a_seed():
    tileset = invent("test", 5, 2, Random(1))
    assert notation.read_tileset(notation.write_tileset(tileset)) == invent("test", 5, 2, Random(1))


def test_a_what_if_can_be_followed_through_to_each_plain_failure():
    challenge = read(builtin.challenges()[79])
    deduction = techniques.deduce(challenge, [])
    for way, flaw in enumerate(sorted(deduction.flaws, key=techniques.effort_of), 1):
        for detail, end in enumerate(flaw.ends, len(flaw.forced) + 1):
            said = advice(challenge, [], deduction, Stage.WHY, Look(way, detail))
            assert len(said.ghosts) == len(flaw.forced) + 2
            assert said.sentences[2].startswith(f"Tile {end.laid.tile}, as drawn, would")
            assert said.faults or said.tile
    assert flaw.fault is Fault.WHAT_IF
