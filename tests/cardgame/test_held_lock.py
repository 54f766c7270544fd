"""Requests that meet a lock that is really held, and streams that are really open."""

from datetime import timedelta
from threading import Event
from time import sleep

import httpx
import pytest
from django.db import transaction
from django.utils import timezone

from cardgame.engine.table import Seat
from cardgame.models import Match
from cardgame.models.matches import GONE
from cardgame.selectors.clocks import presence_of
from cardgame.services.match import acting
from cardgame.services.match.acting import act, arriving
from cardgame.services.match.offers import Decline, Draw
from crossfire_site.core.http import Refusal
from tests.armada import Game
from tests.support import at_once, versions


def test_a_later_request_that_gets_the_lock_first_lets_the_earlier_one_by(shared_site, monkeypatch):
    game = Game()
    game.south.post(game.url + "draw/")
    match, accept, accepted_at = game.match, Draw(game.match.offer_id), timezone.now()

    def let_by(seconds):
        place.__exit__(None, None, None)
        act(match.code, match.north, accept, accepted_at)

    (place := arriving(match.code, accept, accepted_at)).__enter__()
    monkeypatch.setattr(acting, "sleep", let_by)
    with pytest.raises(Refusal, match="no longer stands"):
        act(match.code, match.south, Decline(match.offer_id))
    assert game.match.stop == "agreed"


def test_a_request_that_died_holds_up_the_next_only_for_a_moment(shared_site, monkeypatch):
    game, pauses = Game(), []
    monkeypatch.setattr(acting, "sleep", pauses.append)
    with arriving(game.code, Draw(), timezone.now()):
        game.south.post(game.url + "resign/")
    assert (game.match.stop, sum(pauses)) == ("resigned", pytest.approx(0.5))


def test_the_table_loads_while_another_writer_has_the_database(shared_site):
    game, is_held, is_loaded = Game(time="5+10"), Event(), Event()
    other = Game().match
    Match.objects.update(south_seen=timezone.now() - timedelta(seconds=60))

    def hold():
        with transaction.atomic():
            other.save()
            is_held.set()
            return is_loaded.wait(15)

    def load():
        is_held.wait()
        status = game.south.get(game.url).status_code
        is_loaded.set()
        return status

    assert at_once(hold, load) == [True, 200]


def test_a_program_that_listens_is_there_but_a_browser_must_say_so(server):
    game = Game(time="10+20").open()
    long_ago = timezone.now() - 2 * GONE
    Match.objects.update(south_seen=long_ago, north_seen=long_ago)

    def listen(client, agent):
        cookies = {name: cookie.value for name, cookie in client.cookies.items()}
        options = {"cookies": cookies, "headers": {"User-Agent": agent}, "trust_env": False}
        return httpx.stream("GET", server + game.url + "events", timeout=30, **options)

    with listen(game.south, "Mozilla/5.0") as page, listen(game.north, "Python") as program:
        streams = [versions(page), versions(program)]
        assert next(streams[0]) == next(streams[1])
        for _ in range(300):
            if presence_of(game.match, Seat.NORTH) == "here":
                break
            sleep(0.05)
    assert [presence_of(game.match, seat) for seat in Seat] == ["gone", "here"]
