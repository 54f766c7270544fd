"""Taking challenges away, with the progress on them."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from crossfire_site.accounts.models import Player
from puzzles.models import Attempt, Progress

from ..models import Box, OwnChallenge, Search
from ..selectors import begun

REMOVED_AT_ONCE = 200


def _unbegun(rows: QuerySet[OwnChallenge]) -> QuerySet[OwnChallenge]:
    return rows.exclude(Exists(begun().filter(fingerprint=OuterRef("fingerprint"))))


def _drop_progress(rows: QuerySet[OwnChallenge], **whose: int) -> None:
    for model in (Attempt, Progress):
        model.objects.filter(fingerprint__in=rows.values("fingerprint"), **whose).delete()


@transaction.atomic
def destroy(rows: QuerySet[OwnChallenge]) -> None:
    """For everyone, begun or not."""
    _drop_progress(rows)
    rows.delete()


def withdraw(box: Box, rows: QuerySet[OwnChallenge]) -> None:
    """Take these out of their box, under its lock. Others keep those that they have begun."""
    _drop_progress(rows, player=box.player_id)
    destroy(_unbegun(rows))
    Search.objects.filter(challenge__in=rows).delete()
    rows.update(box=None, set_key="")


@transaction.atomic
def give_up(*, player: Player, row: OwnChallenge) -> None:
    """Drop their progress on someone else's challenge."""
    rows = OwnChallenge.objects.filter(pk=row.pk)
    _drop_progress(rows, player=player.pk)
    destroy(_unbegun(rows.filter(box=None)))


def remove_unkept_challenges() -> int:
    """Those whose maker and last player have both gone. Some of them: returns how many."""
    unkept = _unbegun(OwnChallenge.objects.filter(box=None))
    found = list(unkept.values_list("pk", flat=True)[:REMOVED_AT_ONCE])
    if found:
        destroy(unkept.filter(pk__in=found))
    return len(found)
