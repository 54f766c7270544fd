"""The server's own delay is charged to nobody. The time is false here, and the waits are staged."""

from contextlib import contextmanager

import pytest
from django.db import OperationalError
from django.utils import timezone

from cardgame.engine.table import Seat
from cardgame.models.matches import GONE
from cardgame.services.clocks import downtime, presence
from cardgame.services.clocks.sweep import sweep
from cardgame.services.match import acting
from cardgame.services.match.acting import act, arriving
from cardgame.services.match.ending import Resign
from cardgame.services.match.offers import Draw, Takeback
from cardgame.services.match.play import PlayStep
from crossfire_site.core.http import Refusal
from crossfire_site.hosting.heartbeats import last_beat
from tests.armada import JSON, Game


def clocks(game):
    return game.view(game.south)["clocks"]["seconds"]


@pytest.fixture
def game(wait):
    """South is to move, and each has 310 seconds."""
    return Game(time="5+10").open()


@pytest.fixture
def at_the_lock(monkeypatch):
    """Has something happen while the next request waits for the match's lock."""

    def stage(happening):
        def held_up(code):
            monkeypatch.setattr(acting, "lock_match", lock_match)
            happening()
            return lock_match(code)

        lock_match = acting.lock_match
        monkeypatch.setattr(acting, "lock_match", held_up)

    return stage


@pytest.mark.parametrize("stall", [6, 14])
@pytest.mark.parametrize(("step", "left"), [("move b1 b2", 290), ("build S02 c1 S03", 300)])
def test_a_clock_stands_still_while_a_step_waits(game, wait, at_the_lock, stall, step, left):
    wait(20)
    at_the_lock(lambda: wait(stall, up=False))
    assert game.step(game.south, step).status_code == 200
    sweep()
    assert clocks(game) == [left, 310]


@pytest.mark.parametrize("stall", [6, 14])
def test_a_wait_for_the_lock_gives_no_time_to_those_who_sent_nothing(
    game, wait, monkeypatch, stall
):
    in_line = downtime.in_line

    @contextmanager
    def held_up(*args, **options):
        monkeypatch.setattr(downtime, "in_line", in_line)
        with in_line(*args, **options) as tried_at:
            wait(stall, up=False)
            yield tried_at

    wait(2, up=False)
    monkeypatch.setattr(downtime, "in_line", held_up)
    sweep()
    sweep()
    assert clocks(game) == [308 - stall, 310]


def test_nor_does_the_sweeps_wait_to_call_another_matchs_flag(game, wait, at_the_lock):
    flagging = Game(time="5+10")
    wait(301)
    at_the_lock(lambda: wait(14, up=False))
    sweep()
    sweep()
    assert (flagging.match.status, game.match.stop) == ("over", "flag")


def test_a_request_late_in_a_stall_does_not_take_it_for_downtime(game, wait):
    with downtime.in_line("heartbeat", "", timezone.now()):  # the sweep waits for the lock
        wait(13, up=False)
        game.step(game.south, "move b1 b2")
    assert clocks(game) == [297, 310]


@pytest.mark.parametrize("overtaker", ["the sweep", "the opponent", "a later step"])
def test_a_step_that_arrived_in_time_beats_the_flag(game, wait, at_the_lock, overtaker):
    def overtake():
        wait(6)
        if overtaker == "the sweep":
            sweep()
        elif overtaker == "the opponent":
            assert game.north.post(game.url + "draw/", headers=JSON).json()["code"] == "unsettled"
        else:
            assert game.step(game.south, "move b1 a1").status_code == 409

    wait(309)
    at_the_lock(overtake)
    assert game.step(game.south, "build S02 c1 S03").status_code == 200
    assert (game.match.status, clocks(game)) == ("playing", [11, 310])


def test_a_step_that_arrived_late_holds_up_no_flag(game, wait):
    wait(311)
    with arriving(game.code, PlayStep(2, "move b1 b2"), timezone.now()):
        sweep()
    assert game.match.stop == "flag"


@pytest.mark.parametrize(("pause", "stop"), [(10, ""), (40, "flag")])
def test_a_step_that_the_database_failed_counts_from_its_first_arrival(
    game, wait, at_the_lock, pause, stop
):
    def fail():
        raise OperationalError("database is locked")

    wait(309)
    at_the_lock(fail)
    game.south.raise_request_exception = False
    assert game.step(game.south, "build S02 c1 S03").status_code == 503
    wait(pause)
    sweep()
    game.step(game.south, "build S02 c1 S03")
    assert (game.match.stop, clocks(game)[0]) == (stop, 0 if stop else 11)


@pytest.mark.parametrize("late", [PlayStep(2, "move b1 b2"), Resign(), Draw(), Takeback()])
def test_a_program_cannot_act_after_its_flag_has_fallen(game, wait, late):
    act(game.code, game.match.north, Draw())
    wait(311)
    with pytest.raises(Refusal):
        act(game.code, game.match.south, late)
    assert (game.match.stop, game.match.result, game.match.number) == ("flag", "north", 2)


def test_a_claim_does_not_overtake_an_opponent_who_is_coming_back(game, wait):
    wait(GONE.seconds + 1)
    with presence.arriving(game.code, timezone.now()):
        wait(5)
        assert game.north.post(game.url + "claim/").status_code == 409
    assert game.north.post(game.url + "claim/").status_code == 302


def test_a_takeback_is_charged_from_its_arrival_to_neither(wait, at_the_lock):
    game = Game(time="5+10").play_full_handed(7)
    wait(20)
    game.step(game.south, "end")
    game.south.post(game.url + "takeback/")
    wait(5)
    at_the_lock(lambda: wait(6))
    game.north.post(game.url + "takeback/")
    assert (game.match.mover, clocks(game)) == (Seat.SOUTH, [300, 315])


def test_downtime_does_not_count_towards_a_stalled_match(wait):
    game = Game().open()
    wait(13 * 86_400)
    wait(2 * 86_400, up=False)
    sweep()
    assert last_beat("web") == timezone.now()
    assert game.north.post(game.url + "claim/").status_code == 409
    wait(86_400)
    assert game.north.post(game.url + "claim/").status_code == 302
