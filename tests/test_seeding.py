"""A test meets the same deals and boards each time that it runs."""

import httpx

from cardgame.models import Match
from tests.seeding import sitecustomize as seeding
from tests.support import field, post


def deal_of(response):
    return Match.objects.get(code=response.headers["location"].split("/")[2]).deal


def test_deals_repeat_for_a_test_here_and_in_its_server(server, client):
    seeding.start_test("one")
    first, second = (deal_of(client.post("/cards/new/")) for _ in range(2))
    assert first != second
    with httpx.Client(base_url=server, timeout=30) as visitor:
        visitor.get("/cards/")
        seeding.start_test("one")
        assert deal_of(post(visitor, "/cards/new/")) == first
    seeding.start_test("another")
    assert deal_of(client.post("/cards/new/")) != first


def test_the_editor_starts_from_the_same_board(site, author_client):
    def new_board():
        return field(author_client.get("/admin/puzzles/challenge/add/"), "board")

    seeding.start_test("one")
    first, second = new_board(), new_board()
    seeding.start_test("one")
    assert new_board() == first != second
