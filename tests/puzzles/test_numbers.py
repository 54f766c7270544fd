"""A number in the studio never comes to mean another challenge."""

import pytest

from puzzles.models import Challenge
from tests.puzzles.support import ADMIN, case, case_with, form, lines
from tests.support import run_command


def authored():
    return list(Challenge.objects.filter(kind="authored").values_list("number", flat=True))


@pytest.fixture(params=["page", "list"])
def deleted(request, site, author_client):
    """Challenge 1001 has been made, and deleted from its page or from the list."""
    author_client.post(ADMIN + "add/", form(case_with(1)))
    row = Challenge.objects.get(number=1001)
    if request.param == "page":
        author_client.post(f"{ADMIN}{row.pk}/delete/", {"post": "yes"})
    else:
        asked = {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"}
        author_client.post(ADMIN, asked)
    assert authored() == []


@pytest.fixture
def load(tmp_path):
    def run(line, *flags):
        (file := tmp_path / "in.jsonl").write_text(lines(line))
        return run_command("import_challenges", file, *flags)[2]

    return run


def test_the_next_challenge_gets_a_new_number(deleted, author_client, client):
    author_client.post(ADMIN + "add/", form(case_with(1, skip=1)))
    assert (authored(), client.get("/puzzles/1001/").status_code) == ([1002], 404)


def test_so_does_an_imported_one(deleted, load):
    load(case(1))
    assert authored() == [1002]


@pytest.mark.parametrize("flags", [[], ["--replace"]])
def test_a_file_cannot_give_the_number_to_another_board(deleted, load, flags):
    assert "a deleted challenge had" in load(case(1, number=1001), *flags)
    assert "0 added" in load(case(1, number=1001), *flags)
    assert authored() == [1002]


def test_a_file_brings_the_same_board_back_under_its_number(deleted, load, author_client):
    load(case(0, number=1001))
    row = Challenge.objects.get(number=1001)
    again = author_client.post(f"{ADMIN}{row.pk}/delete/", {"post": "yes"})
    assert (again.status_code, authored()) == (302, [])
