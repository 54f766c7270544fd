"""No clock runs against someone who does not know, and every page says where they are wanted."""

import re

import pytest
from django.test import Client

from cardgame.models import Match
from cardgame.models.matches import AWAY, LEFT
from cardgame.selectors.clocks import NO_SHOW
from cardgame.services.clocks.presence import note_listener
from cardgame.services.clocks.sweep import sweep
from tests.armada import JSON, Game
from tests.crossfire_site.routes import signed_in
from tests.support import HTMX, at_once, statements

LIVE = {"time": "5+10"}


def pair(client, **terms):
    answer = client.post("/cards/new/", {"opponent": "anyone"} | LIVE | terms, follow=True)
    return answer.request["PATH_INFO"]


def leave(client, url):
    client.post(url + "here/", {"leaving": "yes", "seconds": 5})


def browse(client, wait, seconds, **values):
    """Keep another page of the site open for that long."""
    for _ in range(seconds // 10):
        client.post("/cards/here/", values)
        wait(10)


def listed():
    return [seat["match"] for seat in Client().get("/cards/lobby.json").json()["seats"]]


def view(client, url):
    return client.get(url + "view.json").json()


def link_in(page, part):
    found = re.search(rf'id="{part}"[^>]*>\s*(?:<b>.*</b>\s*)?<a [^>]*href="(.*?)"', page.text)
    return found and found[1]


def offered_rematch(**terms):
    """North has offered it, and so would move first."""
    game = Game(**LIVE | terms).open()
    game.south.post(game.url + "resign/")
    game.north.post(game.url + "rematch/")
    return game


def accept(game):
    return game.south.post(game.url + "rematch/", {"offer": 1}, headers=JSON)


@pytest.mark.parametrize("comes_by", ["page", "here", "stream"])
def test_a_rematch_calls_its_offerer_over_and_their_clock_waits(wait, comes_by):
    game = offered_rematch()
    leave(game.north, game.url)
    browse(game.north, wait, 300)
    url = accept(game).url
    browse(game.north, wait, 100)
    sweep()
    assert view(game.south, url)["clocks"]["seconds"] == [300, 300]
    assert "Both clocks wait." in game.south.get(url).text
    assert link_in(game.north.post("/cards/here/"), "call") == url
    assert link_in(game.north.get(game.url + "replay/"), "call") == url
    version = view(game.south, url)["version"]
    if comes_by == "stream":
        rematch = game.match.rematch
        note_listener(listener=f"{rematch.code}:{rematch.south_id}")
    else:
        if comes_by == "page":
            game.north.get(url)
        game.north.post(url + "here/")
    wait(20)
    assert view(game.south, url)["clocks"]["seconds"] == [280, 300]
    assert view(game.south, url)["version"] == version + 1
    assert "being called" not in game.south.get(url).text


def test_a_program_comes_to_its_rematch_by_playing(wait):
    url = accept(game := offered_rematch()).url
    wait(50)
    game.north.post(url + "step/", {"number": 0, "step": view(game.north, url)["legal"][0]})
    wait(7)
    assert view(game.south, url)["clocks"]["seconds"] == [310, 293]


def test_a_match_that_waits_in_vain_ends_with_no_result_and_says_why(wait):
    url = accept(game := offered_rematch()).url
    wait(NO_SHOW.seconds - 1)
    sweep()
    assert view(game.south, url)["status"] == "playing"
    wait(2)
    sweep()
    assert view(game.south, url)["stop"] == "aborted"
    assert "Opponent did not come to play." in game.south.get(url).text
    assert "You did not come to play." in game.north.get("/cards/").text


@pytest.fixture
def first_to_come(wait):
    """South has offered it and left the table. North has accepted, and moves first."""
    game = Game(**LIVE).open()
    game.south.post(game.url + "resign/")
    game.south.post(game.url + "rematch/")
    leave(game.south, game.url)
    browse(game.south, wait, 60)
    return game, game.north.post(game.url + "rematch/", {"offer": 1}, headers=JSON).url


def sit(client, url, wait, seconds):
    for _ in range(seconds // 10):
        client.post(url + "here/")
        wait(10)


@pytest.mark.parametrize(("away", "left"), [(0, 275), (40, 280)])
def test_the_clock_of_one_who_has_come_waits_too_and_starts_once_they_know(
    first_to_come, wait, away, left
):
    game, url = first_to_come
    sit(game.north, url, wait, 60)
    lobby = game.south.get("/cards/").text
    assert "Waiting for you" in lobby[lobby.index('id="pressing"') : lobby.index('id="play-fair"')]
    wait(away)
    game.south.post(url + "here/")
    wait(5)
    sit(game.north, url, wait, 20)
    assert view(game.north, url)["clocks"]["seconds"] == [left, 300]


@pytest.mark.parametrize(
    "goes", [{"hidden": "yes", "seconds": 90}, {"leaving": "yes", "seconds": 5}]
)
@pytest.mark.parametrize("has_moved", [False, True])
def test_one_who_looks_away_while_the_clocks_wait_is_waited_for(
    first_to_come, wait, goes, has_moved
):
    game, url = first_to_come
    if has_moved:
        game.north.post(url + "step/", {"number": 0, "step": view(game.north, url)["legal"][0]})
    game.north.post(url + "here/", goes)
    before = view(game.south, url)["clocks"]["seconds"]
    sit(game.south, url, wait, 30)
    assert view(game.south, url)["clocks"]["seconds"] == before
    assert "Your opponent is here" in game.north.get(url, headers=HTMX).text
    sit(game.north, url, wait, 10)
    assert sum(view(game.south, url)["clocks"]["seconds"]) == sum(before) - 10


def test_a_clock_that_runs_cannot_be_held_again(first_to_come, wait):
    game, url = first_to_come
    game.north.post(url + "here/")
    game.south.post(url + "here/")
    leave(game.north, url)
    sit(game.south, url, wait, 30)
    assert view(game.south, url)["clocks"]["seconds"] == [270, 300]


def test_it_is_the_absent_player_who_did_not_come_whoever_moves_first(first_to_come, wait):
    game, url = first_to_come
    sit(game.north, url, wait, NO_SHOW.seconds - 10)
    assert "Your opponent has not come to the table." in game.north.get(url).text
    sit(game.north, url, wait, 20)
    sweep()
    assert "Opponent did not come to play." in game.north.get(url).text


def test_a_held_match_ends_if_its_mover_left_before_the_other_came(first_to_come, wait):
    game, url = first_to_come
    sit(game.south, url, wait, (AWAY + NO_SHOW).seconds + 10)
    sweep()
    assert "Opponent did not come to play." in game.south.get(url).text


def test_the_waiting_page_goes_back_to_a_match_against_a_bot(site, client):
    assert 'name="resume"' in client.get(pair(client)).text

    def press(**fields):
        return client.post("/cards/new/", {"opponent": "fair", **fields}).url

    assert press(resume="") == press(resume="") != press()


@pytest.mark.parametrize("why", ["has left", "is in another live match"])
@pytest.mark.parametrize("is_noticed_first", [False, True])
def test_one_who_cannot_come_has_withdrawn_their_offer(wait, why, is_noticed_first):
    game = offered_rematch()
    if why == "has left":
        leave(game.north, game.url)
        wait((LEFT - AWAY).seconds + 6)
    else:
        Game(guest=game.north, **LIVE)
    if is_noticed_first:
        version = game.match.version
        assert game.south.post(game.url + "here/").json()["version"] > version
    assert accept(game).json()["code"] == "stale_offer"
    assert (game.match.rematch, game.match.offer) == (None, "")


def test_a_seat_stays_open_through_a_match_against_a_bot(wait, client):
    seat = pair(client)
    assert "Play a bot while you wait" in client.get(seat).text
    leave(client, seat)
    bots = client.post("/cards/new/", {"opponent": "fair"}).url
    assert 'http-equiv="refresh"' in client.get(bots).text
    browse(client, wait, 700, at=bots.split("/")[2])
    sweep()
    other = Client()
    assert pair(other) == seat
    if legal := view(other, seat)["legal"]:
        other.post(seat + "step/", {"number": 0, "step": legal[0]})
    before = view(other, seat)["clocks"]
    wait(60)
    assert view(other, seat)["clocks"] == before
    assert link_in(client.get(bots), "call") == seat
    client.get(seat)
    assert view(client, bots)["status"] == "playing"


def test_a_hidden_table_is_not_an_arrival(wait, client):
    hidden = {"hidden": "yes", "seconds": 90}
    seat = pair(client)
    Match.objects.update(south=Match.objects.get().south or Match.objects.get().north, north=None)
    client.post(seat + "here/", hidden)
    pair(Client())
    for said, seconds in [(hidden, 300), ({}, 290)]:
        client.post(seat + "here/", said)
        wait(10)
        assert view(client, seat)["clocks"]["seconds"][0] == seconds


def test_after_back_the_lobby_keeps_the_seat_in_sight(wait, client):
    seat = pair(client)
    leave(client, seat)
    wait(60)
    assert listed() == []
    assert "Waiting" in client.get("/cards/").text
    assert listed() == [seat]


def test_pressing_again_gives_the_same_seat(wait, client):
    seat = pair(client)
    leave(client, seat)
    wait(60)
    assert (pair(client), listed()) == (seat, [seat])


@pytest.mark.parametrize("by", ["pressing again", "opening a page"])
def test_two_who_both_have_a_seat_meet(wait, client, by):
    first = pair(client)
    leave(client, first)
    wait(60)
    second = pair(Client())
    if by == "pressing again":
        assert pair(client) == second
    else:
        assert link_in(client.post("/cards/here/"), "call") == second
    assert [view(client, url)["status"] for url in (first, second)] == ["over", "playing"]
    assert first not in client.get("/cards/").text


def test_two_who_look_at_once_get_one_match(shared_site):
    clients = Client(), Client()
    for client in clients:
        client.post(pair(client) + "here/", {"leaving": "yes"})
    for client in clients:
        client.get("/cards/")
    at_once(*(lambda client=client: client.post("/cards/here/") for client in clients))
    assert sorted(Match.objects.values_list("status", flat=True)) == ["over", "playing"]


def test_a_seat_is_hidden_while_its_host_plays_a_live_match(wait, client):
    leave(client, seat := pair(client))
    game = Game(guest=client, time="10+20")
    assert "Hidden for now" in client.get("/cards/").text
    assert listed() == []
    client.post(game.url + "abort/")
    client.post("/cards/here/")
    assert listed() == [seat]


@pytest.mark.parametrize("page", ["/", "/help/", "/puzzles/1/", "/cards/tactics/", "/rooms/"])
def test_every_header_leads_to_the_most_pressing_turn(site, page):
    ann = signed_in("Ann")
    days = Game(host=ann, time="3d").seat_south(ann)
    Game(host=ann).seat_south(ann)
    assert link_in(ann.get(page), "turns") == days.url
    assert "Your turn</span> <b>2</b>" in ann.get(page).text
    assert link_in(days.north.get(page), "turns") is None


def test_the_header_leaves_out_this_table_a_shared_one_and_an_old_bots(wait, client):
    client.post("/cards/new/", {"opponent": "shared"})
    lesson = client.post("/cards/new/", {"opponent": "lesson"}).url
    assert [link_in(client.get(url), "turns") for url in ("/", lesson)] == [lesson, None]
    wait(86_401)
    assert link_in(client.get("/"), "turns") is None


def test_the_header_loads_matches_only_for_a_player_who_has_an_unsettled_one(site, client):
    def queries(visitor):
        with statements() as made:
            page = visitor.get("/help/").text
        return sum("cardgame_" in sql for sql in made), "calls.js" in page

    guest, member = Client(), signed_in("Ann")
    Game(host=guest, guest=member)
    puzzler = Client()
    puzzler.post("/puzzles/1/hint/")
    visitors = client, puzzler, guest, member
    assert list(map(queries, visitors)) == [(0, False), (1, True), (2, True), (2, True)]


@pytest.mark.parametrize(
    ("terms", "seconds", "cause"),
    [
        ({"opponent": "anyone"}, 700, "The seat closed after you had been away for 10 minutes."),
        ({"opponent": "anyone", "time": "1d"}, 8 * 86_400, "Nobody took the seat in 7 days."),
        ({"opponent": "lesson"}, 8 * 86_400, "Nobody played for 7 days"),
    ],
)
def test_an_expired_match_stays_in_the_lobby_and_says_why(wait, client, terms, seconds, cause):
    url = client.post("/cards/new/", terms).url
    wait(seconds)
    sweep()
    assert cause in client.get(url).text
    assert cause in client.get("/cards/").text


def test_an_early_flag_says_whose_it_was(wait):
    game = Game(**LIVE)
    wait(301)
    sweep()
    assert "You ran out of time before" in game.south.get("/cards/").text
    assert "Opponent ran out of time before" in game.north.get(game.url).text
