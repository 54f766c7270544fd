"""Whoever has progress on a board that an upgrade replaces still gets it at its number."""

import pytest
from django.test import Client
from django.urls import reverse

from puzzles import builtin
from puzzles.engine.notation import write_challenge
from puzzles.engine.symmetry import turn_challenge
from puzzles.models import Challenge, Collection, Progress
from puzzles.selectors.progress import is_newcomer
from puzzles.services import catalogue
from tests.puzzles.support import save_challenge
from tests.support import PASSWORD


@pytest.fixture
def upgrade(site, monkeypatch):
    """Ship these numbers with their boards turned, which makes them other boards."""

    def run(*numbers):
        shipped = builtin.challenges()
        for data in shipped:
            if data["number"] in numbers:
                data |= write_challenge(turn_challenge(row(data["number"]).puzzle), {})
        monkeypatch.setattr(builtin, "challenges", lambda: shipped)
        catalogue.load_builtin_challenges()

    return run


def row(number):
    return Challenge.objects.get(number=number)


def lay(client, number, tiles):
    for laid in tiles:
        assert client.post(f"/puzzles/{number}/lay/", laid).status_code == 302


def board(client, number):
    return client.get(f"/puzzles/{number}/challenge.json").json()


def progress(client, number):
    return client.get(f"/puzzles/{number}/progress.json").json()


def test_a_begun_board_stays_at_its_number_and_can_be_finished(client, upgrade):
    old, (first, *rest) = board(client, 3), row(3).solution
    lay(client, 3, [first])
    upgrade(3)
    assert board(client, 3) == old
    assert progress(client, 3)["placement"] == [first]
    assert client.get("/puzzles/next/").url == "/puzzles/3/"
    lay(client, 3, rest)
    assert progress(client, 3)["verdict"] == "solved"
    assert client.get("/puzzles/next/").url == "/puzzles/4/"


def test_everyone_else_gets_the_new_board(client, upgrade):
    old = board(client, 3)
    lay(client, 3, row(3).solution[:1])
    other = Client()
    lay(other, 4, row(4).solution[:1])
    upgrade(3)
    assert board(other, 3) == board(Client(), 3) != old
    assert "Play the new board" not in other.get("/puzzles/3/").text


def test_a_solved_board_is_not_offered_again(client, upgrade):
    lay(client, 2, row(2).solution)
    upgrade(2)
    assert client.get("/puzzles/next/?after=1").url == "/puzzles/3/"


def test_the_new_board_can_be_taken_and_the_old_one_is_kept(client, upgrade):
    first = row(3).solution[0]
    lay(client, 3, [first])
    upgrade(3)
    assert "Play the new board" in client.get("/puzzles/3/").text
    for _twice in range(2):
        assert client.post("/puzzles/3/new-board/").url == "/puzzles/3/"
    assert board(client, 3) == board(Client(), 3)
    kept = row(3).editions.get().get_absolute_url()
    assert kept in client.get("/puzzles/3/").text
    assert client.get(f"{kept}progress.json").json()["placement"] == [first]


def test_the_board_follows_a_guest_into_an_account(client, member, upgrade):
    old = board(client, 3)
    lay(client, 3, row(3).solution[:1])
    upgrade(3)
    client.post(reverse("accounts:sign_in"), {"username": "Morgan", "password": PASSWORD})
    assert Progress.objects.get().player.user == member
    assert board(client, 3) == old


def test_a_second_upgrade_keeps_each_player_their_own_board(client, upgrade):
    boards = {}
    for player in (client, Client()):
        boards[player] = board(player, 3)
        lay(player, 3, row(3).solution[:1])
        upgrade(3)
    assert {player: board(player, 3) for player in boards} == boards
    assert board(Client(), 3) not in boards.values()


def test_a_collection_leads_on_from_the_kept_board(client, upgrade):
    collection = Collection.objects.create(title="Two")
    catalogue.arrange_collection(collection=collection, challenges=[row(3), row(9)])
    lay(client, 3, row(3).solution)
    upgrade(3)
    assert 'href="/puzzles/9/"' in client.get("/puzzles/3/").text


def test_an_authors_edit_reaches_everyone(site, client):
    lay(client, 3, row(3).solution[:1])
    save_challenge(challenge=row(3), puzzle=turn_challenge(row(3).puzzle))
    assert board(client, 3) == board(Client(), 3)


def test_whoever_has_only_a_replaced_board_is_no_newcomer(client, upgrade):
    lay(client, 3, row(3).solution[:1])
    upgrade(3)
    player = Progress.objects.get().player
    assert not is_newcomer(player)
    assert client.get("/puzzles/suggested/").url == "/puzzles/3/"


def test_a_number_too_large_for_the_database_is_not_found(site, client):
    assert client.get(f"/puzzles/{10**30}/").status_code == 404
