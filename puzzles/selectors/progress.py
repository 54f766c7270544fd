from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from crossfire_site.accounts.models import Player

from ..kinds import (
    FIRST_STEPS,
    LESSON_NUMBERS,
    LISTED_KINDS,
    PLAY_TEST_PREFIX,
)
from ..lessons import LESSONS
from ..models import Attempt, Challenge, Outcome, Progress
from . import history, replaced
from .challenges import LESSON, TEACHING, listed, published

LISTED_OR_REPLACED = Q(kind__in=LISTED_KINDS) | replaced.REPLACED
PLAY_TEST = Q(fingerprint__startswith=PLAY_TEST_PREFIX)
ON_A_CHALLENGE = Q(fingerprint__regex="^[0-9a-f]")
"""Other kinds of board begin their fingerprints with a later letter."""
EMPTY = Q(placement=[], marks=[])


def edition_played(challenge: Challenge, player: Player | None) -> Challenge | None:
    """An earlier board of this challenge's on which the player has progress."""
    return with_progress(player).filter(edition_of=challenge).last() if player else None


def attempts_of(player: Player | None) -> QuerySet[Attempt]:
    return player.attempt_set.all() if player else Attempt.objects.none()


def progress_of(player: Player | None) -> QuerySet[Progress]:
    return player.progress_set.all() if player else Progress.objects.none()


def marks(player: Player | None) -> dict[str, str]:
    """By fingerprint: "begun", or the outcome's name. The latest played comes last."""
    touched = progress_of(player).filter(Q(outcome__gt=0) | ~EMPTY).order_by("updated_at")
    return {
        key: Outcome(outcome).word if outcome else "begun"
        for key, outcome in touched.values_list("fingerprint", "outcome")
    }


def _unsolved(challenges: QuerySet[Challenge], player: Player | None) -> QuerySet[Challenge]:
    if not player:
        return challenges
    solved = Exists(progress_of(player).filter(fingerprint=OuterRef("fingerprint"), outcome__gt=0))
    solved_before_upgrade = replaced.stand_ins(player).filter(solved).values("edition_of")
    return challenges.exclude(solved).exclude(pk__in=solved_before_upgrade)


def is_newcomer(player: Player | None) -> bool:
    """They have no board of a listed challenge, and have solved nothing outside the lesson."""
    lesson = Challenge.objects.filter(LESSON).values("fingerprint")
    boards = published().filter(LISTED_OR_REPLACED).values("fingerprint")
    beyond = (Q(outcome__gt=0) & ~PLAY_TEST) | Q(fingerprint__in=boards)
    return not progress_of(player).filter(beyond).exclude(fingerprint__in=lesson).exists()


def next_unsolved(
    player: Player | None, after: int = 0, skips_lesson: bool = False
) -> Challenge | None:
    """The next after this number, going round if need be. A newcomer starts with the lesson."""
    last = FIRST_STEPS[-1] if after in FIRST_STEPS else max(LESSONS)
    lesson = published().filter(LESSON, number__lte=last)
    following = None
    if after in LESSON_NUMBERS:
        following, after = lesson.filter(number__gt=after).first(), 0
    elif not after and not skips_lesson and is_newcomer(player):
        following = _unsolved(lesson, player).first()
    unsolved = _unsolved(listed(), player)
    return following or unsolved.filter(number__gt=after).first() or unsolved.first()


def _next_after_last_solve(player: Player | None, skips_lesson: bool = False) -> Challenge | None:
    solved = solved_by(player).filter(LISTED_OR_REPLACED)
    last = solved.values_list(Coalesce("number", "edition_of__number"), flat=True).first()
    return next_unsolved(player, last or 0, skips_lesson)


def carry_on(player: Player | None, skips_lesson: bool = False) -> Challenge | None:
    """Where they left off. An unfinished daily or fresh one waits only until they play another."""
    begun = _begun(player)
    latest = progress_of(player).order_by("-updated_at").values("fingerprint")[:1]
    is_current = Q(fingerprint=Subquery(latest), is_laid=True)
    if waiting := begun.filter(LISTED_OR_REPLACED | is_current).first():
        return replaced.as_played(waiting, player)
    return _next_after_last_solve(player, skips_lesson)


def with_progress(player: Player | None, *fields: str) -> QuerySet[Any]:
    """The published challenges that the player has touched, with these fields of their progress."""
    own = progress_of(player)
    one = own.filter(fingerprint=OuterRef("fingerprint"))
    touched = published().filter(fingerprint__in=own.values("fingerprint"))
    return touched.annotate(**{name: Subquery(one.values(name)) for name in fields})


def solved_by(player: Player | None) -> QuerySet[Any]:
    """Solved challenges outside the lesson, each with the fields of its `history.Past`."""
    touched = with_progress(player, *history.Past._fields)
    copies = ~Q(kind__in=LISTED_KINDS) & Q(fingerprint__in=listed().values("fingerprint"))
    return touched.filter(outcome__gt=0).exclude(TEACHING | copies).order_by("-solved_at")


def hints_used(player: Player | None) -> int:
    """On the boards whose solves count."""
    taught = Challenge.objects.filter(TEACHING).values("fingerprint")
    attempts = attempts_of(player).filter(ON_A_CHALLENGE).exclude(fingerprint__in=taught)
    return attempts.aggregate(total=Sum("hints"))["total"] or 0


def _begun(player: Player | None) -> QuerySet[Any]:
    """Unsolved challenges with a tile laid, a mark made or help taken, the latest first."""
    laid = progress_of(player).filter(fingerprint=OuterRef("fingerprint")).exclude(EMPTY)
    touched = with_progress(player, "outcome", "hints", "updated_at").annotate(is_laid=Exists(laid))
    begun: QuerySet[Any] = touched.filter(Q(is_laid=True) | Q(hints__gt=0), outcome=0).exclude(
        LESSON
    )
    return begun.order_by("-updated_at", "pk")


def in_play(player: Player | None) -> QuerySet[Challenge]:
    """Those that the player is in the middle of, for the first time or not. The latest first."""
    is_begun = Q(started_at__isnull=False) | Q(outcome=0) & (~EMPTY | Q(hints__gt=0))
    begun = progress_of(player).filter(is_begun).values("fingerprint")
    return with_progress(player, "updated_at").filter(fingerprint__in=begun).order_by("-updated_at")
