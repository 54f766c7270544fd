"""What a box's pages say is true, and stays true."""

from dataclasses import replace

import pytest

from crossfire_site.workshop.models import OwnChallenge
from crossfire_site.workshop.services import boxes
from puzzles.engine import notation
from puzzles.engine.cutting import Cutting
from puzzles.engine.slips import carried_over
from puzzles.models import Challenge, TileSet
from puzzles.services.catalogue import copy_of
from tests.boxes import JSON, MISCOLOURED, PRINTED, Owner, drawn, entered, run_searches
from tests.studio.support import fields_on

SETS = "/admin/puzzles/tileset/"
ROCKS = {"I": ["^^^"]}
SWAPPABLE = {
    "tileset": {"width": 4, "height": 2, "tiles": {"A": ["N~"], "B": ["n~"], "C": ["P"]} | ROCKS},
    "mode": "peace",
    "islands": [{"tile": "I", "at": "a2", "turn": 0}],
}
"""A and B can change places, with their ships on the same cells."""


def test_a_searchs_notice_counts_only_the_challenges_that_are_left(owner):
    owner.do("search/", count=2, level="starter")
    run_searches()
    first, second = OwnChallenge.objects.all()
    owner.delete(first)
    page = owner.client.get(owner.url).text
    assert ("1 new challenge is ready." in page, first.key in page) == (True, False)
    owner.delete(second)
    page = owner.client.get(owner.url).text
    assert ('id="outcome"' in page, "Print these" in page) == (False, False)


def test_a_searchs_notice_does_not_call_a_box_full_once_it_has_room(owner, monkeypatch):
    monkeypatch.setattr(boxes, "MAX_CHALLENGES", 2)
    owner.do("search/", count=2, level="starter")
    row = owner.enter()
    run_searches()
    assert "Found: 1 of 2. Your box filled up." in owner.client.get(owner.url).text
    owner.delete(row)
    assert "is full" not in owner.client.get(owner.url).text


@pytest.mark.parametrize("pirates", [["d2"], []])
def test_no_clue_is_said_to_be_missing_where_none_would_help(site, pirates):
    puzzle = notation.read_challenge(
        SWAPPABLE | {"clues": {"navy": ["a1", "c1"], "pirate": pirates}}, {}
    )
    cutting = Cutting.of(puzzle.tileset)
    owner = Owner(cutting=cutting)
    puzzle = carried_over(puzzle, cutting.tileset("", 4)).challenge
    about = owner.about(owner.enter(puzzle))
    assert about["verdict"] == "several"
    assert [slip for slip in about["slips"] if "missing" in slip] == []
    assert about["slips"][-1].startswith("No further clue would leave just one")
    editor = owner.do("editor/way/", **entered(puzzle, origin="made")).text
    assert ("Add clues" in editor) == (not pirates)


def test_clues_are_said_to_be_missing_where_they_may_be(owner):
    slips = owner.about(owner.enter(replace(PRINTED, clues=())))["slips"]
    assert any("may be missing" in slip for slip in slips)


def test_use_in_a_room_says_what_to_tick(owner):
    sound, faulty = owner.enter(), owner.enter(MISCOLOURED)
    url = owner.url + "room/"
    assert f'formaction="{url}"' in owner.client.get(owner.url).text
    for ticked in ([], [faulty.key], [sound.key, faulty.key]):
        page = owner.client.get(url, {"challenges": ticked})
        assert (page.status_code, "Tick the challenges" in page.text) == (422, True)
    assert owner.client.get(url, headers=JSON).json()["code"] == "nothing_chosen"
    answer = owner.client.get(url, {"challenges": sound.key, "paper": "a4"})
    assert answer.url == f"/rooms/new/?challenges={sound.key}"


def publish_on(tileset):
    row = copy_of(Challenge.objects.get(number=1), number=1001)
    row.tileset = tileset
    row.save()
    return row


def test_a_studio_set_is_shown_by_the_name_that_its_author_typed(site, author_client, client):
    author_client.post(SETS + "add/", drawn(name="Récif d’été"))
    tileset = TileSet.objects.get(name="recif-dete")
    change = f"{SETS}{tileset.pk}/change/"
    assert fields_on(author_client.get(change))["name"] == ["Récif d’été"]
    row = publish_on(tileset)
    for page in (SETS, change, "/admin/puzzles/challenge/add/"):
        assert "Récif d’été" in author_client.get(page).text
    client.post("/box/sets/recif-dete/editor/", entered(PRINTED))
    assert "<b>Récif d’été</b>" in client.get("/box/").text
    row.delete()  # which takes the set from the public, but not from this box
    assert "<b>Récif d’été</b>" in client.get("/box/").text


def test_a_set_that_has_only_a_slug_is_shown_in_words_and_keeps_it(site, author_client, client):
    definition = TileSet.objects.get(name="classic").definition
    tileset = TileSet.objects.create(name="coral--reef", definition=definition)
    change = f"{SETS}{tileset.pk}/change/"
    assert author_client.post(change, fields_on(author_client.get(change))).status_code == 302
    publish_on(tileset)
    assert "<h1>Coral reef</h1>" in client.get("/box/sets/coral--reef/").text
