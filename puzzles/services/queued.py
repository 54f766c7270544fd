"""Taking in the moves that a device has queued, whether for a moment or for days.

Moves that come at once are made on the board as the server has it. Late ones come with the board
on which the device began. They are played out on that, and if another device has moved meanwhile,
one of the two boards stays.
"""

from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from django.utils import timezone

from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal

from ..engine import pencil
from ..engine.sheet import Sheet
from ..models import Outcome, Progress
from ..playable import Playable
from ..tickets import Ticket
from . import attempts
from .changing import Action, Change, apply, changing
from .merging import merit

MAX_RUNS = 20
"""For how many devices a board remembers the last move that it took."""
SLACK = timedelta(seconds=5)
"""A device's timer may be this far ahead, or its solve this late, and the time be the server's."""


class Move(NamedTuple):
    number: int  # rises along a run
    action: Action
    at: datetime  # by the device's clock, in its zone
    shown_for: timedelta | None  # by its timer, if the board has one


class Queue(NamedTuple):
    run: str  # names one device's moves on one board
    moves: Sequence[Move]
    start: Progress | None  # unsaved. Only late moves come with it.
    ticket: Ticket | None


class Solve(NamedTuple):
    move: Move
    is_replay: bool  # for all that the device knew
    was_running: bool


class Replay(NamedTuple):
    end: Progress
    sheets: list[Sheet]  # before each move
    solves: list[Solve]


def receive(*, player: Player, playable: Playable, queue: Queue) -> tuple[Change, Refusal | None]:
    """A move that it has had before is passed over, as is one that is refused."""
    replay = queue.start and _replay(playable, queue.start, queue.moves)  # slow, so before the lock
    refusal = None
    with changing(player, playable) as change:
        progress = change.progress
        last = progress.received.get(queue.run, 0)
        if new := [move for move in queue.moves if move.number > last]:
            if replay:
                _catch_up(playable, progress, queue, replay, len(queue.moves) - len(new))
            else:
                refusal = _make(playable, progress, new)
            others = [run for run in progress.received.items() if run[0] != queue.run]
            latest = sorted(others, key=lambda run: run[1])[1 - MAX_RUNS :]
            progress.received = dict([*latest, (queue.run, new[-1].number)])
    return change, refusal


def _make(playable: Playable, progress: Progress, moves: Sequence[Move]) -> Refusal | None:
    """Returns the last one's refusal."""
    for move in moves:
        _take_time(playable, progress, move.shown_for)
        try:
            apply(playable, progress, move.action, partial(attempts.note_solve, playable, progress))
        except Refusal as refusal:
            if move is moves[-1]:
                return refusal
    return None


def _take_time(playable: Playable, progress: Progress, told: timedelta | None) -> None:
    """Time that the server did not see counts too, but it cannot vouch for the sum."""
    if told is not None and progress.is_timed and told > progress.shown_for + SLACK:
        progress.shown_for = told
        progress.is_self_timed = playable.takes_own_times


def _replay(playable: Playable, start: Progress, moves: Sequence[Move]) -> Replay:
    board = deepcopy(start)
    replay = Replay(board, [], [])

    def note_solve(move: Move) -> None:
        replay.solves.append(Solve(move, bool(board.outcome), bool(board.started_at)))
        board.outcome = Outcome.UNAIDED

    for move in moves:
        replay.sheets.append(board.sheet)
        with suppress(Refusal):
            apply(playable, board, move.action, partial(note_solve, move))
    board.updated_at = moves[-1].at
    return replay


def _catch_up(
    playable: Playable, progress: Progress, queue: Queue, replay: Replay, done: int
) -> None:
    """`done` of the moves have arrived before."""
    assert queue.start
    has_parted = progress.sheet != replay.sheets[done]
    own_stays = not has_parted or merit(replay.end) >= merit(progress)
    elsewhere = timedelta()
    if has_parted:
        shared = queue.moves[done - 1].shown_for if done else queue.start.shown_for
        elsewhere = max(progress.shown_for - (shared or timedelta()), timedelta())
    if not progress.is_timed:
        progress.reset_stopwatch()
    if not progress.shown_for:  # the server never saw this run
        progress.is_self_timed = playable.takes_own_times

    for solve in replay.solves:
        if solve.move.number >= queue.moves[done].number:
            _note_solve(playable, progress, solve, queue.ticket, elsewhere)
            elsewhere = timedelta()

    kept, dropped = (replay.end, progress) if own_stays else (progress, replay.end)
    sheet = kept.sheet
    if has_parted:
        sheet = sheet.with_marks(pencil.combined(sheet.marks, dropped.sheet.marks))
    if sheet != progress.sheet:
        progress.aid = ""
    progress.sheet = sheet
    progress.history, progress.future = kept.history, kept.future
    progress.tray_turns = kept.tray_turns
    if own_stays:
        progress.started_at = kept.started_at and (progress.started_at or kept.started_at)
    if (told := queue.moves[-1].shown_for) is not None:
        _take_time(playable, progress, told + elsewhere)


def _note_solve(
    playable: Playable,
    progress: Progress,
    solve: Solve,
    ticket: Ticket | None,
    elsewhere: timedelta,
) -> None:
    at = _believed(solve.move.at, ticket if playable.takes_own_times else None)
    told = solve.move.shown_for
    if progress.outcome and not solve.is_replay:
        attempts.note_same_solve(playable, progress, at, told)
        return
    progress.started_at = (progress.started_at or at) if solve.was_running else None
    if playable.takes_own_times and timezone.now() - solve.move.at > SLACK:
        progress.is_self_timed = True
    if progress.is_self_timed:
        progress.shown_for = timedelta() if told is None else told + elsewhere
    elif told is not None:
        _take_time(playable, progress, told + elsewhere)
    attempts.note_solve(playable, progress, at)
    progress.started_at = None
    progress.reset_stopwatch()


def _believed(at: datetime, ticket: Ticket | None) -> datetime:
    """The device's time, if that lies between its getting the board and now."""
    now = timezone.now()
    earliest = ticket.issued_at if ticket else now
    return min(max(at, earliest), now).astimezone(at.tzinfo)
