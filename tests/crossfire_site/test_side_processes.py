import os
import signal
from contextlib import ExitStack
from io import BytesIO
from time import sleep

import httpx
import pytest
from django.db import transaction
from django.utils import translation
from pypdf import PdfReader

from crossfire_site.hosting import side_processes
from crossfire_site.hosting.side_processes import Overdue, SideProcess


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


@pytest.mark.once
@pytest.mark.parametrize("fault", ["stopped", "slow"])
def test_an_overdue_job_is_given_up_and_the_next_gets_a_new_process(side, monkeypatch, fault):
    first = side.run(os.getpid)
    with monkeypatch.context() as patch:
        patch.setattr(side_processes, "DEADLINE_SECONDS", 0.2)
        if fault == "stopped":
            os.kill(first, signal.SIGSTOP)
        with pytest.raises(Overdue):
            side.run(sleep, 600 if fault == "slow" else 0)
    assert side.run(os.getpid) != first
    with pytest.raises(ProcessLookupError):
        os.kill(first, 0)


def test_a_request_that_gets_no_turn_is_answered_503(shared_site, client, monkeypatch):
    monkeypatch.setattr(side_processes, "TURN_SECONDS", 0.01)
    monkeypatch.setattr(SideProcess, "is_enabled", True)
    with ExitStack() as busy:
        for process in SideProcess.all:
            busy.enter_context(process._turn)
        answer = client.get("/puzzles/booklet.pdf?numbers=1")
    assert (answer.status_code, answer["Retry-After"]) == (503, "5")
    assert "too long" in answer.text


def test_a_job_that_must_see_an_open_transaction_runs_in_place(side, db):
    with transaction.atomic():
        assert side.run(os.getpid) == os.getpid()


def test_a_real_server_answers_through_its_side_processes(server):
    with httpx.Client(base_url=server, headers={"Accept-Language": "fr"}, timeout=60) as client:
        booklet = PdfReader(BytesIO(client.get("/puzzles/booklet.pdf?numbers=1").content))
        assert booklet.pages[1].extract_text().startswith("Défis")
        assert client.get("/puzzles/daily/2025-01-06/preview.png").content.startswith(b"\x89PNG")
