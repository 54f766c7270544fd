import pytest

from puzzles import builtin
from puzzles.engine.reasoning.planner import path
from puzzles.engine.reasoning.steps import Technique
from puzzles.engine.solver import solve
from puzzles.models import Challenge
from puzzles.techniques import BY_NUMBER
from tests.puzzles.engine.positions import read
from tests.puzzles.support import lay_all, post

BOARDS = builtin.read_lines(builtin.TECHNIQUES)


@pytest.mark.parametrize("line", BOARDS, ids=lambda line: str(line["number"]))
def test_a_picture_and_its_board_differ_and_both_need_their_technique(line):
    boards = read(line), read(line["example"])
    assert boards[0].tileset.tiles != boards[1].tileset.tiles
    for board in boards:
        assert len(solve(board)) == 1
        assert BY_NUMBER[line["number"]].technique in {step.technique for step in path(board)}


def test_the_page_has_every_technique_and_links_to_each_board(site, client):
    page = client.get("/puzzles/techniques/").text
    assert [one for one in Technique if f'id="{one}"' not in page] == []
    assert [n for n in BY_NUMBER if f'href="/puzzles/{n}/"' not in page] == []


def test_a_hint_links_to_its_technique(site, client):
    post(client, "hint", url="/puzzles/951/")
    assert "/puzzles/techniques/#only_cover" in post(client, "hint", url="/puzzles/951/").text


def test_a_solved_board_leads_to_the_next_technique(site, client):
    solved = lay_all(client, Challenge.objects.get(number=951).solution, "/puzzles/951/")
    assert 'href="/puzzles/952/">Next technique' in solved.text
