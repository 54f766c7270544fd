from collections import Counter
from datetime import date, timedelta
from functools import lru_cache
from itertools import pairwise
from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Subquery, Sum, When
from django.utils import timezone

from crossfire_site.accounts.models import Player

from . import builtin
from .engine import hints, techniques
from .engine.challenge import Challenge as Puzzle
from .engine.challenge import Level
from .engine.errors import GaveUp
from .engine.grading import Grade, grade
from .engine.notation import fingerprint
from .engine.symmetry import all_turns
from .kinds import LISTED_KINDS, NUMBERED_KINDS
from .models import Challenge, Collection, Entry, Progress, TileSet

REQUEST_BUDGET = 100_000
"""How many placements a search or a piece of reasoning may try while someone waits for a page."""

FIRST_DAY = date(2025, 1, 1)
LESSON = Q(kind=Challenge.Kind.LESSON)


def published() -> QuerySet[Challenge]:
    rows = Challenge.objects.filter(status=Challenge.Status.PUBLISHED).select_related("tileset")
    return rows.exclude(publish_on__gt=timezone.localdate())


def numbered() -> QuerySet[Challenge]:
    """Those that authors manage. Generated ones are not here: their links must never change."""
    return Challenge.objects.filter(kind__in=NUMBERED_KINDS).select_related("tileset")


def open_tilesets() -> QuerySet[TileSet]:
    """Those to write challenges for: all but the lesson's little ones."""
    return TileSet.objects.exclude(
        pk__in=numbered()
        .filter(LESSON)
        .exclude(tileset__name__in=builtin.SIZES.values())
        .values("tileset")
    )


def twins_of(puzzle: Puzzle) -> QuerySet[Challenge]:
    """The numbered and daily challenges that are this one, at any turn of the board."""
    twins = Challenge.objects.filter(fingerprint__in=map(fingerprint, all_turns(puzzle)))
    copies = Q(kind=Challenge.Kind.DAILY, fingerprint__in=numbered().values("fingerprint"))
    return twins.filter(kind__in=[*NUMBERED_KINDS, Challenge.Kind.DAILY]).exclude(copies)


def collections() -> list[tuple[Collection, list[Challenge]]]:
    """Each that has a public challenge, with those in order."""
    found: dict[Collection, list[Challenge]] = {}
    for entry in _public_entries().order_by("collection__title", "position", "pk"):
        found.setdefault(entry.collection, []).append(entry.challenge)
    return list(found.items())


def collected(collection: Collection) -> list[Challenge]:
    return [entry.challenge for entry in _public_entries().filter(collection=collection)]


def _public_entries() -> QuerySet[Entry]:
    entries = Entry.objects.select_related("collection", "challenge__tileset")
    return entries.filter(challenge__in=published())


def sequels(challenge: Challenge) -> list[tuple[Collection, Challenge]]:
    """What comes next in each collection that holds it."""
    return [
        (collection, after)
        for collection in Collection.objects.filter(entries__challenge=challenge)
        for one, after in pairwise(collected(collection))
        if one == challenge
    ]


def edition_played(challenge: Challenge, player: Player | None) -> Challenge | None:
    """An earlier board of this challenge's on which the player has progress."""
    return _with_progress(player).filter(edition_of=challenge).last() if player else None


def listed() -> QuerySet[Challenge]:
    """Those that are browsed: not the lesson, the dailies or the fresh ones."""
    return published().filter(kind__in=LISTED_KINDS)


def by_level(size: str, **chosen: str) -> QuerySet[Challenge]:
    rank = Case(*(When(level=level, then=level.rank) for level in Level))
    if size in builtin.SIZES:
        sized = Q(tileset__name=builtin.SIZES[size])
    else:
        sized = ~Q(tileset__name__in=builtin.SIZES.values())
    return listed().filter(sized, **chosen).order_by(rank, "number")


def progress_on(challenge: Challenge, player: Player | None) -> Progress:
    """The stored progress, or an empty one that is not saved."""
    stored = Progress.objects.filter(player=player, fingerprint=challenge.fingerprint)
    return (stored.first() if player else None) or Progress(fingerprint=challenge.fingerprint)


def _progress_of(player: Player | None) -> QuerySet[Progress]:
    return player.progress_set.all() if player else Progress.objects.none()


def marks(player: Player | None) -> dict[str, str]:
    """By fingerprint: "begun", or the outcome's name."""
    touched = _progress_of(player).filter(Q(outcome__gt=0) | ~Q(placement=[]))
    return {
        key: Progress.Outcome(outcome).name.lower() if outcome else "begun"
        for key, outcome in touched.values_list("fingerprint", "outcome")
    }


def _unsolved(challenges: QuerySet[Challenge], player: Player | None) -> QuerySet[Challenge]:
    solved = _progress_of(player).filter(fingerprint=OuterRef("fingerprint"), outcome__gt=0)
    return challenges.exclude(Exists(solved)) if player else challenges


def next_unsolved(player: Player | None, after: int = 0) -> Challenge | None:
    """The next after this number, going round if need be. A newcomer starts with the lesson."""
    lesson = published().filter(LESSON)
    if after in builtin.LESSON_NUMBERS:
        following, after = lesson.filter(number__gt=after).first(), 0
    elif after or _progress_of(player).exclude(fingerprint__in=lesson.values("fingerprint")):
        following = None
    else:
        following = _unsolved(lesson, player).first()
    unsolved = _unsolved(listed(), player)
    return following or unsolved.filter(number__gt=after).first() or unsolved.first()


_hint = lru_cache(maxsize=512)(hints.hint)  # its three stages ask for the same one


def hint_for(challenge: Challenge, progress: Progress) -> hints.Hint | None:
    return _hint(challenge.puzzle, progress.laid, challenge.answer, REQUEST_BUDGET)


@lru_cache(maxsize=128)
def path_of(puzzle: Puzzle) -> list[techniques.Deduction]:
    """The reasoning path, or nothing if it is too hard to find."""
    try:
        return techniques.path(puzzle, REQUEST_BUDGET)
    except GaveUp:
        return []


def grade_of(puzzle: Puzzle) -> Grade:
    """For one with exactly one solution. One too hard to reason out is above all others."""
    path = path_of(puzzle)
    return grade(path) if path else Grade(Level.WIZARD, REQUEST_BUDGET)


def _with_progress(player: Player | None, *fields: str) -> QuerySet[Any]:
    """The published challenges that the player has touched, with these fields of their progress."""
    own = _progress_of(player)
    one = own.filter(fingerprint=OuterRef("fingerprint"))
    touched = published().filter(fingerprint__in=own.values("fingerprint"))
    return touched.annotate(**{name: Subquery(one.values(name)) for name in fields})


def daily_marks(player: Player | None) -> dict[date, str]:
    found = marks(player)
    days = _with_progress(player).filter(day__isnull=False).values_list("day", "fingerprint")
    return {day: found.get(key, "") for day, key in days}


def streak(player: Player | None) -> int:
    """Days in a row, to today or yesterday, whose daily was solved that day, solution unseen."""
    solved = _with_progress(player, "outcome", "solved_at").filter(
        day__isnull=False, outcome__gte=Progress.Outcome.HINTED
    )
    kept = {
        day for day, at in solved.values_list("day", "solved_at") if timezone.localdate(at) == day
    }
    today = timezone.localdate()
    last = day = today if today in kept else today - timedelta(1)
    while day in kept:
        day -= timedelta(1)
    return (last - day).days


def solved_by(player: Player | None) -> QuerySet[Any]:
    """Solved challenges outside the lesson, each with its `outcome`, `hints` and `best_time`."""
    touched = _with_progress(player, "outcome", "hints", "best_time", "solved_at", "saw_solution")
    copies = Q(number=None, fingerprint__in=listed().values("fingerprint"))
    return touched.filter(outcome__gt=0).exclude(LESSON | copies).order_by("-solved_at")


def hints_used(player: Player | None) -> int:
    return _progress_of(player).aggregate(total=Sum("hints"))["total"] or 0


def totals(size: str) -> Counter[tuple[str, str]]:
    """How many listed challenges there are of each mode and level."""
    return Counter(by_level(size).values_list("mode", "level"))


def begun_by(player: Player | None) -> Challenge | None:
    """The unsolved challenge that they last worked on."""
    touched = _with_progress(player, "outcome", "updated_at").filter(outcome=0).exclude(LESSON)
    found: Challenge | None = touched.order_by("-updated_at").first()
    return found
