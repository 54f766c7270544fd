import re

import pytest
from django.test import Client

from cardgame.engine.pointing import card_name
from cardgame.models import Match, Rating
from cardgame.models.matches import GONE
from cardgame.services.clocks.sweep import sweep
from crossfire_site.hosting.mail import send_due
from tests.armada import JSON, Game, dealt
from tests.crossfire_site.routes import signed_in


def under_way(time):
    return Game(time=time).open()


def clocks(game):
    return game.view(game.south)["clocks"]["seconds"]


def test_the_increment_comes_once_a_turn(wait):
    game = Game(dealt(fleets=({"c1": "S02"}, {})), time="5+10")
    for step in ("move c1 c2", "end"):
        wait(20)
        game.step(game.south, step)
    wait(5)
    assert clocks(game) == [270, 295]
    assert "4:55" in game.north.get(game.url).text


def test_a_day_is_given_afresh_each_turn(wait):
    game = Game(time="1d")
    wait(80_000)
    game.step(game.south, "build S01 b1")
    assert clocks(game) == [86_400, 86_400]


@pytest.mark.parametrize("noticed_by", ["the sweep", "a late step"])
def test_a_flag_falls(wait, noticed_by):
    game = under_way("5+10")
    wait(309)
    sweep()
    assert game.match.status == "playing"
    wait(2)
    if noticed_by == "the sweep":
        sweep()
    else:
        assert game.step(game.south, "move b1 b2").status_code == 422
    assert (game.match.result, game.match.stop, clocks(game)) == ("north", "flag", [0, 310])
    assert "You ran out of time" in game.south.get(game.url).text


def test_a_flag_before_both_have_played_gives_no_result(wait):
    game = Game(time="5+10")
    wait(301)
    sweep()
    assert (game.match.status, game.match.result) == ("over", "")


@pytest.mark.parametrize("first", ["the sweep", "a step"])
def test_downtime_is_charged_to_nobody(wait, first):
    game = under_way("5+10")
    wait(10)
    wait(3600, up=False)
    if first == "the sweep":
        sweep()
    assert game.step(game.south, "move b1 b2").status_code == 200
    sweep()
    assert clocks(game) == [300, 310]
    assert game.south.post(game.url + "claim/").status_code == 409


def test_a_live_match_can_be_claimed_once_the_opponent_is_gone(wait):
    live, slow = under_way("10+20"), under_way("1d")
    live.north.post(live.url + "here/", {"leaving": "yes"})
    wait(115)
    assert live.south.post(live.url + "here/").json()["opponent"] == "away"
    assert live.south.post(live.url + "claim/").status_code == 409
    wait(10)
    assert live.north.post(live.url + "claim/").status_code == 409
    assert live.south.post(live.url + "here/").json()["opponent"] == "gone"
    wait(30)
    assert slow.south.post(slow.url + "claim/").status_code == 409
    assert "Claim the match" in live.south.get(live.url).text
    live.south.post(live.url + "claim/")
    assert (live.match.result, live.match.stop) == ("south", "claimed")


def reload_of(response):
    found = re.search(r'http-equiv="refresh" content="(\d+); url=(.*?)"', response.text)
    return found and (int(found[1]), found[2])


def test_a_long_think_with_no_javascript_is_not_an_absence(wait):
    game = under_way("10+20")
    draft = card_name(game.view(game.south)["hand"][0])
    page = game.south.get(game.url, {"draft": draft})
    for _ in range(4):
        seconds, url = reload_of(page)
        wait(seconds)
        assert game.north.post(game.url + "claim/").status_code == 409
        page = game.south.get(url)
        assert f'data-draft="{draft}"' in page.text
    assert clocks(game)[0] < 600 - GONE.seconds


@pytest.mark.parametrize(("time", "seconds"), [("", None), ("1d", None), ("10+20", 60)])
def test_reloading_can_be_paused_but_for_a_live_matchs_sign_of_life(wait, time, seconds):
    game = under_way(time)
    waiting = game.north.get(game.url)
    assert reload_of(waiting) == (4, game.url)
    assert f'href="{game.url}?paused"' in waiting.text
    assert reload_of(game.north.get(game.url + "?paused")) == (seconds and (seconds, game.url))
    assert reload_of(game.south.get(game.url)) == (seconds and (seconds, game.url))
    game.north.post(game.url + "resign/")
    assert reload_of(game.north.get(game.url)) is None


def test_unstarted_matches_expire(wait, client):
    def going():
        sweep()
        return Match.objects.exclude(status="over").count()

    under_way("")
    Game()
    for opponent in ("friend", "anyone"):
        client.post("/cards/new/", {"opponent": opponent})
    assert going() == 4
    wait(700)
    assert going() == 3
    wait(7 * 86_400)
    assert going() == 1


def test_turn_mail_is_opt_in_sent_once_and_stopped_by_its_link(site, member_client, mailoutbox):
    def mails_after_a_round():
        game = Game(host=member_client, time="3d")
        send_due()
        game.step(game.south, "build S01 b1")
        send_due()
        send_due()
        return len(mailoutbox)

    assert mails_after_a_round() == 0
    member_client.post("/account/turn-mail/", {"wanted": "yes"})
    assert mails_after_a_round() == 1
    table, stop = re.findall(r"http://\S+", mailoutbox[0].body)
    assert member_client.get(table).status_code == Client().get(stop).status_code == 200
    assert Client().post(stop[:-3] + "/").status_code == 404
    assert mails_after_a_round() == 2
    Client().post(stop)
    assert mails_after_a_round() == 2


def test_turn_mail_tells_the_last_turn(site, member_client, mailoutbox):
    member_client.post("/account/turn-mail/", {"wanted": "yes"})
    game = Game(dealt(fleets=({"c1": "S02"}, {"c1": "S08"})), host=member_client, time="3d")
    for client in (game.south, game.north):
        game.step(client, "move c1 c2")
        game.step(client, "end")
        send_due()
    [mail] = mailoutbox
    assert re.match(r"Their last turn: \w+ moved from c1 to c2. Ended the turn.\n", mail.body)


@pytest.mark.parametrize(
    ("said", "seconds"), [({}, 30), ({"seconds": 90}, 90), ({"seconds": 9999}, 90)]
)
def test_a_sign_of_life_counts_for_as_long_as_it_asks(wait, said, seconds):
    game = under_way("10+20")
    game.north.post(game.url + "here/", said)
    seen = []
    for pause in (seconds - 1, 2):
        wait(pause)
        seen.append(game.south.post(game.url + "here/").json()["opponent"])
    assert seen == ["here", "away"]


def test_a_reload_is_no_absence_even_if_its_goodbye_comes_last(wait):
    game = under_way("10+20")
    game.north.get(game.url)
    game.north.post(game.url + "here/", {"leaving": "yes", "seconds": 5})
    assert game.south.post(game.url + "here/").json()["opponent"] == "here"


@pytest.mark.parametrize("route", ["say/", "draw/"])
def test_talking_and_offering_are_signs_of_life(wait, route):
    game = under_way("10+20")
    wait(GONE.seconds + 1)
    game.north.post(game.url + route, {"phrase": "moment"})
    assert game.south.post(game.url + "claim/").status_code == 409


def test_an_untimed_match_can_be_claimed_after_14_days_with_no_step(wait, member_client):
    game = Game(host=member_client, guest=signed_in("Kit"), rated="on").open()
    wait(14 * 86_400 - 1)
    game.south.post(game.url + "say/", {"phrase": "moment"})  # only a step starts the count again
    assert "14 days" in game.north.post(game.url + "claim/", headers=JSON).json()["error"]
    wait(1)
    assert game.south.post(game.url + "claim/").status_code == 409  # they are the one who stalls
    assert "Claim the match" in game.north.get(game.url).text
    game.north.post(game.url + "claim/")
    assert (game.match.result, game.match.stop) == ("north", "claimed")
    assert Rating.objects.count() == 2
