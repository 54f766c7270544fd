"""One press, one action: whatever an author sends twice is done once."""

import json
from functools import partial

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from cardgame.models import Deck, LabRun
from cardgame.services.lab import work_on_runs
from puzzles.models import Challenge
from tests.puzzles.support import ADMIN, case, case_with, form, lines
from tests.studio.support import DECKS, fields_on, preview
from tests.support import DATA, at_once

NEW = {
    "puzzles/challenge/add/": form(case_with(1), _publish=""),
    "puzzles/collection/add/": {"title": "Reefs", "numbers": "1-3"},
    "puzzles/tileset/add/?copy={classic}": {"name": "cove", "_suggest": ""},
    "cardgame/deck/add/": {"name": "Storm"},
}


@pytest.mark.parametrize("page", NEW)
def test_a_second_save_is_answered_as_the_first_and_back_leads_to_the_row(
    site, author_client, page
):
    url = "/admin/" + page.format(classic=Challenge.objects.get(number=1).tileset_id)
    data = fields_on(author_client.get(url)) | NEW[page]
    assert author_client.post(url, data).url == author_client.post(url, data).url
    line = LogEntry.objects.get()
    assert line.get_change_message() == "Added."
    back = author_client.get(url.split("?")[0], {"form_key": data["form_key"]})
    assert back.url == line.get_admin_url()


def test_a_second_save_of_a_change_blames_nobody_else(site, author_client):
    url = f"{ADMIN}{Challenge.objects.get(number=2).pk}/change/"
    data = fields_on(author_client.get(url)) | {"title": "Gale"}
    assert [author_client.post(url, data).status_code for _ in range(2)] == [302, 302]
    assert LogEntry.objects.count() == 1


def test_other_work_from_the_same_form_is_no_repeat(site, author_client):
    data = fields_on(author_client.get(ADMIN + "add/"))
    for skip in (0, 1):
        author_client.post(ADMIN + "add/", data | form(case_with(1, skip)))
    assert Challenge.objects.filter(number__gt=1000).count() == 2


def twice_at_once(author, url, data):
    clients = Client(), Client()
    for client in clients:
        client.force_login(author)
    return {answer.url for answer in at_once(*(partial(one.post, url, data) for one in clients))}


def test_two_presses_that_arrive_together(shared_site, author, author_client):
    data = fields_on(author_client.get(ADMIN + "add/")) | form(case_with(1), _test="")
    assert len(twice_at_once(author, ADMIN + "add/", data)) == 1
    lab = f"{DECKS}{Deck.objects.get().pk}/lab/"
    assert len(twice_at_once(author, lab, {"level": "cadet", "games": 10})) == 1
    assert (Challenge.objects.filter(number__gt=1000).count(), LabRun.objects.count()) == (1, 1)


def test_the_lab_starts_a_run_again_only_once_it_is_over(site, author_client, set_time):
    def play(games=10):
        lab = f"{DECKS}{Deck.objects.get().pk}/lab/"
        return author_client.post(lab, {"level": "cadet", "games": games}).url

    set_time("2027-03-01T12:00")
    first = play()
    work_on_runs(seconds=60)
    assert play() == first
    set_time("2027-03-01T12:01")
    second = play()
    set_time("2027-03-01T12:02")
    assert first != second == play() != play(games=11)
    Deck.objects.update(cards=Deck.objects.get().cards[1:])
    assert play() != second


@pytest.mark.parametrize(
    ("page", "text"),
    [(ADMIN, lines(case())), (DECKS, (DATA / "deck.csv").read_text())],
    ids=["challenges", "deck"],
)
def test_a_second_confirmation_of_an_import_blames_nobody_else(site, author_client, page, text):
    data = fields_on(preview(author_client, page, text))
    assert [author_client.post(page + "import/", data).url for _ in range(2)] == [page, page]
    assert LogEntry.objects.count() == 1


def test_a_solution_is_not_kept_from_a_list_that_the_board_has_outrun(site, author_client):
    classic = Challenge.objects.get(number=1).tileset_id
    board = form(case_with(2, 1))["board"]
    data = {"board": board, "value": 0, "seen_board": form(case_with(2))["board"]}
    answer = author_client.post(f"{ADMIN}edit/{classic}/keep/", data)
    assert "The board has changed" in answer.text
    assert json.loads(fields_on(answer)["board"][0])["laid"] == json.loads(board)["laid"]
    assert "It has 2 solutions" in answer.text
