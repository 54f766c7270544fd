from datetime import timedelta

from django.db.models import F

from crossfire_site.workshop.models import OwnChallenge, Search
from crossfire_site.workshop.services import boxes, searches
from crossfire_site.workshop.tasks import run_searches as task
from crossfire_site.workshop.views import sets
from puzzles.engine.challenge import Level
from puzzles.engine.cutting import Cutting
from puzzles.engine.making.generator import graded
from tests.boxes import HOPELESS, MISCOLOURED, TILES, Owner, run_searches
from tests.pdfs import text_of
from tests.support import HTMX, at_once, field


def test_a_search_gives_graded_challenges_of_rising_level_and_prints_them(owner):
    owner.enter(title="Mine")
    owner.enter(MISCOLOURED)
    owner.do("search/", count=5)
    assert "waiting for its turn" in owner.client.get(owner.url + "search/", headers=HTMX).text
    run_searches()
    rows = list(OwnChallenge.objects.filter(origin="found"))
    assert [(row.number, row.level) for row in rows] == list(enumerate(Level, 3))
    for row in rows:
        again = graded(row.puzzle)
        assert (row.puzzle.tileset, again.grade.level) == (TILES, row.level)
        assert set(again.solution) == set(row.answer)
    assert owner.search()["found"] == [row.get_absolute_url() for row in rows]
    assert owner.client.get(owner.url + "search/", headers=HTMX)["HX-Refresh"]
    assert "5 new challenges are ready." in owner.client.get(owner.url).text
    whole = text_of(owner.client.get(owner.url + "booklet.pdf?paper=letter"))
    assert [number for number in range(1, 8) if f"\n{number} · " in whole] == [1, 3, 4, 5, 6, 7]
    assert "Solutions" in whole
    one = text_of(owner.client.get(f"{owner.url}booklet.pdf?challenges={rows[4].key}"))
    assert ("7 · " in one, "3 · " in one) == (True, False)


def test_a_booklet_for_ones_own_tiles_has_titles_and_nothing_to_cut_out(owner):
    owner.enter(title="Booklet 12")
    text = text_of(owner.client.get(owner.url + "booklet.pdf"))
    assert "Booklet 12" in text
    assert "cut out" not in text.lower()


def test_a_booklet_refuses_nothing_and_too_much(owner, monkeypatch):
    assert "nothing to print" in owner.client.get(owner.url + "booklet.pdf").text
    monkeypatch.setattr(sets, "MAX_PRINTED", 1)
    owner.enter(), owner.enter(title="Twin")
    assert "at most 1 challenges" in owner.client.get(owner.url + "booklet.pdf").text


def test_a_hopeless_search_ends_at_its_limit_with_the_reason(site):
    owner = Owner(cutting=Cutting.of(HOPELESS))
    owner.do("search/", count=3, level="wizard")
    assert searches.take_turn(seconds=0.05)
    assert "Found: 0 of 3." in owner.client.get(owner.url).text
    Search.objects.update(seconds=59.95)
    task.call()
    assert owner.search()["status"] == "out_of_time"
    assert "Nothing new turned up in 60 seconds" in owner.client.get(owner.url).text


def test_a_small_set_never_gives_the_same_solution_twice(site):
    owner = Owner(cutting=Cutting.of(HOPELESS))
    for _search in range(2):
        owner.do("search/", count=30, level="starter")
        Search.objects.update(seconds=59.7)
        run_searches()
    boards = [str((row.content["islands"], row.solution)) for row in OwnChallenge.objects.all()]
    assert 0 < len(boards) == len(set(boards)) < 30


def test_people_take_turns_so_a_hopeless_search_holds_nobody_up(owner):
    stuck = Owner(cutting=Cutting.of(HOPELESS))
    stuck.do("search/", count=3, level="wizard")
    owner.do("search/", count=3, level="wizard")
    for _turn in range(2):
        searches.take_turn(seconds=0.001)
    assert Search.objects.filter(seconds__gt=0).count() == 2


def test_one_search_runs_at_a_time_and_a_repeat_joins_it(owner):
    assert [owner.do("search/", count=2).status_code for _press in range(2)] == [302, 302]
    assert owner.do("search/", count=3).json()["code"] == "search_running"
    owner.do("stop/")
    assert not searches.take_turn(seconds=1)
    assert (owner.search()["status"], owner.do("search/", count=3).status_code) == ("stopped", 302)


def test_what_a_turn_finds_after_its_set_was_deleted_is_dropped(owner, monkeypatch):
    find = searches.Finder.find

    def interrupted(*arguments):
        yield from find(*arguments)
        owner.do("delete/")

    monkeypatch.setattr(searches.Finder, "find", interrupted)
    owner.do("search/", count=1, level="starter")
    searches.take_turn(seconds=30)
    assert not OwnChallenge.objects.exists()


def test_two_workers_store_no_more_than_was_asked_for(shared_site, monkeypatch):
    monkeypatch.setattr(searches, "_finder", searches._finder.__wrapped__)  # each has its own
    Owner().do("search/", count=2, level="starter")
    at_once(run_searches, run_searches)
    assert list(OwnChallenge.objects.values_list("number", flat=True)) == [1, 2]


def test_a_search_never_overfills_a_box(owner, monkeypatch):
    monkeypatch.setattr(boxes, "MAX_CHALLENGES", 2)
    assert "room for only 2 more" in owner.do("search/", count=3).json()["error"]
    assert owner.do("search/", count=31).status_code == 422
    owner.do("search/", count=2, level="starter")
    owner.enter()
    run_searches()
    assert (OwnChallenge.objects.count(), owner.search()["status"]) == (2, "box_full")


def test_a_search_that_no_worker_takes_ends_too(owner):
    owner.do("search/", count=2)
    Search.objects.update(created_at=F("created_at") - timedelta(minutes=16))
    assert "too busy" in owner.client.get(owner.url).text
    assert owner.do("search/", count=3).status_code == 302


def test_deleting_the_whole_list_spares_what_has_come_since_the_question(owner):
    owner.enter()
    question = owner.client.get(owner.url + "clear/")
    later = owner.enter(title="Later")
    for _press in range(2):
        owner.do("clear/", newest=field(question, "newest"))
    assert OwnChallenge.objects.get() == later
