import asyncio
import os
import signal
from io import BytesIO

import httpx
import pytest
from django.db import transaction
from django.urls import reverse
from django.utils import translation
from pypdf import PdfReader

from crossfire_site.heavy import pacing
from crossfire_site.heavy.processes import SideProcess


@pytest.fixture
def side(monkeypatch, tmp_path):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "crossfire_site.settings")
    monkeypatch.setenv("CROSSFIRE_DATA", str(tmp_path))
    process = SideProcess()
    process.is_enabled = True
    yield process
    process.stop()


@pytest.mark.once
def test_a_job_runs_elsewhere_in_the_callers_language_and_outlives_a_crash(side):
    first = side.run(os.getpid)
    with translation.override("fr"):
        assert side.run(translation.get_language) == "fr"
    with pytest.raises(ValueError, match="invalid literal"):
        side.run(int, "one")
    assert side.run(os.getpid) == first != os.getpid()
    os.kill(first, signal.SIGKILL)
    assert side.run(os.getpid) not in (first, os.getpid())


def test_a_job_that_must_see_an_open_transaction_runs_in_place(side, db):
    with transaction.atomic():
        assert side.run(os.getpid) == os.getpid()


def test_a_real_server_answers_through_its_side_processes(server):
    with httpx.Client(base_url=server, headers={"Accept-Language": "fr"}, timeout=60) as client:
        booklet = PdfReader(BytesIO(client.get("/puzzles/booklet.pdf?numbers=1").content))
        assert booklet.pages[1].extract_text().startswith("Défis")
        assert client.get("/puzzles/daily/2025-01-06/preview.png").content.startswith(b"\x89PNG")


def admitted(requests):
    """The paths that get in while no request ends."""
    inside = []

    async def application(scope, receive, send):
        inside.append(scope["path"])
        await asyncio.Event().wait()

    async def rush():
        paced = pacing.PacingMiddleware(application)
        scopes = [{"method": method, "path": path} for method, path in requests]
        tasks = [asyncio.create_task(paced(scope, None, None)) for scope in scopes]
        for _ in range(20 * len(tasks)):
            await asyncio.sleep(0)

    asyncio.run(rush())
    return sorted(inside)


HEAVY = [
    ("GET", reverse("puzzles:booklet_pdf")),
    ("GET", reverse("puzzles:preview", kwargs={"number": 1})),
    ("GET", reverse("cardgame:deck_pdf")),
    ("POST", reverse("puzzles:fresh")),
]


def test_each_kind_of_heavy_request_takes_turns_and_others_do_not(monkeypatch):
    monkeypatch.setattr(pacing, "TURN_SECONDS", 600)
    expected = sorted([*(path for _, path in HEAVY), *["/puzzles/1/"] * 3])
    assert admitted([*HEAVY, ("GET", "/puzzles/1/")] * 3) == expected


def test_a_request_that_lingers_loses_its_turn(monkeypatch):
    monkeypatch.setattr(pacing, "TURN_SECONDS", 0)
    assert len(admitted(HEAVY * 3)) == 12
