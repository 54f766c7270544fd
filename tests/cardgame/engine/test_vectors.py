import json
from dataclasses import replace

from cardgame.engine.legal import legal_steps
from cardgame.engine.notation import read_record
from cardgame.engine.play import play
from cardgame.engine.steps import Step
from tests.support import DATA, manage, vectors


def test_every_line_is_answered_as_expected():
    done = manage("replay", DATA / "replay.jsonl", "--json")
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    answers = [{"error": True} if "error" in answer else answer for answer in answers]
    assert answers == [case["expected"] for case in vectors("replay")]
    assert done.returncode == 1  # some lines are errors


def test_every_line_can_be_drawn():
    done = manage("replay", DATA / "replay.jsonl")
    errors = sum("error" in case["expected"] for case in vectors("replay"))
    assert (done.stdout.count(b"Error on line"), done.stderr) == (errors, b"")


def test_an_illegal_step_is_no_error():
    case = next(case for case in vectors("replay") if "illegal_step" in case["expected"])
    assert manage("replay", "-", stdin=json.dumps(case).encode()).returncode == 0


def test_as_many_steps_are_legal_as_expected():
    cases = [case for case in vectors("replay") if case.get("legal_counts")]
    assert len(cases) > 100
    for case in cases:
        state = replace(read_record(case), steps=()).replay()
        counts = [len(legal_steps(state.table, state.hand))]
        for text in case["steps"][: len(case["legal_counts"]) - 1]:
            play(state, Step.parse(text))
            counts.append(len(legal_steps(state.table, state.hand)))
        assert counts == case["legal_counts"]
