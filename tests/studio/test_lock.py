"""On SQLite a transaction stops every player, so the studio does no slow work in one."""

import sys
from contextlib import contextmanager

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.template.base import Template

from cardgame.deck_file import read_row
from cardgame.models import Deck
from crossfire_site.core.jsonlines import read_documents
from puzzles import builtin
from puzzles.engine import notation, solver
from puzzles.engine.reasoning import planner
from puzzles.models import Challenge
from puzzles.selectors.reasoning import grade_of, steps_of
from puzzles.services import importing
from puzzles.services.catalogue import load_builtin_challenges
from puzzles.transfer.files import read_file
from tests.puzzles.support import ADMIN, board_of, case, case_with, form, lines
from tests.studio.support import DECKS, fields_on, preview
from tests.support import DATA, run_command, statements

SLOW = solver.solve, planner.path, read_documents, read_row, Template.render
WRITES = "BEGIN", "SAVEPOINT", "INSERT", "UPDATE", "DELETE"
DECK = (DATA / "deck.csv").read_text()


@contextmanager
def slow_work_unlocked(*expected):
    """Fails if slow work is done in a transaction, or if what is expected is not done at all."""
    slow = {function.__code__ for function in SLOW}
    depth, calls = len(connection.atomic_blocks), set()

    def watch(frame, event, _):
        if frame.f_code in slow:
            calls.add((frame.f_code, len(connection.atomic_blocks) > depth))

    steps_of.cache_clear()
    grade_of.cache_clear()
    before = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(before)
    assert [code.co_name for code, is_locked in calls if is_locked] == []
    assert calls >= {(function.__code__, False) for function in expected}


@pytest.mark.parametrize(
    ("solutions", "status", "answer"), [(1, "published", 302), (2, "published", 200), (1, "", 200)]
)
def test_saving_a_challenge(site, author_client, solutions, status, answer):
    data = form(case_with(solutions), status=status)
    for url in (ADMIN + "add/", f"{ADMIN}{Challenge.objects.get(number=2).pk}/change/"):
        with slow_work_unlocked(solver.solve):
            assert author_client.post(url, data).status_code == answer


def test_saving_a_laid_solution_and_opening_it(site, author_client):
    row = Challenge.objects.get(number=30)
    board = board_of({"mode": "peace", "islands": row.islands}, row.solution)
    data = {"board": board, "backwards": "yes", "status": "draft", "_continue": ""}
    with slow_work_unlocked(solver.solve, planner.path, Template.render):
        assert author_client.post(ADMIN + "add/", data, follow=True).redirect_chain


@pytest.mark.parametrize(("name", "answer"), [("Mine", 302), ("", 200)])
def test_saving_a_deck(site, author_client, name, answer):
    data = fields_on(author_client.get(DECKS + "add/")) | {"name": name}
    with slow_work_unlocked(read_row):
        assert author_client.post(DECKS + "add/", data).status_code == answer


def test_deleting(site, author_client):
    author_client.post(ADMIN + "add/", form(case_with(1)))
    url = f"{ADMIN}{Challenge.objects.get(number=1001).pk}/delete/"
    with slow_work_unlocked(Template.render):
        author_client.get(url)
        assert author_client.post(url, {"post": "yes"}).status_code == 302


@pytest.mark.parametrize(
    ("page", "command", "text", "work"),
    [
        (ADMIN, "import_challenges", lines(case(collections=[{"title": "A"}])), solver.solve),
        (DECKS, "import_deck", DECK, read_row),
    ],
    ids=["challenges", "deck"],
)
def test_a_preview_writes_nothing_and_an_import_only_writes(
    site, author_client, tmp_path, page, command, text, work
):
    (file := tmp_path / "storm.txt").write_text(text)
    with statements() as queries:
        assert "1 added" in run_command(command, file, "--dry-run")[2]
    assert [sql for sql in queries if sql.startswith(WRITES)] == []
    with statements() as queries:
        upload = SimpleUploadedFile(file.name, text.encode())
        shown = author_client.post(page + "import/", {"file": upload})
    assert [sql for sql in queries if sql.startswith(WRITES)] == []
    with slow_work_unlocked(work):
        assert author_client.post(page + "import/", fields_on(shown)).status_code == 302
    with slow_work_unlocked(work):
        assert "1 there already" in run_command(command, file)[2]
    assert Challenge.objects.filter(number=1001).count() + Deck.objects.count() == 2


def test_an_import_of_many_takes_as_few_statements_as_one_of_few(site, author_client):
    def count_statements(first, count, title):
        labels = {"title": title, "collections": [{"title": f"From {first}"}]}
        text = lines(*(case(first // 1000, number=first + n, **labels) for n in range(count)))
        confirmation = fields_on(preview(author_client, ADMIN, text))
        with statements() as queries:
            author_client.post(ADMIN + "import/", confirmation)
        assert Challenge.objects.filter(number__gte=first, title=title).count() == count
        return len(queries)

    count_statements(1001, 1, "Warms the caches")
    assert count_statements(2000, 2, "New") == count_statements(3000, 20, "New")
    assert count_statements(2000, 2, "Changed") == count_statements(3000, 20, "Changed")


def test_an_import_that_is_overtaken_plans_again(site, author_client, monkeypatch):
    plan_import = importing.plan_import

    def overtaken(*args):
        plan = plan_import(*args)
        if not Challenge.objects.filter(number=1001).exists():
            author_client.post(ADMIN + "add/", form(case_with(1, 1), title="Theirs"))
        return plan

    monkeypatch.setattr(importing, "plan_import", overtaken)
    found = read_file(lines(case(title="Mine")).encode(), {}, 60)
    importing.import_file(found=found, publish=False, replace=False, is_rehearsal=False)
    made = Challenge.objects.filter(number__gt=1000).values_list("number", "title")
    assert list(made) == [(1001, "Theirs"), (1002, "Mine")]


def test_a_start_that_brings_a_new_built_in_challenge(site):
    Challenge.objects.filter(number=7).delete()
    with slow_work_unlocked(solver.solve):
        load_builtin_challenges()
    shipped = notation.read_challenge(builtin.challenges()[6], builtin.tilesets())
    assert Challenge.objects.get(number=7).puzzle == shipped
