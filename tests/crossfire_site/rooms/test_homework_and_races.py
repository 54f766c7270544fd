from datetime import timedelta

import pytest
from django.utils import timezone

from crossfire_site.live.selectors import version_of
from crossfire_site.rooms.models import Room
from crossfire_site.rooms.presenters.work import Grid
from puzzles.models import Challenge, Collection
from tests.rooms import Class
from tests.support import HTMX

TILE = '<path class="edge"'


def test_challenges_come_by_number_or_from_a_collection(site):
    shelf = Collection.objects.create(title="Shelf")
    for position, number in enumerate([7, 2]):
        shelf.entries.create(challenge=Challenge.objects.get(number=number), position=position)
    for terms, numbers in [({"numbers": "5, 1-2"}, [5, 1, 2]), ({"collection": shelf.pk}, [7, 2])]:
        assert [
            exercise.number for exercise in Class("homework", **terms).room.exercises.all()
        ] == numbers


def test_fresh_challenges_are_of_the_kind_asked_for(shared_site):
    exercises = Class("race", count=2, size=5, mode="war", level="starter").room.exercises.all()
    assert [(one.content["mode"], one.content["level"]) for one in exercises] == [
        ("war", "starter")
    ] * 2
    assert len({exercise.source for exercise in exercises}) == 2


def test_homework_needs_only_its_kind(shared_site, client):
    url = client.post("/rooms/new/", {"kind": "homework"}).url
    client.post(url + "join/", {"name": "Ann"})
    client.post(url + "start/")
    boards = client.get(url + "room.json").json()["boards"]
    assert [client.get(board).status_code for board in boards] == [200] * 5


def test_work_in_a_room_and_ones_own_board_leave_each_other_alone(site):
    school = Class("homework", "Ann").start()
    ann = school["Ann"]
    for laid in Challenge.objects.get(number=1).solution:
        ann.post("/puzzles/1/lay/", laid)
    own = [ann.get(f"/puzzles/{number}/progress.json").json() for number in (1, 2)]
    board = ann.get(school.url + "boards/1/progress.json").json()
    assert (board["placement"], board["outcome"]) == ([], "unsolved")
    assert school.points() == {"Ann": 0}
    school.do("boards/1/hint/", ann)
    school.lay("Ann", 1, tiles=2)
    school.lay("Ann", 2)
    assert [ann.get(f"/puzzles/{number}/progress.json").json() for number in (1, 2)] == own


def test_an_authors_edit_does_not_reach_a_room(site):
    school = Class("homework", "Ann").start()
    Challenge.objects.filter(number=1).delete()
    school.lay("Ann")
    assert school.points() == {"Ann": 1}


def test_the_grid_shows_help_time_the_lying_board_and_what_was_missed(site):
    school = Class("homework", "Ann", "Bob", "Cy", "Di").start()
    school.do("boards/1/hint/", school["Bob"])
    school.do("boards/1/solution/", school["Cy"])
    for name in ("Ann", "Bob", "Cy"):
        school.lay(name)
    school.lay("Ann", 3)
    school.lay("Di", tiles=2)
    school.do("boards/1/restart/", school["Bob"])  # a second run changes nothing
    school.lay("Bob")
    grid = Grid(school.room)
    cells = {row.standing.place.name: row.cells[0] for row in grid.rows(grid.standings)}
    assert {name: (cell.mark, cell.work.hints, len(cell.laid)) for name, cell in cells.items()} == {
        "Ann": ("unaided", 0, 0),
        "Bob": ("hinted", 1, 0),
        "Cy": ("aided", 0, 0),
        "Di": ("begun", 0, 2),
    }
    assert cells["Bob"].time > timedelta()
    assert [(one.exercise.position, one.missed) for one in grid.missed_most] == [(1, 2)]
    assert [column.not_begun for column in grid.columns] == [0, 4, 3]
    page = school.organiser.get(school.url).text
    for shown in (
        "No help",
        "1 hint",
        "Solution seen",
        "Board 1, by 2 people",
        cells["Di"].picture,
    ):
        assert shown in page
    assert cells["Di"].picture in school.organiser.get(school.url + "projector/").text
    assert cells["Di"].picture not in school["Ann"].get(school.url).text


@pytest.mark.parametrize(
    ("kind", "hints", "statuses"),
    [("homework", "off", [403] * 3), ("race", "", [403] * 3), ("race", "on", [302, 302, 403])],
)
def test_help_is_given_only_where_it_is_allowed(site, kind, hints, statuses):
    school = Class(kind, "Ann", hints=hints).start()
    school.lay("Ann", tiles=1)
    asked = [school.do(f"boards/1/{one}/", school["Ann"]) for one in ("hint", "check", "solution")]
    assert [answer.status_code for answer in asked] == statuses
    page = school["Ann"].get(school.url + "boards/1/").text
    assert ('id="hint"' in page) == (hints == "on")
    school.lay("Ann")
    assert school["Ann"].get(school.url + "boards/1/solution/").status_code == 403


def test_homework_is_taken_through_its_last_day_which_can_be_moved(site, set_time):
    set_time("2027-03-01T09:00")
    school = Class("homework", "Ann", last_day="2027-03-02").start()
    set_time("2027-03-02T23:59")
    school.lay("Ann")
    set_time("2027-03-03T00:00")
    late = school.do("boards/2/lay/", school["Ann"], tile="A", at="a1", turn=0)
    assert (late.status_code, late.json()["error"]) == (409, "This homework is closed.")
    school.do("settings/", last_day="2027-03-04")
    school.lay("Ann", 2)
    assert school.points() == {"Ann": 2}


def test_nobody_sees_a_board_before_the_start(site):
    school = Class("race", "Ann")
    school.join("Teacher", school.organiser)
    for _before_and_during_the_countdown in range(2):
        for client in school.people.values():
            for path in ("", "challenge.json", "progress.json", "solution/"):
                assert client.get(f"{school.url}boards/1/{path}").status_code == 403
            assert school.do("boards/1/lay/", client).status_code == 403
            for path in ("", "projector/", school.page_of("Ann"), "room.json", "boards/1/"):
                page = client.get(school.url + path).text
                assert TILE not in page
                assert "/puzzles/1/" not in page
        school.do("start/")
    assert school.do("start/").status_code == 409


def test_a_race_ranks_by_solves_and_then_by_time_since_the_start(site, set_time):
    set_time("2027-03-01T09:00:00")
    school = Class("race", "Ann", "Bob", "Cy", "Di", minutes=10).start()
    for second, name, board in [(10, "Bob", 2), (20, "Ann", 1), (30, "Cy", 3), (50, "Cy", 1)]:
        set_time(f"2027-03-01T09:00:{second}")
        school.lay(name, board)
    found = [(one["name"], one["points"], one["seconds"]) for one in school.json()["players"]]
    assert found == [("Cy", 2, 50), ("Bob", 1, 10), ("Ann", 1, 20), ("Di", 0, None)]
    set_time("2027-03-01T09:10:00")
    assert school.json()["status"] == "over"
    assert school.do("boards/1/restart/", school["Di"]).status_code == 409


def test_no_tile_of_a_race_is_on_the_projector_or_before_an_organiser_who_races(site):
    school = Class("race", "Ann").start()
    school.lay("Ann", tiles=3)
    picture = Grid(school.room).row_of(school.room.places.get()).cells[0].picture
    pages = school.url, school.url + school.page_of("Ann")
    assert all(picture in school.organiser.get(url).text for url in pages)
    assert TILE not in school.organiser.get(school.url + "projector/").text
    school.join("Teacher", school.organiser)
    assert not any(picture in school.organiser.get(url).text for url in pages)
    assert school["Ann"].get(school.url + "boards/1/challenge.json").json()["number"] is None


def test_a_move_is_told_only_to_the_organiser_and_a_solve_is_gathered(site):
    school = Class("race", "Ann").start()

    def versions():
        return [version_of(school.room.topic(name)) for name in ("urgent", "standings", "moves")]

    urgent, standings, moves = versions()
    school.lay("Ann", tiles=5)
    assert versions() == [urgent, standings, moves + 5]
    school.lay("Ann")
    assert versions() == [urgent, standings + 1, moves + 6]


def test_a_board_leads_on_to_the_next_unsolved_one(site):
    school = Class("homework", "Ann").start()
    school.lay("Ann", 1)
    school.lay("Ann", 3)
    page = school["Ann"].get(school.url + "boards/3/", headers=HTMX).text
    assert f'id="onward" class="button primary" data-once href="{school.url}boards/2/"' in page


def test_moves_keep_a_room_from_being_idle(site):
    school = Class("homework", "Ann").start()
    Room.objects.update(active_at=timezone.now() - timedelta(80))
    school.lay("Ann", tiles=1)
    assert timezone.now() - school.room.active_at < timedelta(minutes=1)


@pytest.mark.parametrize(("kind", "is_repeated"), [("race", False), ("homework", True)])
def test_only_homework_that_is_run_again_repeats_its_boards(site, kind, is_repeated):
    school = Class(kind, "Ann", numbers="1-2").start()
    school.do("again/")
    numbers = list(school.room.sequel.exercises.values_list("number", flat=True))
    assert (numbers == [1, 2]) is is_repeated
