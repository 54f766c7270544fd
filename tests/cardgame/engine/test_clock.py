"""No sequence of actions makes or loses time."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgame.engine.clocks import CONTROLS, DAY, Clock
from cardgame.engine.table import Seat

ORIGIN = 1_800_000_000.123456
seconds = st.integers(0, 20_000).map(lambda milliseconds: milliseconds / 1000)
kinds = st.sampled_from(["step", "end of turn", "takeback", "downtime"])
events = st.lists(st.tuples(kinds, seconds, seconds), max_size=40)


def played(control, events):
    """After each event: the clock, the time, and each seat's turns and seconds of thought."""
    now, mover, steps = ORIGIN, Seat.SOUTH, []
    clock = Clock.new(control).start(mover, now)
    thought, turns = [0, 0], [0, 0]
    for kind, thinking, delay in events:
        arrived_at, now = now + thinking, now + thinking + delay
        if clock.is_out_of_time(arrived_at):
            return
        thought[mover] += thinking
        if kind == "takeback" and steps and clock.can_take_back(steps[-1]):
            asker = steps.pop()
            turns[asker] -= asker is not mover
            mover = asker
            clock = clock.take_back(asker, arrived_at, now)
        elif kind in ("takeback", "downtime"):
            clock = clock.pause(arrived_at, now)
        else:
            steps.append(mover)
            if kind == "end of turn":
                turns[mover] += 1
                mover = mover.other
            clock = clock.step(mover, arrived_at, now)
        assert clock.running is mover
        yield clock, now, turns, thought


@given(st.sampled_from(["5+10", "10+20"]), events)
def test_a_live_clock_holds_the_start_and_the_increments_less_the_thinking(name, events):
    control = CONTROLS[name]
    for clock, now, turns, thought in played(control, events):
        for seat in Seat:
            due = control.start + turns[seat] * control.increment - thought[seat]
            assert clock.left(seat, now) == pytest.approx(due, abs=1e-4)


@given(events)
def test_every_turn_of_days_starts_with_a_whole_day(events):
    mover = Seat.SOUTH
    for clock, now, _, _ in played(CONTROLS["1d"], events):
        assert clock.left(clock.running.other, now) == DAY
        if clock.running is not mover:
            assert clock.left(clock.running, now) == DAY
        mover = clock.running


@given(seconds, seconds, seconds)
def test_a_step_that_arrives_during_downtime_is_given_it_once(before, down, more):
    clock = Clock.new(CONTROLS["5+10"]).start(Seat.SOUTH, ORIGIN)
    back = ORIGIN + before + down + more
    clock = clock.pause(ORIGIN + before, back).step(Seat.NORTH, ORIGIN + before + down, back)
    assert clock.seconds == pytest.approx((310 - before, 300))


def test_a_flag_falls_at_the_deadline_and_never_on_a_stopped_clock():
    clock = Clock.new(CONTROLS["5+10"]).start(Seat.NORTH, 0)
    assert [clock.is_out_of_time(at) for at in (299.999, 300)] == [False, True]
    assert clock.stop(400).seconds == (300, 0)
    assert not clock.stop(100).is_out_of_time(400)


def test_a_takeback_never_drops_the_askers_flag():
    clock = Clock(CONTROLS["5+10"], (10, 11))
    assert not clock.start(Seat.NORTH, 0).can_take_back(Seat.SOUTH)
    assert clock.start(Seat.SOUTH, 0).can_take_back(Seat.SOUTH)
    assert clock.start(Seat.SOUTH, 0).take_back(Seat.NORTH, 0, 0).seconds == (10, 1)
