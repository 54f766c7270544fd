"""Who sees a box's things, and what becomes of them."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from crossfire_site.accounts.models import Player
from crossfire_site.profiles.tasks import tidy
from crossfire_site.workshop.models import Box, OwnChallenge, OwnSet, Search
from puzzles.engine import notation
from puzzles.models import Attempt, Challenge, Progress, TileSet
from puzzles.selectors import progress
from tests.boxes import (
    HARDER,
    JSON,
    MISCOLOURED,
    PRINTED,
    SOLUTION,
    TILES,
    Owner,
    campaign,
    entered,
    run_searches,
)
from tests.rooms import Class
from tests.support import HTMX, PASSWORD, run_command


def begin(row, tiles=1):
    friend = Client()
    for laid in SOLUTION[:tiles]:
        assert friend.post(row.get_absolute_url() + "lay/", laid).status_code == 302
    return friend


def board_for(client, row):
    answer = client.get(row.get_absolute_url() + "challenge.json")
    return notation.read_challenge(answer.json(), {}) if answer.status_code == 200 else None


def test_a_friend_plays_by_the_link_and_learns_nothing_else(owner):
    row = owner.enter(title="<b>Mine</b>")
    friend = begin(row, tiles=6)
    page = friend.get(row.get_absolute_url())
    assert "Solved!" in page.text
    assert "&lt;b&gt;Mine" in page.text
    assert [text for text in ("<b>Mine", "Écume", owner.key) if text in page.text] == []
    assert "Écume" not in friend.get(row.get_absolute_url() + "challenge.json").text
    assert friend.get(owner.url).status_code == 404
    assert friend.get(row.about_url).url == row.get_absolute_url()
    assert row.get_absolute_url() in friend.get("/box/").text
    assert owner.client.get(row.get_absolute_url() + "progress.json").json()["placement"] == []


def test_nobody_else_can_replace_or_delete_by_a_key(owner):
    row, other = owner.enter(), Owner()
    other.enter(HARDER, challenge=row.key)
    other.client.post(f"{other.url}clear/?challenges={row.key}", {"newest": 10**8})
    Owner(other.client, set=owner.key, name="Taken")
    assert board_for(Client(), row) == PRINTED
    assert OwnSet.objects.get(key=owner.key).name == "Écume"


def test_one_that_is_not_sound_cannot_be_played_by_others(owner):
    page = Client().get(owner.enter(MISCOLOURED).get_absolute_url())
    assert (page.status_code, "cannot be played yet" in page.text) == (404, True)


def test_nothing_reaches_the_sites_lists_or_figures(site, member_client, admin_client):
    before = Challenge.objects.count(), TileSet.objects.count()
    Owner(member_client)
    about = member_client.post("/box/sets/classic/editor/", entered(campaign(7), title="Mine")).url
    url = about.removesuffix("about/")
    member_client.post(url + "hint/")
    for laid in Challenge.objects.get(number=7).solution:
        member_client.post(url + "lay/", laid)
    player = Player.objects.get(user__username="Morgan")
    assert (Challenge.objects.count(), TileSet.objects.count()) == before
    assert member_client.get(url + "progress.json").json()["outcome"] == "hinted"
    assert member_client.get("/puzzles/7/progress.json").json()["outcome"] == "unsolved"
    assert (progress.solved_by(player).count(), progress.hints_used(player)) == (0, 0)
    for page in ("/box/", "/box/sets/classic/", "/rooms/new/", "/admin/puzzles/challenge/add/"):
        assert [name for name in ("Écume", "Mine") if name in admin_client.get(page).text] == []


def test_an_authors_unpublished_set_is_not_offered(site, client):
    TileSet.objects.create(name="secret", definition=notation.write_tileset(TILES))
    assert client.get("/box/sets/secret/").status_code == 404


@pytest.mark.parametrize("way", ["challenge", "set", "account"])
def test_only_those_who_have_begun_keep_what_is_deleted(site, member_client, way):
    owner = Owner(member_client)
    row, _unshared = owner.enter(), owner.enter(HARDER)
    member_client.post(row.get_absolute_url() + "lay/", SOLUTION[0])
    friend, looker = begin(row), Client()
    looker.post(row.get_absolute_url() + "turn/", {"tile": "A"})
    if way == "challenge":
        owner.delete(row)
    elif way == "set":
        owner.do("delete/")
    else:
        member_client.post("/account/delete/", {"password": PASSWORD})
    assert [board_for(one, row) for one in (member_client, looker, friend)] == [None, None, PRINTED]
    assert OwnChallenge.objects.count() == 1 + (way == "challenge")
    assert OwnSet.objects.exists() == (way == "challenge")
    assert "Solved!" not in friend.post(row.get_absolute_url() + "hint/", headers=HTMX).text
    friend.post(row.get_absolute_url() + "forget/")
    assert not OwnChallenge.objects.filter(key=row.key).exists()
    assert not Progress.objects.exists()
    assert not Attempt.objects.exists()


def test_an_edit_keeps_the_link_and_leaves_a_begun_board_to_its_player(owner):
    row = owner.enter()
    friend = begin(row)
    owner.edit(row, HARDER)
    assert [board_for(one, row) for one in (friend, Client())] == [PRINTED, HARDER]
    assert "has changed this challenge" in friend.get(row.get_absolute_url()).text
    forget = row.get_absolute_url() + "forget/", {"edition": row.fingerprint}
    friend.post(*forget)
    friend.post(row.get_absolute_url() + "lay/", SOLUTION[0])
    friend.post(*forget)  # a late repeat
    assert board_for(friend, row) == HARDER
    assert (OwnChallenge.objects.count(), Progress.objects.count()) == (1, 1)


def test_a_new_title_keeps_everyones_progress(owner):
    row = owner.enter()
    assert owner.edit(row, PRINTED, title="Renamed").fingerprint == row.fingerprint


def test_a_box_follows_a_guest_into_an_account_and_its_export(site, member_client):
    guest = Owner()
    row = guest.enter()
    guest.client.post(row.get_absolute_url() + "lay/", SOLUTION[0])
    for client, number in [(member_client, 1), (guest.client, 2)]:
        client.post("/box/sets/classic/editor/", entered(campaign(number)))
    guest.do("search/", count=1, level="starter")
    guest.client.post("/account/sign-in/", {"username": "Morgan", "password": PASSWORD})
    run_searches()
    assert Box.objects.get().player.name == "Morgan"
    export = member_client.get("/account/export.json").json()
    [tiles], held = export["box"]["sets"], export["box"]["challenges"]
    assert (tiles["name"], notation.read_tileset(tiles)) == ("Écume", TILES)
    places = {(one["set"], one["number"]) for one in held}
    assert places == {(key, number) for key in ("classic", guest.key) for number in (1, 2)}
    assert notation.read_challenge(held[0], {}) == PRINTED
    assert export["progress"][0]["challenge"] == row.get_absolute_url()


def test_a_box_is_in_a_backup(shared_site, tmp_path):
    owner = Owner()
    row, faulty = owner.enter(), owner.enter(MISCOLOURED)
    slips = owner.about(faulty)["slips"]
    run_command("backup", tmp_path / "file")
    owner.do("delete/")
    assert run_command("restore", tmp_path / "file", "--replace")[0] == 0
    assert (board_for(owner.client, row), owner.about(faulty)["slips"]) == (PRINTED, slips)


def test_a_guests_box_lasts_400_days_from_when_they_last_opened_it(owner, monkeypatch):
    start = timezone.now()

    def after(days):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days))
        tidy.call()
        return OwnSet.objects.exists()

    assert "unopened for 400 days" in owner.client.get("/box/").text
    assert after(399)
    owner.client.get("/box/")
    assert [after(798), after(800)] == [True, False]


def test_a_kept_challenge_goes_with_its_last_player(owner):
    row = owner.enter()
    begin(row)
    owner.delete(row)
    tidy.call()
    Progress.objects.get().player.delete()
    tidy.call()
    assert not OwnChallenge.objects.exists()


@pytest.mark.parametrize("model", [OwnChallenge, OwnSet, Box])
def test_an_admin_removes_it_from_everyone(owner, admin_client, author_client, model):
    row = owner.enter()
    friend = begin(row)
    owner.edit(row, HARDER)
    owner.do("search/", count=1)
    listing = f"/admin/workshop/{model.__name__.lower()}/"
    page = f"{listing}{model.objects.last().pk}/"
    assert author_client.post(page + "delete/", {"post": "yes"}).status_code == 403
    assert {admin_client.get(url).status_code for url in (listing, page + "change/")} == {200}
    assert "everyone’s progress" in admin_client.get(page + "delete/").text
    admin_client.post(page + "delete/", {"post": "yes"})
    assert (board_for(friend, row), model.objects.exists()) == (None, False)
    assert not Progress.objects.exists()
    assert Search.objects.exists() == (model is OwnChallenge)


def test_an_admin_finds_a_challenge_by_its_link(owner, admin_client):
    row, _other = owner.enter(title="Reported"), owner.enter(title="Harmless")
    link = f"https://games.example{row.get_absolute_url()}"
    page = admin_client.get("/admin/workshop/ownchallenge/", {"q": link})
    assert ("Reported" in page.text, "Harmless" in page.text) == (True, False)


def test_a_room_takes_own_challenges_and_links_and_outlives_them(owner):
    mine, theirs = owner.enter(), Owner().enter(HARDER)
    page = owner.client.get(f"/rooms/new/?challenges={mine.key}")
    assert f'value="{mine.key}" checked' in page.text
    chosen = [mine.key, f"https://games.example{theirs.get_absolute_url()}"]
    school = Class("homework", "Ada", organiser=owner.client, numbers="1", challenges=chosen)
    exercises = list(school.room.exercises.all())
    assert [exercise.puzzle for exercise in exercises] == [campaign(1), PRINTED, HARDER]
    assert [exercise.is_homemade for exercise in exercises] == [False, True, True]
    assert exercises[1].source == mine.get_absolute_url()
    owner.delete(mine)
    school.start().lay("Ada", board=2)
    assert school.points() == {"Ada": 1}
    assert mine.key not in school["Ada"].get(school.url + "boards/2/").text


def test_a_room_refuses_a_link_that_cannot_be_played(owner):
    for link in (owner.enter(MISCOLOURED).key, "nonsense", "a\0"):
        asked = {"kind": "race", "challenges": link}
        assert owner.client.post("/rooms/new/", asked, headers=JSON).status_code == 422
