"""`arena` with a program of one's own."""

import json
import shlex
import sys

import pytest
from django.core.management import CommandError

from tests.support import run_command

FIRST_LEGAL = """
import json, sys
for line in sys.stdin:
    view = json.loads(line)
    with open(sys.argv[1], "a") as seen:
        seen.write(line)
    print({answer}, flush=True)
    {then}
"""


def program(tmp_path, source):
    (tmp_path / "my bot.py").write_text(source)
    words = sys.executable, "-S", tmp_path / "my bot.py", tmp_path / "seen"
    return shlex.join(map(str, words))


def arena(*players, seconds=10):
    return run_command("arena", *players, "--games", 2, "--jobs", 1, "--seconds", seconds)[1]


def test_it_is_sent_its_own_view_alone_and_its_steps_are_played(tmp_path):
    mine = program(tmp_path, FIRST_LEGAL.format(answer="view['legal'][0]", then=""))
    assert f"{mine} against greedy: 0 won, 0 drawn, 2 lost" in arena(mine, "greedy")
    views = [json.loads(line) for line in (tmp_path / "seen").read_text().splitlines()]
    assert {view["seat"] for view in views} == {"south", "north"}
    for view in views:
        assert view["seat"] == view["to_move"]
        assert len(view["hand"]) == view["hand_sizes"][view["seat"] == "north"]
        assert ("hands" in view, type(view["pile"]), len(view["cards"])) == (False, int, 48)
    built = views[0]["legal"][0].split()
    assert views[1]["fleets"][0][built[2]][0] == built[1]


def test_it_may_answer_in_json_and_quit_after_each_answer(tmp_path):
    answer = "json.dumps({'step': view['legal'][0]})"
    mine = program(tmp_path, FIRST_LEGAL.format(answer=answer, then="if view['pile'] > 36: break"))
    assert "2 won, 0 drawn, 0 lost" in arena("greedy", mine)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("input(); print('end')", "answered .end., which is not a legal step"),
        ("input(); print('{}')", "not a legal step: a step starts with"),
        ("pass", "quit without an answer"),
        ("import sys; sys.stdin.read()", "gave no answer in 2 s"),
    ],
)
def test_a_program_that_fails_is_named_with_the_cause(tmp_path, source, cause):
    with pytest.raises(CommandError, match=f"my bot.py.*{cause}"):
        arena(program(tmp_path, source), "random", seconds=2 if "read" in source else 10)


@pytest.mark.parametrize("name", ["captian", "", "'"])
def test_a_misspelt_player_is_told_who_there_is(name):
    with pytest.raises(CommandError, match=r"neither a program .* captain"):
        arena(name, "random")
