"""One player's work on one board."""

from collections.abc import Sequence

from django.utils import timezone

from crossfire_site.accounts.models import Player

from ..engine.sheet import read_sheet
from ..models import Attempt, Progress
from ..playable import Playable
from . import history


def progress_on(playable: Playable, player: Player | None) -> Progress:
    """The stored progress, or an empty one that is not saved."""
    stored = Progress.objects.filter(player=player, fingerprint=playable.fingerprint)
    progress = (stored.first() if player else None) or Progress(fingerprint=playable.fingerprint)
    if is_left_over(playable, progress):
        progress.clear()
    return progress


def _was_solved_before_its_day(playable: Playable, progress: Progress) -> bool:
    if not (playable.day and progress.solved_at):
        return False
    return timezone.localdate(progress.solved_at) < playable.day


def is_left_over(playable: Playable, progress: Progress) -> bool:
    """Whether a daily's tiles are from a solve under the board's number, before the daily's day."""
    if progress.started_at or not _was_solved_before_its_day(playable, progress):
        return False
    sheets = map(read_sheet, [progress.placement, *progress.history, *progress.future])
    if not any(sheet.placement for sheet in sheets):
        return False
    return not history.solves(attempts_at(playable, progress))


def attempts_at(playable: Playable, progress: Progress) -> Sequence[Attempt]:
    return history.for_daily(list(progress.attempts), playable.day)


def past_on(playable: Playable, progress: Progress) -> history.Past:
    if _was_solved_before_its_day(playable, progress):
        return history.past_of(attempts_at(playable, progress))
    return history.Past(*(getattr(progress, name) for name in history.Past._fields))
