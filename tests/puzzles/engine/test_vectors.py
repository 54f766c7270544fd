import json

import pytest

from tests.support import DATA, manage, vectors


def canonical(answer):
    if "error" in answer:
        return {"error": True}
    if "solutions" in answer:
        return answer | {"solutions": sorted(answer["solutions"], key=json.dumps)}
    return answer


@pytest.mark.parametrize("command", ["solve", "judge"])
def test_every_line_is_answered_as_expected(command):
    done = manage(command, DATA / f"{command}.jsonl", "--json")
    answers = [canonical(json.loads(line)) for line in done.stdout.splitlines()]
    assert answers == [canonical(case["expected"]) for case in vectors(command)]
    assert done.returncode == 1  # some lines are errors


def test_large_boards_have_one_solution():
    done = manage("solve", DATA / "large.jsonl", "--json")
    assert [json.loads(line)["count"] for line in done.stdout.splitlines()] == [1] * 24
    assert done.returncode == 0


@pytest.mark.parametrize("command", ["solve", "judge"])
def test_every_line_can_be_drawn(command):
    done = manage(command, DATA / f"{command}.jsonl")
    errors = sum("error" in case["expected"] for case in vectors(command))
    assert done.stdout.count(b"Error on line") == errors
    assert done.stderr == b""


def test_limit_caps_the_count():
    case = max(vectors("solve"), key=lambda case: case["expected"].get("count", 0))
    answer = json.loads(
        manage("solve", "-", "--json", "--limit", 2, stdin=json.dumps(case).encode()).stdout
    )
    assert answer["count"] == len(answer["solutions"]) == 2
    assert all(solution in case["expected"]["solutions"] for solution in answer["solutions"])
