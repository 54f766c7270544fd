"""Which challenges there are, and which are public."""

from datetime import date
from itertools import pairwise

from django.db.models import Case, Q, QuerySet, When
from django.utils import timezone

from .. import builtin
from ..engine.challenge import Challenge as Puzzle
from ..engine.challenge import Level
from ..engine.notation import fingerprint
from ..engine.symmetry import all_turns
from ..kinds import FIRST_STEPS, LISTED_KINDS, NUMBERED_KINDS
from ..models import Challenge, Collection, Entry, TileSet
from ..playable import Playable

LESSON = Q(kind=Challenge.Kind.LESSON)
FIRST_STEP = Q(number__range=(FIRST_STEPS[0], FIRST_STEPS[-1]))
TEACHING = LESSON & ~FIRST_STEP
"""The guided lesson's boards and the techniques', which count for nothing."""
LEVEL_RANK = Case(*(When(level=level, then=level.rank) for level in Level))


def published(by: date | None = None) -> QuerySet[Challenge]:
    rows = Challenge.objects.filter(status=Challenge.Status.PUBLISHED).select_related("tileset")
    return rows.exclude(publish_on__gt=by or timezone.localdate())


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


def playable_challenge(row: Challenge) -> Playable:
    labels = {"number": row.number, "own_title": row.title, "day": row.day}
    return Playable.of(row, url=row.get_absolute_url(), **labels)


def sequels(challenge: Challenge) -> list[tuple[Collection, Challenge]]:
    """What comes next in each collection that holds it."""
    return [
        (collection, after)
        for collection in Collection.objects.filter(entries__challenge__number=challenge.number)
        for one, after in pairwise(collected(collection))
        if one.number == challenge.number
    ]


def listed() -> QuerySet[Challenge]:
    """Those that are browsed: not the lesson, the dailies or the fresh ones."""
    return published().filter(kind__in=LISTED_KINDS)


def by_level(size: str, **chosen: str) -> QuerySet[Challenge]:
    if size in builtin.SIZES:
        sized = Q(tileset__name=builtin.SIZES[size])
    else:
        sized = ~Q(tileset__name__in=builtin.SIZES.values())
    return listed().filter(sized, **chosen).order_by(LEVEL_RANK, "number")


def has_other_sizes() -> bool:
    return listed().exclude(tileset__name__in=builtin.SIZES.values()).exists()
