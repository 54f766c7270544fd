import json
from dataclasses import replace

import pytest
from django.test import Client

from crossfire_site.accounts.models import Player
from crossfire_site.workshop.limits import MAX_SETS
from crossfire_site.workshop.models import OwnChallenge, OwnSet
from puzzles.engine.cells import Cell, Piece
from puzzles.engine.slips import carried_over
from tests.boxes import CUTTING, JSON, PRINTED, TILES, Owner, drawn, run_searches
from tests.support import HTMX, field

A_NAVY_SHIP = Cell.parse("a1")
MISDRAWN = CUTTING.paint([A_NAVY_SHIP], Piece.PIRATE_EAST_WEST)


def test_a_guest_draws_a_set_stroke_by_stroke(site, client):
    form = drawn(drawing="{}")
    strokes = [("tile", part) for part in CUTTING.parts().values()]
    strokes += [(piece.value, [cell]) for cell, (_number, piece) in CUTTING.cells.items()]
    for brush, cells in strokes:
        stroke = {"using": brush, "stroke": " ".join(cell.name for cell in cells)}
        answer = client.post("/box/draw/stroke/", form | stroke, headers=HTMX)
        form["drawing"] = field(answer, "drawing")
    assert not Player.objects.filter(bot=None).exists()
    assert "Écume" in client.post("/box/draw/", form, follow=True).text
    assert OwnSet.objects.get().tiles == TILES


def test_with_no_script_a_stroke_is_typed_and_the_page_keeps_the_rest(site, client):
    typed = drawn(drawing="{}", brush="tile", stroke="A1, b1")
    page = client.post("/box/draw/stroke/", typed)
    assert json.loads(field(page, "drawing")).keys() == {"a1", "b1"}
    assert field(page, "name") == "Écume"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (drawn(CUTTING.erase([A_NAVY_SHIP])), "1 cell is in no tile yet."),
        (drawn(CUTTING.paint(list(CUTTING.cells), Piece.WATER)), "no tile has a navy ship"),
        (drawn(name="a\nb"), "on one line"),
        (drawn(range=9), "less than or equal to 8"),
    ],
)
def test_a_faulty_set_is_refused_with_its_cause_and_the_drawing_stays(site, client, fields, cause):
    page = client.post("/box/draw/", fields)
    assert (page.status_code, cause in page.text) == (422, True)
    assert json.loads(field(page, "drawing")) == json.loads(fields["drawing"])
    assert not OwnSet.objects.exists()


def test_a_form_that_comes_twice_makes_one_set(owner):
    assert Owner(owner.client).url == owner.url


def test_the_limit_on_sets_is_told_before_the_work_and_kept_after_it(owner):
    for number in range(1, MAX_SETS):
        Owner(owner.client, name=f"Set {number}")
    page = owner.client.get("/box/draw/")
    assert (page.status_code, "A box holds 10 tile sets" in page.text) == (409, True)
    refused = owner.client.post("/box/draw/", drawn(name="More"), headers=JSON)
    assert refused.json()["code"] == "too_many_sets"
    assert owner.redraw(MISDRAWN).status_code == 302


def test_a_second_window_saves_over_a_change_only_when_asked_twice(owner):
    seen = field(owner.client.get(f"/box/draw/?set={owner.key}"), "seen")
    owner.redraw(MISDRAWN)
    late = drawn(set=owner.key, seen=seen, name="Late")
    page = owner.client.post("/box/draw/", late)
    assert (page.status_code, OwnSet.objects.get().name) == (409, "Écume")
    owner.client.post("/box/draw/", late | {"seen": field(page, "seen")})
    assert OwnSet.objects.get().name == "Late"


def test_a_slip_in_drawing_is_found_and_mending_it_mends_the_challenge(site):
    owner = Owner(cutting=MISDRAWN)
    row = owner.enter(replace(PRINTED, tileset=MISDRAWN.tileset("", 4)))
    assert "A ship on tile A may be drawn for the wrong side." in owner.about(row)["slips"]
    owner.redraw(CUTTING)
    run_searches()
    mended = OwnChallenge.objects.get()
    assert (mended.key, mended.verdict, mended.puzzle) == (row.key, "sound", PRINTED)


def test_a_sound_challenge_keeps_its_tiles_until_a_program_sends_its_board_again(owner):
    row = owner.enter()
    owner.redraw(MISDRAWN)
    assert OwnChallenge.objects.get().puzzle == PRINTED
    assert "Earlier tiles" in owner.client.get(owner.url).text
    moved = owner.edit(row, carried_over(PRINTED, MISDRAWN.tileset("", 4)).challenge)
    assert moved.puzzle.tileset == OwnSet.objects.get().tiles


def test_a_friend_copies_the_tiles_of_a_challenge_but_not_their_name(owner):
    page = Client().get(f"/box/draw/?copy={owner.enter().key}")
    assert "This set is valid." in page.text
    assert "Écume" not in page.text
