import json
from dataclasses import replace
from itertools import combinations

import pytest

from puzzles import builtin
from puzzles.engine import notation
from puzzles.engine.challenge import Level
from puzzles.engine.cluing import fewest_clues, true_clues
from puzzles.engine.cutting import Cutting
from puzzles.engine.sketch import Sketch
from puzzles.engine.solver import solve
from puzzles.engine.symmetry import turn_challenge
from puzzles.models import Challenge, TileSet
from puzzles.selectors.reasoning import grade_of
from tests.puzzles.support import ADMIN, board_of, case_with
from tests.support import field

SETS = "/admin/puzzles/tileset/"


@pytest.fixture
def edit(site, author_client):
    def send(action, board, tileset="classic", **values):
        row = TileSet.objects.get(name=tileset)
        board = board if isinstance(board, str) else json.dumps(Sketch.of(board).write())
        answer = author_client.post(f"{ADMIN}edit/{row.pk}/{action}/", {"board": board, **values})
        answer.sketch = Sketch.read(row.tiles, json.loads(field(answer, "board")))
        return answer

    return send


def puzzle(number):
    return Challenge.objects.get(number=number).puzzle


def test_a_clue_goes_round_and_undo_goes_back(edit):
    answer, seen = edit("restart", puzzle(1)), []
    for _ in range(3):
        answer = edit("clue", field(answer, "board"), at="C3", history=field(answer, "history"))
        seen.append([clue.side for clue in answer.sketch.clues])
    assert seen == [["navy"], ["pirate"], []]
    for _ in range(4):
        answer = edit("undo", field(answer, "board"), history=field(answer, "history"))
    assert answer.sketch.challenge == puzzle(1)


def test_solutions_are_counted_their_differences_marked_and_one_kept(edit):
    case = case_with(2, 1)
    one, other = map(set, map(notation.read_placement, case["expected"]["solutions"]))
    answer = edit("mode", board_of(case), value=case["mode"])
    assert "It has 2 solutions" in answer.text
    assert answer.text.count('class="marked"') == len(one ^ other)
    kept = [solve(edit("keep", board_of(case), value=n).sketch.challenge) for n in (0, 1)]
    assert {frozenset(found) for [found] in kept} == {frozenset(one), frozenset(other)}


def test_a_repeat_is_noticed_even_turned_but_not_in_itself(edit):
    turned = turn_challenge(puzzle(7))
    assert "Challenge 7</a>" in edit("way", turned).text
    assert "It repeats" not in edit("way", puzzle(7), number=7).text


@pytest.mark.parametrize("number", [2, 23, 46, 79, 105, 210])
@pytest.mark.once
def test_working_backwards_finds_the_mode_and_the_fewest_clues(edit, number):
    row = Challenge.objects.get(number=number)
    board = board_of({"mode": "peace", "islands": row.islands}, row.solution)
    answer = edit("adopt", board, row.tileset.name, backwards="yes")
    made = answer.sketch.challenge
    assert (made.mode, [set(one) for one in solve(made)]) == (row.mode, [set(row.answer)])
    if made.clues:
        for fewer in combinations(true_clues(made, row.answer), len(made.clues) - 1):
            assert len(solve(replace(made, clues=fewer), 2)) == 2


def test_twin_solutions_have_no_clues():
    tiles = {"A": ["N~"], "B": ["P~"], "C": ["N", "~"]}
    data = {"tileset": {"width": 3, "height": 2, "tiles": tiles}, "mode": "peace"}
    bare = notation.read_challenge(data, {})
    for one in (found := solve(bare)):
        is_told_apart = (
            sum(true_clues(bare, one) == true_clues(bare, other) for other in found) == 1
        )
        assert bool(fewest_clues(bare, one)) == is_told_apart


@pytest.mark.parametrize("number", [20, 40, 55])
@pytest.mark.once
def test_easier_and_harder_do_what_they_say(edit, number):
    before = grade_of(puzzle(number)).order
    easier, harder = (edit(way, puzzle(number)).sketch.challenge for way in ("easier", "harder"))
    assert len(solve(easier)) == len(solve(harder)) == 1
    assert grade_of(easier).order < before < grade_of(harder).order


@pytest.mark.parametrize("level", [Level.STARTER, Level.EXPERT])
@pytest.mark.once
def test_a_suggestion_is_new_and_as_asked(edit, level):
    answer = edit("suggest", puzzle(1), wanted=level)
    made = answer.sketch.challenge
    assert (len(solve(made)), grade_of(made).level, made.mode) == (1, level, puzzle(1).mode)
    assert "It repeats" not in answer.text


def test_a_refusal_leaves_the_board(edit):
    answer = edit("lay", puzzle(1), tile="I1", at="e5", turn=0)
    assert "does not fit" in answer.text
    assert answer.sketch.challenge == puzzle(1)
    assert "only once it has exactly one" in edit("harder", board_of(case_with(2))).text


def draw(client, *strokes):
    data = {"name": "Cove", "width": 3, "height": 2, "range": 4, "drawing": "{}"}
    for brush, stroke in strokes:
        answer = client.post(SETS + "draw/", data | {"using": brush, "stroke": stroke})
        data["drawing"] = field(answer, "drawing")
    return data


COVE = [
    ("tile", "a1 b1"),
    ("tile", "c1"),
    ("tile", "c1 c2"),
    ("tile", "a2 b2"),
    ("^", "a1"),
    ("N", "c1"),
]


@pytest.mark.parametrize(
    ("strokes", "cause"),
    [
        (COVE, "no tile has a pirate ship"),
        ([*COVE, ("p", "a2"), ("erase", "b1")], "1 cell is in no tile"),
        ([*COVE, ("p", "a2"), ("p", "a1")], "look alike"),
    ],
)
def test_a_tile_set_is_validated(site, author_client, strokes, cause):
    assert cause in author_client.post(SETS + "add/", draw(author_client, *strokes)).text
    assert not TileSet.objects.filter(name="cove").exists()


def test_a_drawn_set_gets_a_challenge_and_then_cannot_change(site, author_client, client):
    data = draw(author_client, *COVE, ("p", "a2"))
    url = author_client.post(SETS + "add/", data | {"_suggest": ""}).url
    row = TileSet.objects.get(name="cove")
    assert row.definition["tiles"] == {"I1": ["^~"], "A": ["N", "~"], "B": ["p~"]}
    board = field(author_client.get(url), "board")
    assert author_client.post(url, {"board": board, "status": "published"}).status_code == 302
    assert "/puzzles/1001/" in client.get("/puzzles/?size=other").text
    late = author_client.post(f"{SETS}{row.pk}/change/", data | {"range": 1})
    assert "add it as a new one" in late.text
    assert (field(late, "drawing"), TileSet.objects.get(name="cove").tiles.range) == (
        data["drawing"],
        4,
    )
    assert "cannot change" in author_client.get(f"{SETS}{row.pk}/change/").text


@pytest.mark.parametrize("name", builtin.SIZES.values())
def test_a_copy_of_a_set_has_its_tiles(name):
    original = builtin.tilesets()[name]
    copy = Cutting.of(original).tileset("copy", original.range)
    shapes = [{frozenset(tile.shapes) for tile in one.tiles} for one in (original, copy)]
    assert shapes[0] == shapes[1]
