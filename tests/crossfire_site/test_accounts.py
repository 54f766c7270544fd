import re
from html import unescape

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from crossfire_site.accounts.models import Player, User
from crossfire_site.accounts.services.members import issue_setup_token
from crossfire_site.hosting.mail import send_due
from puzzles.models import Challenge, Progress
from tests.armada import Game
from tests.members import NEW_PASSWORD, lay, progress, sign_in, sign_up
from tests.support import PASSWORD, at_once


def private_link(client, url="/account/"):
    return unescape(re.search(r'id="resume-link" readonly value="(.*?)"', client.get(url).text)[1])


def test_signing_up_keeps_progress_and_seats(site):
    game = Game()
    lay(game.south, 1, 2)
    sign_up(game.south)
    elsewhere = Client()
    sign_in(elsewhere, "kit")
    assert len(progress(elsewhere, 1)["placement"]) == 2
    assert game.view(elsewhere)["seat"] == "south"
    assert "Kit" in game.north.get(game.url).text


def test_on_signing_in_the_better_progress_stays(site, client, member_client):
    for number, as_guest, as_member in [(1, 6, 2), (2, 1, 6), (3, 4, 2), (4, 0, 3)]:
        lay(client, number, as_guest)
        lay(member_client, number, as_member)
    member_client.post("/puzzles/3/solution/")
    sign_in(client)
    assert [len(progress(client, n)["placement"]) for n in (1, 2, 3, 4)] == [6, 6, 4, 3]
    assert progress(client, 3)["saw_solution"]
    assert (Player.objects.count(), Progress.objects.count()) == (1, 4)


def test_signing_in_never_gives_both_seats_and_loses_neither(site, client, member_client):
    game, other = Game(host=member_client, guest=client), Game(host=client)
    guest_seat = game.view(client)["seat"]
    assert "both seats" in sign_in(client, follow=True).text
    assert game.view(client)["seat"] == game.view(member_client)["seat"] != guest_seat
    assert other.view(member_client)["seat"]
    elsewhere = Client()
    elsewhere.post(private_link(client))
    client.post("/account/sign-out/")
    assert game.view(elsewhere)["seat"] == game.view(client)["seat"] == guest_seat


def test_a_private_link_resumes_a_seat_but_opening_it_does_not(site, client):
    game = Game()
    link = private_link(game.north, game.url)
    lay(client, 1, 1)
    client.get(link)
    assert game.view(client)["seat"] is None
    assert client.post(link).url == game.url
    assert game.view(client)["seat"] == game.view(game.north)["seat"] == "north"
    assert len(progress(client, 1)["placement"]) == 1


def test_the_opponents_private_link_is_refused(site):
    game = Game()
    assert game.south.post(private_link(game.north)).status_code == 409
    assert game.view(game.south)["seat"] == "south"


def test_a_guests_link_and_other_devices_do_not_open_their_later_account(site, client):
    game = Game()
    link = private_link(game.south)
    client.post(link)
    sign_up(game.south)
    assert game.view(client)["seat"] is None
    assert Client().post(link).status_code == 404


def test_simultaneous_first_requests_make_one_guest(shared_site, client):
    client.get("/puzzles/1/")
    solution = Challenge.objects.get(number=1).solution
    tabs = [Client() for _ in solution]
    for tab in tabs:
        tab.cookies.load({name: morsel.value for name, morsel in client.cookies.items()})
    pairs = zip(tabs, solution, strict=True)
    at_once(*(lambda tab=tab, laid=laid: tab.post("/puzzles/1/lay/", laid) for tab, laid in pairs))
    assert Player.objects.count() == 1
    assert all(progress(tab, 1)["verdict"] == "solved" for tab in tabs)


def test_signing_out_leaves_a_stranger(site, member_client):
    lay(member_client, 1, 1)
    assert member_client.get("/account/sign-out/").status_code == 405
    member_client.post("/account/sign-out/")
    assert progress(member_client, 1)["placement"] == []


def test_names_are_unique_in_any_case(member, client):
    assert "already exists" in sign_up(client, name="MORGAN").text


def test_next_stays_on_the_site(db):
    assert sign_up(Client(), next="/puzzles/3/").url == "/puzzles/3/"
    assert sign_up(Client(), name="Jo", next="https://example.com/").url == "/"


def new_password(client, url):
    data = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD, "old_password": PASSWORD}
    client.post(url, data)
    return User.objects.get().check_password(NEW_PASSWORD)


def test_password_change(member_client):
    assert new_password(member_client, "/account/password/")


def test_reset_by_mail(member, client, mailoutbox):
    client.post("/account/reset/", {"email": member.email})
    send_due()
    link = re.search(r"http://\S+", mailoutbox[0].body)[0]
    assert new_password(client, client.get(link).url)
    assert "no longer works" in Client().get(link).text


def test_reset_by_command(member, client, capsys):
    call_command("reset_password", "morgan", site="http://testserver")
    assert new_password(client, client.get(capsys.readouterr().out.strip()).url)
    with pytest.raises(CommandError, match="no member"):
        call_command("reset_password", "nobody")


def test_the_set_up_link_makes_one_admin(db, client):
    stale, token = issue_setup_token(), issue_setup_token()
    assert sign_up(client, f"/account/setup/{stale}/").status_code == 404
    assert sign_up(client, f"/account/setup/{token}/").url == "/admin/"
    assert client.get("/admin/").status_code == 200
    assert sign_up(Client(), f"/account/setup/{token}/", name="Jo").status_code == 404
    assert issue_setup_token() is None


def test_a_write_needs_the_csrf_token(site):
    client = Client(enforce_csrf_checks=True)
    assert "gone stale" in client.post("/cards/new/").text
    token = client.get("/cards/").cookies["csrftoken"].value
    assert client.post("/cards/new/", headers={"X-CSRFToken": token}).status_code == 302
