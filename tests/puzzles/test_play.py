from io import BytesIO

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from PIL import Image

from crossfire_site.accounts.models import Player
from puzzles.engine.challenge import Challenge as Puzzle
from puzzles.engine.challenge import Mode
from puzzles.engine.notation import read_placement, write_placement
from puzzles.engine.rules import Verdict, judge
from puzzles.engine.solver import solve
from puzzles.models import Challenge, Progress
from puzzles.presenters import examples
from tests.puzzles.support import URL, lay_all, post, progress, save_challenge
from tests.support import HTMX


def test_laying_the_solution_solves_it(client, solution):
    assert b"Solved!" in lay_all(client, solution).content
    assert progress(client) == {
        "placement": solution,
        "verdict": "solved",
        "outcome": "unaided",
        "saw_solution": False,
        "hints": 0,
        "marks": [],
        "is_on_trial": False,
    }
    assert progress(Client())["placement"] == []


def test_htmx_gets_a_partial_and_others_a_redirect(client, solution):
    assert b"<html" not in post(client, "lay", solution[0]).content
    assert client.post(URL + "lay/", solution[1]).url == URL


def test_a_miss_names_the_ships_that_break_the_goal(client, site):
    for challenge in Challenge.objects.filter(number__lte=80, level="wizard", mode="navy"):
        puzzle = challenge.puzzle
        if found := solve(Puzzle(puzzle.tileset, Mode.PEACE, puzzle.islands, puzzle.clues)):
            break
    judgement = judge(puzzle, found[0])
    url = challenge.get_absolute_url()
    page = lay_all(client, write_placement(found[0]), url).text
    assert progress(client, url)["verdict"] == Verdict.GOAL_MISSED
    assert len(judgement.wrongly_spared) == 3
    for cell in judgement.wrongly_spared:
        assert f"The pirate on {cell.name} must be hit" in page


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"at": "z9"}, "stick out"),
        ({"at": "3"}, "letter and number"),
        ({"at": "a\x001"}, "letter and number"),
        ({"turn": "4"}, "0, 1, 2 or 3"),
        ({"turn": ""}, "0, 1, 2 or 3"),
        ({"tile": "I1"}, "no ship tile"),
        ({"tile": "<b>"}, "&lt;b&gt;"),
    ],
)
@pytest.mark.parametrize("headers", [HTMX, {}])
def test_a_refusal_says_why_and_changes_nothing(client, solution, change, cause, headers):
    post(client, "lay", solution[0])
    response = client.post(URL + "lay/", solution[0] | change, headers=headers)
    assert response.status_code == 422
    assert cause in response.text
    assert progress(client)["placement"] == solution[:1]


def test_tiles_cannot_overlap(client, solution):
    lay_all(client, solution[1:])
    puzzle = Challenge.objects.get(number=1).puzzle
    home = read_placement(solution)[0]
    elsewhere = next(
        p for p in puzzle.tileset.positions(puzzle.tileset.by_id["A"]) if p.at != home.at
    )
    response = post(client, "lay", write_placement([elsewhere])[0])
    assert (response.status_code, "overlap" in response.text) == (422, True)


def test_lift_restart_and_undo(client, solution):
    lay_all(client, solution[:3])
    post(client, "lift", {"tile": solution[0]["tile"]})
    assert progress(client)["placement"] == solution[1:3]
    post(client, "restart")
    assert progress(client)["placement"] == []
    for expected in (solution[1:3], solution[:3], solution[:2], solution[:1], []):
        post(client, "undo")
        assert progress(client)["placement"] == expected
    assert post(client, "undo").status_code == 422


def test_a_turn_in_the_tray_is_saved(client, site):
    post(client, "turn", {"tile": "A"})
    assert 'data-tile="A" data-at="" data-turn="1"' in client.get(URL).text


@pytest.mark.parametrize(("tile", "quarters"), [("F", 1), ("C", 2), ("B", None)])
def test_a_laid_tile_takes_its_next_turn_that_fits_or_goes_back(client, solution, tile, quarters):
    lay_all(client, solution)
    post(client, "turn", {"tile": tile})
    before = next(laid for laid in solution if laid["tile"] == tile)
    after = [laid for laid in progress(client)["placement"] if laid["tile"] == tile]
    assert after == ([before | {"turn": (before["turn"] + quarters) % 4}] if quarters else [])


def test_the_solution_is_shown_only_on_a_post_and_then_counts_as_help(client, solution):
    assert "Show the solution?" in client.get(URL + "solution/").text
    assert 'id="solution"' not in client.get(URL + "solution/?step=2").text
    assert 'id="solution"' in client.post(URL + "solution/", follow=True).text
    lay_all(client, solution)
    assert progress(client)["outcome"] == "aided"


def test_looking_after_solving_takes_nothing_away(client, solution):
    lay_all(client, solution)
    post(client, "restart")
    post(client, "solution")
    lay_all(client, solution)
    assert progress(client)["outcome"] == "unaided"


def test_the_challenge_comes_without_its_solution(client, site):
    data = client.get(URL + "challenge.json").json()
    assert set(data) == {"number", "level", "title", "tileset", "mode", "islands", "clues"}
    assert data["tileset"] == "classic"


def test_browsing_filters_and_marks(client, solution):
    lay_all(client, solution)
    post(client, "lay", Challenge.objects.get(number=2).solution[0], "/puzzles/2/")
    page = client.get("/puzzles/").text
    assert (page.count("✓ Solved"), page.count(">Begun<")) == (1, 1)
    assert client.get("/puzzles/?mode=war&level=wizard").text.count('class="isle"') == 4
    assert client.get("/puzzles/?mode=%00&page=x").status_code == 200


def test_next_starts_with_the_lesson_and_skips_what_is_solved(client, solution):
    def following(after=""):
        return client.get(f"/puzzles/next/?after={after}").url

    assert [following(), following(901), following(907)] == ["/puzzles/901/", "/puzzles/902/", URL]
    lay_all(client, solution)
    assert following() == following(9999) == following(907) == "/puzzles/2/"


@pytest.mark.parametrize("status", ["draft", "retired"])
def test_only_published_challenges_are_reachable(client, solution, status):
    Challenge.objects.filter(number=1).update(status=status)
    for route in ("", "challenge.json", "progress.json", "solution/"):
        assert client.get(URL + route).status_code == 404
    assert post(client, "lay", solution[0]).status_code == 404
    assert f'href="{URL}"' not in client.get("/puzzles/").text


def test_reading_stores_nothing(client, site):
    for url in (
        "/",
        "/puzzles/",
        URL,
        URL + "progress.json",
        "/cards/",
        "/rules/cards/",
        "/puzzles/daily/",
        "/puzzles/progress/",
    ):
        assert client.get(url).status_code == 200
    assert not any(model.objects.exists() for model in (Player, Session, Progress))


@pytest.mark.parametrize("mode", Mode)
def test_the_rules_pages_examples_meet_their_modes(mode):
    board = examples.sketch(*examples.MODE_EXAMPLES[mode])
    hit = {(mark.x, mark.y) for mark in board.hits}
    ships = [mark for mark in board.tiles[0].pieces if mark.kind.startswith(("navy", "pirate"))]
    doomed = {"peace": (), "pirates": ("navy",), "navy": ("pirate",), "war": ("navy", "pirate")}
    assert hit == {(ship.x, ship.y) for ship in ships if ship.kind.startswith(doomed[mode])}


def test_a_link_previews_its_board(site, client):
    assert 'content="http://testserver/puzzles/7/preview.png"' in client.get("/puzzles/7/").text
    pictures = [client.get(f"/puzzles/{number}/preview.png").content for number in (7, 8)]
    assert Image.open(BytesIO(pictures[0])).size == (1200, 630)
    assert pictures[0] != pictures[1]


def test_no_picture_of_the_rules_or_the_home_page_shows_a_fault(site, client):
    assert client.get("/rules/puzzle/").text.count('<svg class="board') == 9
    for url in ("/rules/puzzle/", "/"):
        assert 'class="fault"' not in client.get(url).text
    assert examples.sketch("N~P", "~~~", mode=Mode.PEACE).rings


def test_the_pictures_of_fire_show_the_hits_that_their_captions_tell():
    hits = {
        name: [(mark.x // 100, mark.y // 100) for mark in board.hits]
        for name, board in examples.fire_examples().items()
    }
    assert hits == {"broadside": [(0, 1), (4, 1)], "rocks": [(4, 2)], "shield": []}


def test_a_program_that_asks_for_json_gets_a_refusal_as_json(site, client):
    answer = client.post(URL + "undo/", headers={"Accept": "application/json"})
    assert (answer.status_code, answer.json()["error"]) == (422, "There is nothing to undo.")


def test_the_list_follows_an_edit_and_the_language_and_keeps_a_title_as_text(site, client):
    def item(**headers):
        page = client.get("/puzzles/", headers=headers).text
        return page.split(f'href="{URL}" aria-current="step">')[1].split("</a>")[0]

    assert "Navy wins" in item()
    assert item(accept_language="fr") != item()
    Challenge.objects.filter(number=1).update(title="<b>")
    assert "&lt;b&gt;" in item()
    at_war = Challenge.objects.filter(mode="war").first()
    save_challenge(challenge=Challenge.objects.get(number=1), puzzle=at_war.puzzle)
    assert "Total war" in item()


def test_a_filters_link_keeps_the_other_filters(site, client):
    page = client.get("/puzzles/?size=6&mode=war&page=1").text
    assert 'href="?size=6&amp;mode=war&amp;level=junior"' in page
    assert 'href="/puzzles/?size=6">All modes' in page
    assert 'aria-current="true">Total war' in page
