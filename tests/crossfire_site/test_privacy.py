import logging
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from cardgame.models import Rating
from crossfire_site.accounts.models import Player, User
from crossfire_site.hosting.logs import Discreet
from crossfire_site.profiles.tasks import tidy
from puzzles.models import Progress
from tests.armada import Game
from tests.crossfire_site.routes import signed_in
from tests.support import PASSWORD


def test_an_export_has_everything_but_the_hands_of_a_match_in_play(site, member_client):
    member_client.post("/puzzles/1/hint/")
    member_client.post(Game(host=member_client).url + "resign/")
    Game(host=member_client)
    data = member_client.get("/account/export.json").json()
    assert (data["account"]["email"], "password" in data["account"]) == (
        "morgan@example.com",
        False,
    )
    assert [(one["challenge"], one["hints"]) for one in data["progress"]] == [("/puzzles/1/", 1)]
    assert [(one["status"], bool(one["record"])) for one in data["matches"]] == [
        ("playing", False),
        ("over", True),
    ]


def test_a_deleted_members_opponent_keeps_their_matches(site, member_client):
    rival = signed_in("Kit")
    over, going = (Game(host=member_client, guest=rival, rated="on").open() for _ in range(2))
    rival.post(over.url + "resign/")
    member_client.post("/puzzles/1/hint/")
    assert "not your password" in member_client.post("/account/delete/", {"password": "no"}).text
    member_client.post("/account/delete/", {"password": PASSWORD})
    assert [User.objects.get().username, Player.objects.count(), Progress.objects.count()] == [
        "Kit",
        1,
        0,
    ]
    assert Rating.objects.get().matches == 2
    assert "resigned, so you win" in rival.get(going.url).text
    for url in (
        over.url,
        going.url + "replay/",
        going.url + "record.json",
        "/cards/",
        "/players/Kit/",
    ):
        answer = rival.get(url)
        assert (answer.status_code, "Morgan" in answer.text) == (200, False)


def test_only_stale_guests_are_removed(site, member_client, monkeypatch):
    def left_after(days):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days))
        tidy.call()
        return Player.objects.filter(user=None).count()

    start, empty = timezone.now(), Client()
    empty.post(empty.post("/cards/new/").url + "abort/")
    Client().post("/puzzles/1/hint/")
    game = Game(host=member_client)
    member_client.post(game.url + "resign/")
    assert [left_after(days) for days in (29, 31, 399, 401)] == [3, 2, 2, 0]
    assert (game.match.result != "", Session.objects.count(), Player.objects.count()) == (
        True,
        0,
        1,
    )


def test_an_unknown_host_name_is_logged_in_one_line_with_the_setting(site, client, caplog):
    assert client.get("/", headers={"Host": "wrong.example"}).status_code == 400
    [line] = Discreet().format(caplog.records[0]).splitlines()
    assert "'wrong.example' to CROSSFIRE_HOSTS" in line


def test_logs_hold_no_secret_and_no_hand():
    text = (
        "Failed: /account/resume/SECRET/ /account/reset/MQ/SECRET/ /cards/secretsecretsecr/step/\n"
        "/rooms/secretsecretsecr/organise/SECRET/\n"
        "DETAIL:  Failing row contains (SECRET)"
    )
    said = Discreet().format(logging.makeLogRecord({"msg": text}))
    assert "secret" not in said.lower()
    assert "/cards/…/step/" in said
