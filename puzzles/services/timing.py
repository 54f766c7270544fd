"""Keeping a board's stopwatch between its changes."""

from django.db import transaction
from django.utils import timezone

from crossfire_site.accounts.models import Player

from ..models import Progress
from ..playable import Playable
from ..selectors import is_left_over
from ..stopwatch import Sign, Stopwatch


@transaction.atomic
def note_sign(
    *, player: Player, playable: Playable, sign: Sign, held: Stopwatch | None = None
) -> Progress | None:
    """None if the player has changed nothing on this board: looking at it creates no row.

    `held` is the stopwatch that their browser has kept meanwhile.
    """
    rows = Progress.objects.select_for_update()
    progress = rows.filter(player=player, fingerprint=playable.fingerprint).first()
    if progress and _is_timed(playable, progress):
        _save(progress, progress.stopwatch.joined(held).after(sign, timezone.now()))
    return progress


@transaction.atomic
def take_over(*, player: Player, playable: Playable, held: Stopwatch) -> None:
    """Ahead of a change, store the stopwatch that the browser has kept."""
    progress, _created = Progress.objects.select_for_update().get_or_create(
        player=player, fingerprint=playable.fingerprint
    )
    if _is_timed(playable, progress):
        _save(progress, progress.stopwatch.joined(held))


def _is_timed(playable: Playable, progress: Progress) -> bool:
    if is_left_over(playable, progress):
        progress.clear()  # as it is shown. Only a change stores that.
    return progress.is_timed


def _save(progress: Progress, stopwatch: Stopwatch) -> None:
    """Not `updated_at`, which says what was last played."""
    progress.stopwatch = stopwatch
    progress.save(update_fields=["shown_for", "last_sign", "watch_state"])
