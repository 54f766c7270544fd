"""Adding to a player's history. The caller holds the lock on their progress, and saves it."""

from datetime import datetime, timedelta

from django.utils import timezone

from ..models import Attempt, Outcome, Progress
from ..playable import Playable
from ..selectors import history
from ..selectors.boards import attempts_at


def note_hint(playable: Playable, progress: Progress, technique: str = "") -> None:
    attempt = _current(playable, progress)
    attempt.hints += 1
    if technique:
        attempt.techniques.append(technique)
    _save(attempt, playable, progress)


def note_solution_seen(playable: Playable, progress: Progress) -> None:
    attempt = _current(playable, progress)
    attempt.saw_solution = True
    _save(attempt, playable, progress)


def note_solve(playable: Playable, progress: Progress, at: datetime | None = None) -> None:
    """`at` is the time of one that comes late, in its device's zone."""
    attempts = attempts_at(playable, progress)
    under_way = history.under_way(attempts)
    if history.solves(attempts) and not under_way and not progress.started_at:
        return  # a tile of a solved board was lifted and put back
    attempt = under_way.pop() if under_way else _new(progress)
    attempt.carried_hints = sum(other.hints for other in under_way)
    attempt.is_replay = bool(progress.outcome)
    attempt.solved_at = at or timezone.now()
    attempt.day = playable.day
    if any(other.saw_solution for other in attempts):
        attempt.outcome = Outcome.AIDED
    elif attempt.all_hints:
        attempt.outcome = Outcome.HINTED
    else:
        attempt.outcome = Outcome.UNAIDED
    if progress.started_at and progress.is_self_timed:
        attempt.own_time = progress.shown_for or None
    elif progress.started_at:
        if progress.is_timed:
            attempt.shown_for = progress.shown_for
        if attempt.outcome == Outcome.UNAIDED and not progress.saw_solution:
            old_time = attempt.solved_at - progress.started_at
            attempt.time = attempt.shown_for if progress.is_timed else old_time
    _save(attempt, playable, progress, at)


def note_same_solve(
    playable: Playable, progress: Progress, at: datetime, own_time: timedelta | None
) -> None:
    """Two devices have each made a first solve. It counts once: the earlier, with all its help."""
    solves = history.solves(attempts_at(playable, progress))
    if not solves:  # the other was from before the board became a daily
        note_solve(playable, progress, at)
    elif at < solves[0].updated_at:
        first = solves[0]
        first.solved_at, first.own_time = at, own_time
        first.time = first.shown_for = None
        _save(first, playable, progress, at)


def _current(playable: Playable, progress: Progress) -> Attempt:
    under_way = history.under_way(attempts_at(playable, progress))
    return under_way[-1] if under_way else _new(progress)


def _new(progress: Progress) -> Attempt:
    return Attempt(player_id=progress.player_id, fingerprint=progress.fingerprint)


def _save(
    attempt: Attempt, playable: Playable, progress: Progress, at: datetime | None = None
) -> None:
    others = [other for other in progress.attempts if other != attempt]
    zone = at.tzinfo if at else playable.zone
    # Attempts are put in order by this time, so a clock that is set back must not lower it.
    earlier = [one for one in others if not (at and attempt.pk and one.pk > attempt.pk)]
    attempt.updated_at = max([at or timezone.now(), *(other.updated_at for other in earlier)])
    attempt.utc_offset = timezone.localtime(attempt.updated_at, zone).utcoffset()
    attempt.save()
    for name, value in history.past_of([*others, attempt])._asdict().items():
        setattr(progress, name, value)
