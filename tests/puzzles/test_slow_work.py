"""No solving, reasoning or drawing is done in a transaction, where it would stop every writer."""

import pytest
from django.db import connection

from puzzles import builtin
from puzzles.engine.making import generator
from puzzles.models import Challenge
from puzzles.pdf import printing
from puzzles.selectors import reasoning
from puzzles.services import fresh
from tests.puzzles.support import post, progress

SLOW = [
    (reasoning, "solve"),
    (generator, "graded"),
    (reasoning, "_hint"),
    (printing, "booklet"),
    (printing, "preview_png"),
]


@pytest.fixture
def locked(shared_site, monkeypatch):
    """For each piece of slow work, whether a transaction was open."""
    found = []

    def watch(work):
        def watched(*args, **kwargs):
            found.append(connection.in_atomic_block)
            return work(*args, **kwargs)

        return watched

    for module, name in SLOW:
        monkeypatch.setattr(module, name, watch(getattr(module, name)))
    return found


def test_a_hint_reasons_before_it_locks(client, locked):
    for press in range(4):
        post(client, "hint", {"request": press})
    assert (len(progress(client)["placement"]), set(locked)) == (1, {False})


def test_pages_make_and_draw_with_no_lock(client, locked):
    client.post("/puzzles/fresh/", {"size": "5", "mode": "navy", "level": "starter"})
    for url in ("daily/2025-01-06/", "booklet.pdf?numbers=1", "1/preview.png"):
        assert client.get(f"/puzzles/{url}").status_code == 200
    assert set(locked) == {False}


def test_the_first_stock_is_solved_before_it_is_stored(locked, monkeypatch):
    few = builtin.read_lines(builtin.FIRST_STOCK)[:3]
    monkeypatch.setattr(builtin, "read_lines", lambda file: few)
    fresh.load_first_stock()
    assert (Challenge.objects.filter(in_stock=True).count(), locked) == (3, [False] * 3)
