"""What becomes of sound challenges when their set is drawn anew."""

from dataclasses import replace

import pytest

from crossfire_site.hosting.side_processes import OutOfTime
from crossfire_site.workshop.models import OwnChallenge
from crossfire_site.workshop.views import sets
from puzzles.engine.cells import Cell, Piece
from puzzles.engine.cutting import Cutting
from puzzles.engine.rules import Verdict, judge
from puzzles.engine.slips import carried_over
from puzzles.engine.solver import solve
from tests.boxes import CUTTING, HOPELESS, JSON, PRINTED, SOLUTION, TILES, campaign
from tests.pdfs import text_of
from tests.studio.support import fields_on

TURNED = CUTTING.paint([Cell.parse("b3")], Piece.NAVY_EAST_WEST)
CORRECTED = TURNED.tileset("", 4)
OTHER_SHAPES = Cutting.of(HOPELESS)


def editor_form(owner, row, query=""):
    """As a browser with scripts would send it."""
    form = fields_on(owner.client.get(f"{owner.url}editor/?challenge={row.key}{query}"))
    del form["typed"]
    return form


def test_a_booklet_holds_only_what_its_own_tiles_solve(owner, monkeypatch):
    boards = [carried_over(campaign(number), TILES).challenge for number in range(1, 11)]
    rows = [owner.enter(board) for board in boards]
    owner.redraw(TURNED)
    sound = [row.number for row in rows if len(solve(replace(row.puzzle, tileset=CORRECTED))) == 1]
    assert 0 < len(sound) < len(rows)
    assert "A booklet leaves out those" in owner.client.get(owner.url).text
    assert "Left out, because" in text_of(owner.client.get(owner.url + "booklet.pdf"))

    printed = []
    monkeypatch.setattr(sets, "booklet_of_entries", lambda entries, *_: printed.extend(entries))
    owner.client.get(owner.url + "booklet.pdf")
    assert [entry.number for entry in printed] == sound
    assert {entry.challenge.tileset for entry in printed} == {CORRECTED}
    assert {judge(one.challenge, one.solution).verdict for one in printed} == {Verdict.SOLVED}
    assert {entry.level for entry in printed} == {""}  # it was graded on other tiles


@pytest.mark.parametrize("cutting", [TURNED, OTHER_SHAPES])
def test_there_is_no_booklet_if_the_tiles_solve_nothing(owner, cutting):
    owner.enter()
    owner.redraw(cutting)
    answer = owner.client.get(owner.url + "booklet.pdf", headers=JSON)
    assert (answer.status_code, answer.json()["code"]) == (422, "nothing_to_print")


def test_a_booklet_that_is_too_slow_to_check_is_refused(owner, monkeypatch):
    def too_slow(*_job):
        raise OutOfTime

    owner.enter()
    monkeypatch.setattr("crossfire_site.workshop.pdf.quickly", too_slow)
    assert owner.client.get(owner.url + "booklet.pdf").status_code == 200
    owner.redraw(TURNED)
    assert owner.client.get(owner.url + "booklet.pdf", headers=JSON).json()["code"] == "too_many"


@pytest.mark.parametrize("cutting", [TURNED, OTHER_SHAPES])
@pytest.mark.parametrize("is_opened_first", [False, True])
def test_a_new_title_changes_nothing_else(owner, cutting, is_opened_first):
    row = owner.enter()
    owner.client.post(row.get_absolute_url() + "lay/", SOLUTION[0])
    early = editor_form(owner, row)
    owner.redraw(cutting)
    form = early if is_opened_first else editor_form(owner, row)
    assert owner.do("editor/", **form | {"title": "Reef"}).status_code == 302
    saved = OwnChallenge.objects.get()
    assert (saved.pk, saved.title, saved.verdict) == (row.pk, "Reef", "sound")
    assert owner.client.get(row.get_absolute_url() + "progress.json").json()["placement"]


def test_a_program_that_sends_only_a_new_title_changes_nothing_else(owner):
    row = owner.enter()
    owner.redraw(TURNED)
    assert owner.edit(row, PRINTED, title="Reef").puzzle == PRINTED


def test_a_challenge_moves_to_the_new_tiles_when_its_maker_asks(owner):
    row = owner.enter()
    owner.redraw(TURNED)
    assert "&amp;tiles=current" in owner.client.get(row.about_url).text
    owner.do("editor/", **editor_form(owner, row, "&tiles=current") | {"title": "Reef"})
    moved = OwnChallenge.objects.get()
    assert (moved.key, moved.title, moved.puzzle.tileset) == (row.key, "Reef", CORRECTED)
