"""Every way of removing someone leaves the site whole."""

import re
from functools import partial

import pytest
from django.contrib.admin.models import ADDITION, LogEntry
from django.test import Client

from cardgame.models import Match, Rating
from crossfire_site.accounts.models import Player, User
from crossfire_site.core.http import Refusal
from crossfire_site.profiles.services.merging import merge_guest
from crossfire_site.profiles.services.removal import delete_member
from crossfire_site.profiles.tasks import tidy
from puzzles.models import Attempt, Challenge, Outcome, Progress
from tests.armada import Game
from tests.crossfire_site.routes import signed_in
from tests.support import PASSWORD, at_once, statements
from tests.veterans import give_matches, give_solves

MEMBERS = "/admin/accounts/user/"
WAYS = "their own page", "the admin", "the admin's list", "a program"


@pytest.fixture
def admin(db):
    return signed_in("Alex", is_staff=True, is_superuser=True, password=PASSWORD)


def remove(way, client, admin):
    user = client.user
    if way == "their own page":
        return client.post("/account/delete/", {"password": PASSWORD})
    if way == "the admin":
        return admin.post(f"{MEMBERS}{user.pk}/delete/", {"post": "yes"})
    if way == "the admin's list":
        chosen = {"action": "delete_selected", "_selected_action": user.pk, "post": "yes"}
        return admin.post(MEMBERS, chosen)
    return User.objects.filter(pk=user.pk).delete()


@pytest.mark.parametrize("way", WAYS)
def test_a_removed_member_forfeits_and_leaves_nothing_behind(site, admin, way):
    leaver, rival = signed_in("Robin", password=PASSWORD), signed_in("Kit")
    game = Game(host=leaver, guest=rival, rated="on").seat_south(leaver).open()
    for opponent in ("cadet", "anyone"):
        leaver.post("/cards/new/", {"opponent": opponent})
    remove(way, leaver, admin)
    assert (Match.objects.get().code, game.match.result) == (game.code, "north")
    assert Rating.objects.get().player == Player.objects.get(bot=None) == rival.user.player
    for url in ("/cards/", "/players/Kit/", game.url):
        page = rival.get(url).text.lower()
        assert ("deleted player" in page, "against a guest" in page) == (True, False)
    delete_member(user=rival.user)
    assert not Match.objects.exists()


@pytest.mark.parametrize("way", WAYS[:3])
def test_a_removed_authors_history_lines_stay_without_their_name(site, admin, way):
    author, challenge = signed_in("Robin", password=PASSWORD), Challenge.objects.get(number=1)
    LogEntry.objects.log_actions(author.user.pk, [challenge], ADDITION, "Drew the reef")
    remove(way, author, admin)
    admin.get(MEMBERS)  # it takes the notice of the deletion
    page = admin.get(f"/admin/puzzles/challenge/{challenge.pk}/history/").text
    assert ("Drew the reef" in page, "(deleted)" in page, "Robin" in page) == (True, True, False)
    assert "(deleted)" not in admin.get(MEMBERS).context["cl"].result_list.values_list(
        "username", flat=True
    )
    assert Client().get("/players/(deleted)/").status_code == 404


@pytest.mark.parametrize("way", WAYS[:3])
def test_the_only_admin_is_told_to_name_another_first(site, admin, way):
    assert re.search("only admin|would have no admin", remove(way, admin, admin).text)
    assert User.objects.filter(username="Alex").exists()
    signed_in("Kit", is_superuser=True)
    remove(way, admin, admin)
    assert not User.objects.filter(username="Alex").exists()


@pytest.mark.parametrize("right", ["is_active", "is_staff", "is_superuser"])
def test_the_only_admin_cannot_give_up_the_site(site, admin, right):
    form = {"username": "Alex", "date_joined_0": "2026-01-01", "date_joined_1": "12:00"}
    form |= {one: "on" for one in ("is_active", "is_staff", "is_superuser") if one != right}
    url = f"{MEMBERS}{admin.user.pk}/change/"
    assert "only admin" in admin.post(url, form).text
    signed_in("Kit", is_superuser=True)
    assert admin.post(url, form).status_code == 302


def test_two_admins_who_leave_at_once_leave_one(shared_site):
    def leave(user):
        try:
            return delete_member(user=user)
        except Refusal as refusal:
            return refusal.code

    admins = [User.objects.create_superuser(name) for name in ("Alex", "Kit")]
    assert set(at_once(*(partial(leave, user) for user in admins))) == {None, "only_admin"}


def test_tidying_finishes_what_a_bare_deletion_left(site, client):
    leaver, rival = signed_in("Robin"), signed_in("Kit")
    game = Game(host=leaver, guest=rival, rated="on").seat_south(leaver).open()
    Player.objects.filter(user=leaver.user).update(user=None)
    Match.objects.filter(code=Game().code).update(south=None, north=None)
    tidy.call()
    assert (Match.objects.get().code, game.match.result) == (game.code, "north")
    assert Rating.objects.get().player.name == "Kit"


@pytest.mark.parametrize("meeting", ["resign/", "rematch/", "join/", "merge"])
def test_a_removal_and_a_change_to_the_match_can_come_at_once(shared_site, meeting):
    for number in range(4):
        leaver, rival = signed_in(f"Robin{number}"), signed_in(f"Kit{number}")
        game = Game(host=leaver, guest=rival, rated="on").open()
        other = partial(rival.post, game.url + meeting)
        if meeting == "rematch/":
            for route in ("resign/", "rematch/"):
                leaver.post(game.url + route)
        elif meeting == "join/":
            other = partial(leaver.post, rival.post("/cards/new/").url + "join/")
        elif meeting == "merge":
            guest = Game().match.south
            other = partial(merge_guest, guest=guest, into=leaver.user.player)
        at_once(partial(delete_member, user=User.objects.get(pk=leaver.user.pk)), other)
        assert all(all(match.players) for match in Match.objects.filter(status="playing"))


def veteran(player, outcome):
    give_solves(player, 250, outcome)
    give_matches(player, 210, steps=2)
    give_matches(player, 60, opponent=Player.objects.create(), steps=2)
    give_matches(player, 25, is_over=False, steps=2)
    return player


def test_long_histories_are_merged_and_removed_whole_and_in_bulk(site, member):
    player = veteran(Player.objects.create(user=member), Outcome.HINTED)
    guest = veteran(Player.objects.create(), Outcome.UNAIDED)
    played_at = dict(guest.progress_set.values_list("fingerprint", "updated_at"))
    with statements() as made:
        assert merge_guest(guest=guest, into=player)
    assert len(made) < 250
    assert dict(player.progress_set.values_list("fingerprint", "updated_at")) == played_at
    assert set(player.progress_set.values_list("outcome", flat=True)) == {Outcome.UNAIDED}
    counts = player.attempt_set, player.tacticprogress_set, Match.objects.filter(south=player)
    assert [rows.count() for rows in counts] == [500, 120, 590]
    with statements() as made:
        delete_member(user=member)
    assert len(made) < 600
    assert [model.objects.count() for model in (Progress, Attempt, Match)] == [0, 0, 120]
