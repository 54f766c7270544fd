"""Pencil marks, outlines, redo and trials."""

import re
from datetime import date
from random import Random

import pytest

from puzzles.engine import pencil
from puzzles.engine.cells import Cell, Side
from puzzles.engine.marks import Berth, CellMark, Content, Heading, Marks, Outline, Somewhere
from puzzles.engine.sheet import Sheet, read_sheet, write_sheet
from puzzles.models import Attempt, Challenge, Progress
from tests.puzzles.support import URL, lay_all, post, progress
from tests.support import PASSWORD


@pytest.fixture
def first(site):
    return Challenge.objects.get(number=1)


@pytest.fixture
def cell(first):
    """Where the solution has a navy ship."""
    sea = first.puzzle.tileset.pieces(*first.answer)
    return next(at.name for at, piece in sea.items() if piece.side is Side.NAVY)


@pytest.fixture
def square(solution):
    """The tile that has four ways to lie in its outline."""
    return next(laid for laid in solution if laid["tile"] == "F")


def marks():
    return Progress.objects.get().marks


def sheet():
    return Progress.objects.get().sheet


def mark(client, at, note, action="mark", **more):
    return post(client, action, {"at": at, "mark": note} | more)


def outline(client, laid):
    return post(client, "lay", laid | {"pencil": "outline"})


@pytest.mark.parametrize(
    ("presses", "left"),
    [
        ("navy navy", ["navy"]),
        ("navy pirate", ["pirate"]),
        ("east_west", ["ship", "east_west"]),
        ("east_west pirate north_south", ["pirate", "north_south"]),
        ("navy east_west no_ship", ["no_ship"]),
        ("no_ship east_west", ["ship", "east_west"]),
        ("navy east_west -navy", ["ship", "east_west"]),
        ("navy east_west -east_west", ["navy"]),
        ("navy -pirate", ["navy"]),
        ("east_west -east_west", []),
        ("navy east_west -", []),
    ],
)
def test_a_side_and_a_heading_add_up(client, cell, presses, left):
    for press in presses.split():
        mark(client, cell, press.lstrip("-"), "unmark" if press.startswith("-") else "mark")
    assert [one[key] for one in marks() for key in ("content", "heading") if key in one] == left


def test_marks_are_drawn_spoken_and_no_help(client, solution, cell):
    assert f"Marked: a pirate on {cell}." in mark(client, cell, "pirate").text
    page = client.get(URL).text
    assert re.search(f'#pirate" [^>]*data-cell="{cell}"', page)
    assert re.search(f'aria-label="{cell}, [^"]*marked: a pirate"', page)
    assert "Begun" in client.get("/puzzles/").text
    outline(client, solution[0])
    post(client, "try")
    lay_all(client, solution)
    assert (progress(client)["outcome"], progress(client)["hints"]) == ("unaided", 0)
    assert (marks(), sheet().trial_start) == ([], None)


def test_a_mark_that_cannot_be_made_says_why(client, first, cell):
    island = next(iter(first.puzzle.tileset.pieces(*first.puzzle.islands))).name
    for at, note, cause in [
        ("z9", "navy", "no cell z9"),
        ("", "navy", "letter and number"),
        (f"{cell} {island}", "navy", f"{island} is under an island"),
        (f"{cell} " * 65, "navy", "at most 64"),
        (cell, "kraken", "one of navy, pirate"),
    ]:
        answer = mark(client, at, note)
        assert (answer.status_code, cause in answer.text) == (422, True)
    assert not Progress.objects.exclude(marks=[]).exists()


def test_an_outline_leaves_the_turn_open(client, square):
    post(client, "lay", square)
    assert "the outline of tile F" in outline(client, square).text
    assert (progress(client)["placement"], marks()[0]["tile"]) == ([], "F")
    post(client, "lay", square)
    assert "under an island or a tile" in mark(client, square["at"], "navy").text
    post(client, "lift", {"tile": "F"})
    mark(client, square["at"], "navy")
    for left in (["F"], []):
        mark(client, square["at"], "", "unmark")
        assert [one["tile"] for one in marks()] == left


def test_a_tile_turns_within_its_outline_and_leaves_none_behind(client, first):
    puzzle = first.puzzle
    islands = puzzle.tileset.pieces(*puzzle.islands).keys()
    places = puzzle.tileset.positions(puzzle.tileset.by_id["C"])
    free = [laid for laid in places if not islands & puzzle.tileset.pieces(laid).keys()]
    here, there = ({"tile": "C", "at": laid.at.name, "turn": laid.turn} for laid in free[:2])
    outline(client, here)
    post(client, "lay", here)
    for turn in (2, 0):
        post(client, "turn", {"tile": "C"})
        assert progress(client)["placement"] == [here | {"turn": turn}]
    post(client, "lay", there)
    assert marks() == []


def test_undo_and_redo_go_through_every_change(client, solution, cell):
    seen = [Sheet()]
    for change in (
        lambda: mark(client, cell, "navy"),
        lambda: outline(client, solution[1]),
        lambda: post(client, "lay", solution[0]),
        lambda: post(client, "restart"),
    ):
        change()
        seen.append(sheet())
    assert seen[-1] == Sheet()
    for action, expected in ("undo", seen[-2::-1]), ("redo", seen[1:]):
        for one in expected:
            post(client, action)
            assert sheet() == one
        assert f"nothing to {action}" in post(client, action).text
    post(client, "undo")
    post(client, "lay", solution[2])
    assert post(client, "redo").status_code == 422


def test_a_request_that_comes_twice_or_late_does_nothing(client, cell):
    for key, action in enumerate(["mark", "undo", "redo", "unmark"]):
        mark(client, cell, "navy", action, request=key)
    for key, action in [(3, "unmark"), (0, "mark"), (1, "undo")]:
        assert mark(client, cell, "navy", action, request=key).status_code == 200
        assert marks() == []


def test_a_trial_is_kept_or_left_in_one_press(client, solution, cell):
    mark(client, cell, "navy")
    post(client, "lay", solution[0])
    start = sheet()
    assert "You are on a trial" in post(client, "try").text
    outline(client, solution[3])
    post(client, "try")  # from a second tab
    assert lay_all(client, solution[1:3]).text.count('class="tried-tiles"') == 1
    tried = sheet()
    for _ in range(2):
        post(client, "back")
        assert sheet() == start
    post(client, "undo")
    assert sheet() == tried
    post(client, "keep")
    post(client, "back")
    assert sheet() == tried.on_trial_from(None)
    post(client, "undo")
    assert (len(sheet().placement), sheet().trial_start) == (2, None)


@pytest.mark.parametrize("then", [["try"], ["try", "keep"]])
def test_a_trial_that_was_given_up_comes_back_only_as_a_trial(client, solution, then):
    post(client, "try")
    post(client, "lay", solution[0])
    for action in ["back", *then, "undo"]:
        post(client, action)
    assert (len(sheet().placement), sheet().trial_start) == (1, Sheet())


def test_undo_past_the_start_of_a_trial_ends_it(client, solution):
    post(client, "lay", solution[0])
    post(client, "try")
    post(client, "undo")
    assert sheet() == Sheet()
    post(client, "redo")
    assert sheet().trial_start.placement == sheet().placement


@pytest.mark.parametrize("action", ["redo", "back"])
def test_a_solved_board_cannot_be_brought_back_for_a_time(client, solution, action):
    lay_all(client, solution)
    post(client, "undo")
    post(client, "try")
    if action == "redo":
        for _ in range(5):
            post(client, "undo")
        post(client, "redo")
    else:
        for laid in solution:
            post(client, "lift", {"tile": laid["tile"]})
        post(client, "lay", solution[0])
    for _ in range(6):
        post(client, action)
    assert (len(sheet().placement), Attempt.objects.count()) == (1, 1)


def test_a_hint_rubs_out_wrong_marks_and_leaves_right_ones(client, square, cell):
    outline(client, square)
    assert "Your marks are right." in post(client, "check").text
    mark(client, cell, "pirate")
    assert "One of your marks is wrong." in post(client, "check").text
    assert f"is wrong: a pirate on {cell}." in post(client, "hint").text
    post(client, "hint")
    assert ([one["tile"] for one in marks()], progress(client)["hints"]) == (["F"], 2)


@pytest.mark.parametrize("count", [2, 3, 5])
def test_a_hint_rubs_out_just_the_marks_that_it_names_and_lights(client, first, count):
    sea = first.puzzle.tileset.pieces(*first.answer)
    left = set([at for at, piece in sorted(sea.items()) if not piece.side][:count])
    for at in left:
        mark(client, at.name, "pirate")
    while left:
        page = post(client, "hint").text
        words = re.search(r'class="words">(.*?)</div>', page, re.DOTALL)[1]
        named = set(map(Cell.parse, re.findall(r"a pirate on (\w\d)", words)))
        corners = re.findall(r'class="lit" x="(\d+)" y="(\d+)"', page)
        lit = {Cell(int(x) // 100, int(y) // 100) for x, y in corners}
        post(client, "hint")
        gone = left - {one.cell for one in sheet().marks.all}
        assert named == lit == gone
        assert len(gone) == min(len(left), 3)
        left -= gone


def test_a_hint_that_a_mark_interrupts_is_counted_once(client, cell):
    post(client, "hint")
    mark(client, cell, "navy")
    post(client, "hint")
    assert progress(client)["hints"] == 1


def test_a_program_reads_its_marks_and_its_trial(client, cell):
    mark(client, cell, "navy")
    post(client, "try")
    read = progress(client)
    assert (read["marks"], read["is_on_trial"]) == ([{"at": cell, "content": "navy"}], True)


def test_marks_follow_a_guest_into_an_account_and_its_export(client, member_client, square, cell):
    post(member_client, "lay", square)
    mark(client, cell, "navy")
    client.post("/account/sign-in/", {"username": "Morgan", "password": PASSWORD})
    [exported] = client.get("/account/export.json").json()["progress"]
    assert exported["placement"] == [square]
    assert exported["marks"] == [{"at": cell, "content": "navy"}]


def test_marks_stay_on_a_daily_that_was_solved_before_its_day(client, solution, cell, set_time):
    set_time("2030-03-01 12:00")
    Challenge.objects.filter(number=1).update(daily_on=date(2030, 3, 2))
    lay_all(client, solution)
    set_time("2030-03-02 12:00")
    for note in ("navy", "east_west"):
        post(client, "mark", {"at": cell, "mark": note}, "/puzzles/daily/")
    assert marks() == [{"at": cell, "content": "navy", "heading": "east_west"}]


def test_every_sheet_reads_back_as_it_was_written(first):
    random, tileset = Random(1), first.puzzle.tileset
    current = Sheet(first.answer[:2])
    for _ in range(100):
        cell, laid = random.choice(tileset.cells), random.choice(first.answer)
        new = random.choice(
            [
                CellMark(cell, Content.NO_SHIP),
                CellMark(cell, Content.PIRATE, random.choice([None, *Heading])),
                Outline.of(tileset, laid),
                Berth(frozenset(tileset.pieces(laid))),
                Somewhere(Side.NAVY, frozenset(random.sample(tileset.cells, 3))),
            ]
        )
        add = random.choice([current.marks.with_proven, current.marks.with_pencilled])
        start = random.choice([None, Sheet(), current.on_trial_from(None)])
        current = current.with_marks(add(new)).on_trial_from(start)
        assert read_sheet(write_sheet(current)) == current


def test_what_a_hint_proved_outlasts_a_trial():
    fact = CellMark(Cell(0, 0), Content.NO_SHIP)
    tried = pencil.noted(Marks(proven=(fact,)), Cell(1, 0), Content.NAVY)
    assert Sheet((), tried, Sheet()).before_trial() == Sheet((), Marks(proven=(fact,)))
