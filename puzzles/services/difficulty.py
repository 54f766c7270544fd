"""What the site finds out about each board: the techniques that it needs, and how it has fared."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from time import monotonic

from django.db import transaction
from django.db.models import Count, Sum
from django.utils import timezone

from crossfire_site.accounts.models import Player

from ..engine import skill
from ..models import Challenge, Difficulty, Progress
from ..selectors.reasoning import steps_of
from ..selectors.skill import Board, record_of

REASONING_SECONDS = 0.3
SETTLING = timedelta(hours=1)
"""A board that has lain so long has been solved or given up."""
MIN_RESULTS = 4
"""Until a player has so many, too little is known of them for a result to tell of its board."""
MAX_WEIGHED = 900


def techniques_of(boards: Sequence[Board]) -> Iterator[tuple[Board, list[str]]]:
    """Each is reasoned out once, and stored. Those that there is no time for are left out."""
    stored = Difficulty.objects.filter(fingerprint__in=[one.fingerprint for one in boards])
    known = dict(stored.exclude(techniques__isnull=True).values_list("fingerprint", "techniques"))
    deadline = monotonic() + REASONING_SECONDS
    for board in boards:
        if board.fingerprint not in known and monotonic() < deadline:
            for row in Challenge.objects.filter(pk=board.pk).select_related("tileset"):
                found = sorted({step.technique.value for step in steps_of(row.puzzle)})
                _store(board.fingerprint, techniques=found)
                yield board, found
        elif board.fingerprint in known:
            yield board, known[board.fingerprint] or []


def _store(fingerprint: str, **fields: object) -> None:
    Difficulty.objects.update_or_create(fingerprint=fingerprint, defaults=fields)


def weigh_results(*, seconds: float) -> bool:
    """Let first attempts correct their boards, for about this long. Say whether more are left."""
    deadline = monotonic() + seconds
    due = Progress.objects.filter(is_weighed=False, updated_at__lt=timezone.now() - SETTLING)
    while player := due.values_list("player", flat=True).first():
        if monotonic() > deadline:
            return True
        surprises = _surprises(Player(pk=player))
        new = Progress.objects.filter(player=player, surprise=None)
        for key in surprises.keys() & set(new.values_list("fingerprint", flat=True)):
            with transaction.atomic():
                new.filter(fingerprint=key).update(surprise=surprises[key])
                _correct(key)
            if monotonic() > deadline:
                return True
        due.filter(player=player).update(is_weighed=True)
    return False


def _surprises(player: Player) -> dict[str, float]:
    """By board: how they did, less the chance that their level and its reasoning gave them."""
    record = record_of(player, MAX_WEIGHED)
    known_before = zip(record.attempts[MIN_RESULTS:], record.trail[MIN_RESULTS - 1 :], strict=False)
    return {
        one.board.fingerprint: one.result.score - skill.chance(level, one.board.expected)
        for one, level in known_before
    }


def _correct(fingerprint: str) -> None:
    weighed = Progress.objects.filter(fingerprint=fingerprint)
    sums = weighed.aggregate(total=Sum("surprise", default=0), players=Count("surprise"))
    _store(fingerprint, correction=skill.correction(sums["total"], sums["players"]))
