import pytest

from puzzles.engine.challenge import Level, Mode
from puzzles.presenters.voyage import Stop, voyage
from tests.puzzles.support import lay_all


@pytest.mark.parametrize(
    ("marks", "following"),
    [
        ({}, 1),
        ({2: "solved"}, 3),
        ({3: "solved"}, 1),
        ({3: "solved", 1: "solved"}, 2),
        ({3: "begun", 1: "solved"}, 3),
        ({1: "begun", 3: "begun"}, 3),
        ({1: "solved", 2: "solved", 3: "solved"}, None),
    ],
)
def test_the_ship_is_at_the_last_board_begun_or_else_after_the_last_solve(marks, following):
    stops = [Stop(n, "", Mode.WAR, Level.STARTER, marks.get(n, "")) for n in (1, 2, 3)]
    sailed = voyage(stops, list(marks))
    assert (sailed.following and sailed.following.number) == following
    assert sailed.solved == list(marks.values()).count("solved")


def test_a_solve_moves_the_ship_on(client, solution):
    assert "Your ship is at 1<" in client.get("/puzzles/").text
    lay_all(client, solution)
    page = client.get("/puzzles/").text
    assert ("Your ship is at 2<" in page, "1 / 16" in page) == (True, True)
