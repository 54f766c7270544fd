"""Adding to a player's history. The caller holds the lock on their progress, and saves it."""

from django.utils import timezone

from .. import history
from ..models import Attempt, Challenge, Outcome, Progress


def note_hint(challenge: Challenge, progress: Progress) -> None:
    attempt = _current(challenge, progress)
    attempt.hints += 1
    _save(attempt, progress)


def note_solution_seen(challenge: Challenge, progress: Progress) -> None:
    attempt = _current(challenge, progress)
    attempt.saw_solution = True
    _save(attempt, progress)


def note_solve(challenge: Challenge, progress: Progress) -> None:
    attempts = history.for_daily(attempts_behind(progress), challenge.day)
    under_way = history.under_way(attempts)
    if history.solves(attempts) and not under_way and not progress.started_at:
        return  # a tile of a solved board was lifted and put back
    attempt = under_way.pop() if under_way else _new(progress)
    attempt.carried_hints = sum(other.hints for other in under_way)
    attempt.is_replay = bool(progress.outcome)
    attempt.solved_at = timezone.now()
    if any(other.saw_solution for other in attempts):
        attempt.outcome = Outcome.AIDED
    elif attempt.all_hints:
        attempt.outcome = Outcome.HINTED
    else:
        attempt.outcome = Outcome.UNAIDED
    if progress.started_at and progress.is_timed:
        attempt.shown_for = progress.shown_for
    if attempt.outcome == Outcome.UNAIDED and progress.started_at and not progress.saw_solution:
        old_time = attempt.solved_at - progress.started_at
        attempt.time = attempt.shown_for if progress.is_timed else old_time
    _save(attempt, progress)


def attempts_behind(progress: Progress, stored: list[Attempt] | None = None) -> list[Attempt]:
    """A row that a script wrote may have a past and no attempts. It gets one that says the same."""
    attempts = list(progress.attempts) if stored is None else stored
    if attempts or not (progress.outcome or progress.hints or progress.saw_solution):
        return attempts
    attempt = _new(progress)
    attempt.outcome = progress.outcome
    attempt.hints = progress.hints
    attempt.saw_solution = progress.saw_solution
    attempt.time = progress.best_time
    attempt.shown_for = None if progress.is_time_old else progress.best_time
    attempt.updated_at = progress.solved_at or progress.updated_at
    attempt.solved_at = attempt.updated_at if progress.outcome else None
    attempt.save()
    return [attempt]


def _current(challenge: Challenge, progress: Progress) -> Attempt:
    under_way = history.under_way(history.for_daily(attempts_behind(progress), challenge.day))
    return under_way[-1] if under_way else _new(progress)


def _new(progress: Progress) -> Attempt:
    return Attempt(player_id=progress.player_id, fingerprint=progress.fingerprint)


def _save(attempt: Attempt, progress: Progress) -> None:
    others = [other for other in progress.attempts if other != attempt]
    # Attempts are put in order by this time, so a clock that is set back must not lower it.
    attempt.updated_at = max([timezone.now(), *(other.updated_at for other in others)])
    attempt.save()
    for name, value in history.past_of([*others, attempt])._asdict().items():
        setattr(progress, name, value)
