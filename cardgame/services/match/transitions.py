"""How a match's row changes as it goes on and ends. Nothing here judges or saves."""

from datetime import datetime

from django.utils import timezone

from ...engine import battle
from ...engine.clocks import Clock
from ...engine.positions import write_snapshot
from ...engine.state import State
from ...engine.table import Seat
from ...models import Match

MAX_SAID = 3

CAUSES = {
    Match.Stop.FLAG: Match.Cause.FLAG,
    Match.Stop.CLAIMED: Match.Cause.ABSENT,
    Match.Stop.RESIGNED: Match.Cause.REMOVED,
}
"""Of a forfeit that gives no result."""


def go_on(match: Match, state: State, arrived_at: datetime) -> None:
    """To the deal, or to the position after a step."""
    if result := battle.result(state.table):
        match.snapshot = write_snapshot(state)
        match.is_tie_broken = battle.is_tie_broken(state.table)
        end(match, result, arrived_at)
        return
    now = timezone.now()
    if match.control:
        release_clock(match, arrived_at)  # a program may come to the table by playing
        clock, mover = match.clock or Clock.new(match.control), state.table.mover
        clock = clock.step(mover, arrived_at.timestamp(), now.timestamp())
        # An event's round cannot wait for ever, so there the clock runs, and is put back later.
        is_held = match.is_live and any(map(match.is_awaited, Seat)) and not match.event_url
        match.clock = clock.stop(now.timestamp()) if is_held else clock
    _set_position(match, state, now)


def release_clock(match: Match, at: datetime) -> None:
    """Start the mover's clock, if it was held."""
    if match.is_clock_held and match.clock:
        match.clock = match.clock.start(match.mover, at.timestamp())


def go_back(match: Match, state: State, arrived_at: datetime) -> None:
    """To the position before the last step."""
    asker, now = state.table.mover, timezone.now()
    if clock := match.clock:
        match.clock = clock.take_back(asker, arrived_at.timestamp(), now.timestamp())
    if asker is not match.mover:  # the step had ended their turn
        match.turns -= 1
    match.number -= 1
    _set_position(match, state, now)


def _set_position(match: Match, state: State, now: datetime) -> None:
    match.snapshot = write_snapshot(state)
    match.status = Match.Status.PLAYING
    if match.to_move != state.table.mover.word:
        match.is_reminded = False
    match.to_move = state.table.mover.word
    match.moved_at = now


def end(match: Match, result: str, at: datetime, stop: str = "") -> None:
    if clock := match.clock:
        match.clock = clock.stop(at.timestamp())
    match.status = Match.Status.OVER
    match.result = result
    match.stop = stop
    match.to_move = ""
    match.offers = match.offers.after_end()
    match.ended_at = at


def abort(match: Match, at: datetime, cause: Match.Cause, by: Seat | None = None) -> None:
    end(match, "", at, Match.Stop.ABORTED)
    match.abort_cause = cause
    match.aborted_by = "" if by is None else by.word


def forfeit(match: Match, loser: Seat, at: datetime, stop: Match.Stop) -> None:
    """Nobody loses by absence a match in which they have not both played, unless it is an event's.

    There, nobody wins by absence who has not come either.
    """
    if match.event_url:
        has_no_winner = stop != Match.Stop.RESIGNED and match.is_awaited(loser.other)
    else:
        has_no_winner = match.can_abort
    if has_no_winner:
        abort(match, at, CAUSES[stop], by=loser)
    else:
        end(match, loser.other.word, at, stop)


def remark(match: Match, seat: Seat, key: str) -> None:
    match.said = [*match.said, [seat.value, key]][-MAX_SAID:]
