"""Giving one player's boards and attempts to another. Call these in a transaction."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from django.db.models import QuerySet

from crossfire_site.accounts.models import Player

from ..engine import pencil
from ..engine.sheet import read_marks, write_marks
from ..models import Attempt, Progress
from ..selectors import history


def hand_over_boards(boards: QuerySet[Progress], *, giver: Player, taker: Player) -> None:
    """These of the giver's, with their attempts. Of two boards of a challenge, the fuller stays.

    Rows are updated, not saved, since a merge is not a time at which a board was played.
    """
    given = {row.fingerprint: row for row in boards.select_for_update()}
    rivals = taker.progress_set.filter(fingerprint__in=list(given)).select_for_update()
    _combine([(rival, given[rival.fingerprint]) for rival in rivals])
    for rows in (giver.progress_set, giver.attempt_set):
        rows.filter(fingerprint__in=list(given)).update(player=taker)


def _combine(pairs: Sequence[tuple[Progress, Progress]]) -> None:
    """The board that stays gains the other's marks, and the time for which that was shown."""
    stored = defaultdict(list)
    for attempt in Attempt.objects.filter(
        player__in={row.player_id for pair in pairs for row in pair},
        fingerprint__in=[row.fingerprint for row, _other in pairs],
    ).order_by("pk"):
        stored[attempt.player_id, attempt.fingerprint].append(attempt)
    dropped_keys, kept_rows = [], []
    for pair in pairs:
        both = [attempt for row in pair for attempt in stored[row.player_id, row.fingerprint]]
        dropped, kept = sorted(pair, key=merit)
        kept.marks = write_marks(pencil.combined(read_marks(kept.marks), read_marks(dropped.marks)))
        kept.shown_for += dropped.shown_for
        kept.is_self_timed |= dropped.is_self_timed
        kept.received = dropped.received | kept.received
        for name, value in history.past_of(both)._asdict().items():
            setattr(kept, name, value)
        dropped_keys.append(dropped.pk)
        kept_rows.append(kept)
    Progress.objects.filter(pk__in=dropped_keys).delete()
    Progress.objects.bulk_create(  # as `bulk_update`, which takes far longer to write its SQL
        kept_rows,
        update_conflicts=True,
        unique_fields=["pk"],
        update_fields=["marks", "shown_for", "is_self_timed", "received", *history.Past._fields],
    )


def merit(progress: Progress) -> tuple[int, bool, datetime]:
    """Of two boards of one challenge, the one with more stays."""
    return len(progress.placement), bool(progress.outcome), progress.updated_at
