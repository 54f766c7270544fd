from dataclasses import replace

import httpx
import pytest
from django.db import connection

from crossfire_site.hosting.side_processes import OutOfTime, processor_limit
from crossfire_site.workshop import editor
from crossfire_site.workshop.models import OwnChallenge, Search
from crossfire_site.workshop.services import boxes, challenges, checking, searches
from puzzles.editor.challenge import write_sketch
from puzzles.engine import notation
from puzzles.engine.challenge import Challenge, Mode
from puzzles.engine.cutting import Cutting
from puzzles.engine.sketch import Sketch
from puzzles.engine.solver import solve
from puzzles.selectors import reasoning
from puzzles.selectors.reasoning import _aside, _reasoning
from tests.boxes import (
    HARD,
    MISCOLOURED,
    PRINTED,
    SOLUTION,
    TILES,
    Owner,
    campaign,
    entered,
    run_searches,
)
from tests.support import HTMX, field, post

BARE = replace(PRINTED, clues=())
LAID_OUT = Sketch(TILES, laid=(*PRINTED.islands, *notation.read_placement(SOLUTION)))


@pytest.fixture
def hurried(monkeypatch):
    def time_is_up(*arguments):
        raise OutOfTime

    for module in (challenges, editor):
        monkeypatch.setattr(module, "quickly", time_is_up)


def test_tiles_from_the_table_are_checked_and_explained(owner):
    row = owner.enter()
    assert (row.verdict, row.level) == ("sound", "starter")
    url, client = row.get_absolute_url(), owner.client
    client.post(url + "lay/", SOLUTION[1])
    assert "Yes: your tile is right." in client.post(url + "check/", headers=HTMX).text
    client.post(url + "lay/", {"tile": "A", "at": "e4", "turn": 0})
    assert "One of your tiles is not" in client.post(url + "check/", headers=HTMX).text
    for _press in range(60):
        if client.get(url + "progress.json").json()["verdict"] == "solved":
            break
        page = client.post(url + "hint/", headers=HTMX)
    assert "Solved!" in page.text
    assert client.get(url + "progress.json").json()["placement"] == SOLUTION
    assert "Step 1 of" in client.get(url + "solution/?step=1").text


def test_hints_for_a_homemade_board_are_found_in_a_side_process(owner, monkeypatch):
    jobs = []
    _aside.cache_clear()
    monkeypatch.setattr(
        _reasoning, "run", lambda job, *given: jobs.append(job.__name__) or job(*given)
    )
    for url in (owner.enter().get_absolute_url(), "/puzzles/7/"):
        for action in ("hint/", "solution/"):
            owner.client.post(url + action, follow=True)
    assert jobs == ["hint", "steps_of"]


def test_entering_from_a_booklet_spoils_nothing(owner):
    copying = owner.client.post(owner.url + "editor/mode/", entered(PRINTED), headers=HTMX)
    making = entered(PRINTED, origin="made")
    assert "The solution" in owner.client.post(owner.url + "editor/mode/", making).text
    assert "solution" not in copying.text


def test_a_wrong_clue_is_pointed_out_and_mended_in_one_press(owner):
    row = owner.enter(MISCOLOURED, title="No. 7")
    assert owner.about(row)["slips"] == ["The clue on a1 may be an anchor, and not a skull."]
    page = owner.client.get(row.get_absolute_url(), follow=True)
    assert "this challenge has no solution" in page.text
    for _press in range(2):
        owner.client.post(
            row.get_absolute_url() + "mend/", {"slip": 0, "seen": field(page, "seen")}
        )
    mended = OwnChallenge.objects.get()
    assert (mended.key, mended.title, mended.puzzle) == (row.key, "No. 7", PRINTED)


def test_a_missing_clue_is_among_the_cells_that_are_named(site, client):
    right = next(one for one in map(campaign, range(60, 80)) if len(one.clues) == 1)
    url = client.post("/box/sets/classic/editor/", entered(replace(right, clues=()))).url
    count = len(solve(replace(right, clues=())))
    assert f"this challenge has {count} solutions" in client.get(url).text
    first = client.get(url, headers={"Accept": "application/json"}).json()["slips"][0]
    assert first.startswith("A clue may be missing.")
    assert right.clues[0].cell.name in first


def test_a_check_that_needs_longer_goes_on_in_the_background_to_the_same_end(owner, hurried):
    row = owner.enter(MISCOLOURED)
    assert "waiting for its turn" in owner.client.get(row.about_url).text
    searches.take_turn(seconds=0)
    part = owner.client.get(row.about_url, headers=HTMX)
    assert 'value="1"' in part.text
    run_searches()
    assert owner.client.get(row.about_url, headers=HTMX)["HX-Refresh"]
    row.refresh_from_db()
    assert checking.Findings.of(row) == checking.check(MISCOLOURED, checking.Findings(), True)


def test_a_check_ends_at_its_time_limit_and_says_so(owner, hurried):
    row = owner.enter(MISCOLOURED)
    Search.objects.update(seconds=60)
    run_searches()
    assert "could not try every slip" in owner.client.get(row.about_url).text


def test_a_board_too_hard_to_search_says_so(site, monkeypatch):
    monkeypatch.setattr(reasoning, "REQUEST_BUDGET", 10)
    owner = Owner()
    assert "too hard for the site" in owner.client.get(owner.enter(BARE).about_url).text


def test_the_processor_limit_interrupts_a_hard_search():
    cutting = Cutting.of(HARD)
    tiles = cutting.tileset("", 4)
    islands = [
        laid
        for tile in tiles.islands
        for laid in tiles.positions(tile)
        if tiles.pieces(laid) == cutting.parts()[tile.id]
    ]
    with pytest.raises(OutOfTime), processor_limit(0.05):
        solve(Challenge(tiles, Mode.WAR, tuple(islands)))


def test_a_laid_solution_gets_the_fewest_clues_or_if_that_is_slow_all(owner, request):
    backwards = {"board": write_sketch(LAID_OUT), "backwards": "yes", "origin": "made"}
    quick = owner.enter(**backwards)
    request.getfixturevalue("hurried")
    slow = owner.enter(**backwards)
    run_searches()
    slow.refresh_from_db()
    assert quick.solution == slow.solution == SOLUTION
    assert len(quick.puzzle.clues) < len(slow.puzzle.clues) == 7


def test_the_editor_tells_of_no_draft_and_starts_no_long_search(site, client):
    url, board = "/box/sets/classic/editor/", entered(campaign(7), origin="made")
    assert "It repeats" not in client.post(url + "mode/", board, headers=HTMX).text
    assert {client.post(f"{url}{one}/", board).status_code for one in ("suggest", "harder")} == {
        404
    }


def test_with_no_script_a_challenge_is_typed(owner):
    typed = {"typed": "yes", "mode": "navy", "navy": "a1 b3, c2 e2", "pirate": "c4 d3 e4"}
    for laid in PRINTED.islands:
        typed |= {f"at-{laid.tile}": laid.at.name, f"turn-{laid.tile}": laid.turn}
    blank = {"board": write_sketch(Sketch(TILES))}
    wrong = owner.client.post(owner.url + "editor/", blank | typed | {"navy": "a1 33"})
    assert (wrong.status_code, field(wrong, "navy")) == (422, "a1 33")
    assert "is not a cell" in wrong.text
    assert owner.enter(**blank, **typed).puzzle == PRINTED


def test_a_form_that_comes_twice_makes_one_challenge(owner):
    assert owner.enter() == owner.enter() != owner.enter(title="Another")


def test_a_full_box_refuses_and_keeps_the_board_on_the_page(owner, monkeypatch):
    monkeypatch.setattr(boxes, "MAX_CHALLENGES", 1)
    row = owner.enter()
    page = owner.client.post(owner.url + "editor/", entered(MISCOLOURED))
    assert (page.status_code, "Your box is full" in page.text) == (409, True)
    assert field(page, "board") == entered(MISCOLOURED)["board"]
    assert owner.edit(row, MISCOLOURED).key == row.key


def test_a_second_window_is_warned_and_an_edit_of_a_deleted_one_is_saved_anew(owner):
    row = owner.enter()
    late = entered(BARE, challenge=row.key, seen=challenges.state_of(row))
    owner.edit(row, PRINTED, title="Renamed")
    assert owner.do("editor/", **late).json()["code"] == "changed"
    owner.delete(row)
    assert owner.do("editor/", **late).status_code == 302
    assert OwnChallenge.objects.get().puzzle == BARE


def test_nothing_is_solved_under_a_lock(shared_site, monkeypatch):
    locked = []
    monkeypatch.setattr(
        reasoning,
        "solve",
        lambda *given: locked.append(connection.in_atomic_block) or solve(*given),
    )
    owner = Owner()
    owner.edit(owner.enter(), MISCOLOURED)
    assert set(locked) == {False}


def test_a_real_server_judges_and_explains_the_hardest_board_in_its_side_processes(server):
    board = entered(campaign(80), origin="made")
    with httpx.Client(base_url=server, timeout=60, follow_redirects=True) as client:
        editor = "/box/sets/classic/editor/"
        client.get(editor)
        assert post(client, editor + "mode/", **board).status_code == 200
        post(client, editor, **board)
        run_searches()  # if a slow machine has left the check to the background
        row = OwnChallenge.objects.get()
        for _stage in range(2):
            assert 'id="advice"' in post(client, row.get_absolute_url() + "hint/").text
        post(client, row.get_absolute_url() + "solution/")
        assert "Step 1 of" in client.get(row.get_absolute_url() + "solution/?step=1").text
