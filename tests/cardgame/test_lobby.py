import pytest
from django.test import Client

from cardgame.models import Match, Rating, RatingChange
from cardgame.tasks import play_bots
from crossfire_site.accounts.models import Player, User
from crossfire_site.accounts.visitors import PUPIL_KEY
from tests.armada import Game
from tests.support import at_once


def pair(client, **terms):
    return client.post("/cards/new/", {"opponent": "anyone"} | terms)


def test_pairing_matches_like_with_like_and_lists_only_public_matches(site, client):
    private, host = Game(), Client()
    url = pair(host, time="5+10").url
    assert pair(host, time="5+10").url == url
    assert url in client.get("/cards/").text
    assert pair(Client(), time="1d").url != url
    assert pair(Client(), time="5+10").url == url
    page = client.get("/cards/").text
    assert url in page[page.index('id="watch"') :]
    assert private.code not in page


def test_people_who_ask_at_once_all_meet(shared_site):
    urls = at_once(*[lambda: pair(Client()).url] * 6)
    assert sorted(map(urls.count, set(urls))) == [2, 2, 2]


def test_an_unknown_time_is_refused(site, client):
    assert pair(client, time="1+0").status_code == 422


@pytest.fixture
def rival(db):
    client = Client()
    client.force_login(User.objects.create_user("Kit"))
    return client


def test_guests_cannot_play_rated(site, client, member_client):
    assert pair(client, rated="on").status_code == 403
    assert client.post(pair(member_client, rated="on").url + "join/").status_code == 403
    assert Match.objects.get().status == "waiting"


def test_a_rating_changes_once_and_shows_on_the_profile(shared_site, client, member_client, rival):
    game = Game(host=member_client, guest=rival, rated="on").open()
    tabs = [Client() for _ in range(4)]
    for tab in tabs:
        tab.cookies = rival.cookies
    at_once(*(lambda tab=tab: tab.post(game.url + "resign/") for tab in tabs))
    winner, loser = Rating.objects.order_by("-points")
    assert (winner.player.name, winner.matches, RatingChange.objects.count()) == ("Morgan", 1, 2)
    assert winner.points > 1000 > loser.points
    assert f"Your rating is {winner.points} (+" in member_client.get(game.url).text
    board = client.get("/cards/leaderboard/").text
    assert board.index("Morgan") < board.index("Kit")
    assert str(winner.points) in client.get("/players/Morgan/").text
    assert game.code not in client.get("/players/Morgan/").text  # the match was private
    assert game.code in member_client.get("/players/Morgan/").text


def test_unrated_and_aborted_matches_change_no_rating(site, member_client, rival):
    for terms, action in [({}, "resign"), ({"rated": "on"}, "abort")]:
        rival.post(f"{Game(host=member_client, guest=rival, **terms).url}{action}/")
    assert not Rating.objects.exists()


@pytest.mark.parametrize("steps", [0, 1])
@pytest.mark.parametrize(("ending", "result"), [("resign/", "north"), ("draw/", "draw")])
def test_no_ending_changes_a_rating_until_both_have_had_a_turn(
    site, member_client, rival, steps, ending, result
):
    game = Game(host=member_client, guest=rival, rated="on").play_full_handed(steps)
    for client in (game.south, game.north):
        client.post(game.url + ending)
    assert (game.match.result, Rating.objects.count()) == (result, 0)
    assert "No rating changes" in game.south.get(game.url).text


def test_the_guided_match_teaches_in_order(site, client, monkeypatch):
    monkeypatch.setattr("cardgame.services.bots.sleep", lambda _: None)
    url = client.post("/cards/new/", {"opponent": "lesson"}).url

    def play(start):
        view = client.get(url + "view.json").json()
        step = next(step for step in view["legal"] if step.startswith(start))
        client.post(url + "step/", {"number": view["number"], "step": step})
        play_bots.call()
        return client.get(url).text

    assert "First, build" in client.get(url).text
    assert "Now move" in play("build S02 c1")
    assert "Now try a power" in play("move")
    assert "Some ships have a cost" in play("scout")
    play("end")
    assert "You know the moves" in play("build S21")


def test_nobody_is_paired_with_a_host_who_has_left(site, client):
    url = pair(client).url
    client.post(url + "here/", {"leaving": "yes"})
    assert pair(Client()).url != url
    late = Client()
    assert 'data-presence="away"' in late.post(url + "join/", follow=True).text


def test_a_guest_at_a_rated_invitation_is_led_to_sign_in_and_back(
    site, client, member_client, rival
):
    url = pair(member_client, rated="on").url
    for page in (client.get(url).text, client.post(url + "join/").text):
        assert "Take the seat" not in page
        assert f'/account/sign-in/?next={url}">Sign in to play' in page
    assert "Take the seat" in rival.get(url).text


def test_a_program_finds_the_seats_and_its_own_matches(site, client, member_client):
    private, seat = Game(host=client, time="3d"), pair(member_client, time="1d", rated="on").url
    own = pair(client, time="5+10").url
    found = client.get("/cards/lobby.json").json()
    assert found["seats"] == [
        {"match": seat, "time": "1d", "rated": True, "deck": "standard", "tie_break": True}
    ]
    assert [(one["match"], one["status"], one["to_move"]) for one in found["matches"]] == [
        (own, "waiting", None),
        (private.url, "playing", "south"),
    ]
    assert Client().get("/cards/lobby.json").json()["matches"] == []


def test_a_pupil_is_shown_no_stranger_and_offered_no_seat(site, client):
    seat, playing = pair(Client(), time="1d").url, [pair(Client()).url for _ in range(2)]
    own = client.post("/cards/new/").url
    pupil = Player.objects.latest("pk")
    Player.objects.filter(pk=pupil.pk).update(class_key="class")
    session = client.session
    session[PUPIL_KEY] = pupil.resume_key
    session.save()
    for page in (client.get("/cards/").text, client.get("/cards/lobby.json").text):
        assert [url in page for url in (own, seat, playing[0])] == [True, False, False]
    assert pair(client, time="1d").status_code == 403
    assert "Take the seat" not in client.get(seat).text + Client().get(own).text


def test_what_waits_comes_first_and_an_empty_leaderboard_is_not_offered(site, client):
    mine = Game(host=client).seat_south(client)
    theirs = Game(host=client).seat_south(client)
    theirs.step(client, "build S01 b1")
    page = client.get("/cards/").text.partition("<main")[2]
    parts = [mine.url, 'value="fair"', 'value="friend"', 'value="anyone"', "<details", theirs.url]
    assert sorted(parts, key=page.index) == parts
    assert "/cards/leaderboard/" not in page
    Rating.objects.create(player=Player.objects.create(user=User.objects.create_user("Kit")))
    assert "/cards/leaderboard/" in client.get("/cards/").text


def test_a_seat_of_days_does_not_ask_its_host_to_stay(site, client):
    assert "whether or not you are here" in client.get(pair(client, time="1d").url).text
