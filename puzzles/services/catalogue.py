"""Writing challenges."""

from collections.abc import Sequence
from datetime import date

from django.db import connection, transaction
from django.db.models import Exists, Max, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.common.digests import digest

from .. import builtin
from ..engine import notation
from ..engine.challenge import Challenge as Puzzle
from ..engine.challenge import Level
from ..engine.errors import GaveUp
from ..engine.solver import Solution, solve
from ..models import FIRST_AUTHORED_NUMBER, Challenge, Collection, Entry, Progress, TileSet
from ..selectors import REQUEST_BUDGET, grade_of


def solutions_of(puzzle: Puzzle, limit: int = 2) -> list[Solution] | None:
    """Up to `limit` solutions, or None if the search gave up."""
    try:
        return solve(puzzle, limit, REQUEST_BUDGET)
    except GaveUp:
        return None


def fill(challenge: Challenge, puzzle: Puzzle) -> None:
    """Give the row this content, unsaved."""
    content = notation.write_challenge(puzzle, {})
    found = solutions_of(puzzle) or []
    challenge.puzzle = puzzle
    challenge.mode = content["mode"]
    challenge.islands = content["islands"]
    challenge.clues = content["clues"]
    challenge.fingerprint = notation.fingerprint(puzzle)
    challenge.solution = notation.write_placement(found[0]) if len(found) == 1 else None


def set_level(challenge: Challenge, chosen: str) -> None:
    """A filled row takes the level chosen, or else that of its reasoning."""
    graded = grade_of(challenge.puzzle).level.value if challenge.solution else ""
    challenge.level = chosen or graded or Level.STARTER
    challenge.graded = graded if graded != challenge.level else ""


def save_challenge(*, challenge: Challenge, puzzle: Puzzle) -> None:
    fill(challenge, puzzle)
    store(challenge=challenge)


@transaction.atomic
def store(*, challenge: Challenge) -> None:
    """Save a filled row. A new one gets the next number for authors."""
    if not (challenge.number or challenge.day or challenge.code):
        challenge.number = _next_number()
    before = Challenge.objects.filter(pk=challenge.pk).first() if challenge.pk else None
    challenge.save()
    if before:
        _keep_editions(before, challenge)
    for one in filter(None, (before, challenge)):
        withdraw_daily(challenge=one)


def withdraw_daily(*, challenge: Challenge) -> None:
    """Drop today's daily if this was chosen for it and nobody has played it. It is made afresh."""
    if challenge.daily_on == timezone.localdate():
        _replaceable_daily(timezone.localdate()).delete()


def _keep_editions(before: Challenge, after: Challenge) -> None:
    """A board that people have played stays open to them, for as long as its challenge is."""
    if before.fingerprint != after.fingerprint:
        after.editions.filter(fingerprint__in=[before.fingerprint, after.fingerprint]).delete()
        if before.solution and is_played(before):
            code = digest([after.number, before.fingerprint])[:12]
            copy_of(before, edition_of=after, code=code).save()
    after.editions.update(status=after.status, publish_on=after.publish_on)


def copy_of(challenge: Challenge, **fields: object) -> Challenge:
    content = "tileset", "mode", "islands", "clues", "fingerprint", "solution", "level", "status"
    return Challenge(**{name: getattr(challenge, name) for name in content}, **fields)


def is_played(challenge: Challenge) -> bool:
    return Progress.objects.filter(fingerprint=challenge.fingerprint).exists()


def _replaceable_daily(day: date) -> QuerySet[Challenge]:
    played = Progress.objects.filter(fingerprint=OuterRef("fingerprint"))
    return Challenge.objects.filter(day=day).exclude(Exists(played))


def daily_fault(challenge: Challenge, day: date) -> str:
    """Why it cannot newly be made that day's daily, if it cannot."""
    if day < timezone.localdate():
        return _("That day is past.")
    if rival := Challenge.objects.filter(daily_on=day).exclude(number=challenge.number).first():
        return _("%(challenge)s is that day’s daily already.") % {"challenge": rival}
    if Challenge.objects.filter(day=day).exists() and not _replaceable_daily(day).exists():
        return _("People have played that day’s daily already. Choose a later day.")
    return ""


def add_to_collection(*, collection: Collection, challenge: Challenge) -> None:
    """At the end, unless it is there already."""
    last = collection.entries.aggregate(last=Max("position"))["last"] or 0
    collection.entries.get_or_create(challenge=challenge, defaults={"position": last + 1})


@transaction.atomic
def arrange_collection(*, collection: Collection, challenges: Sequence[Challenge]) -> None:
    collection.entries.all().delete()
    Entry.objects.bulk_create(
        Entry(collection=collection, challenge=challenge, position=position)
        for position, challenge in enumerate(challenges, 1)
    )


def take_turn() -> None:
    """Until this transaction ends, other authors wait here."""
    if connection.features.has_select_for_update:
        TileSet.objects.select_for_update(no_key=True).order_by("pk").first()


def _next_number() -> int:
    take_turn()
    highest = Challenge.objects.aggregate(highest=Max("number"))["highest"] or 0
    return max(highest + 1, FIRST_AUTHORED_NUMBER)


@transaction.atomic
def load_builtin_challenges() -> None:
    """Add or update the built-in challenges. One that an admin has edited stays as it is."""
    tilesets = {row.name: row for row in TileSet.objects.all()}
    stored = {row.number: row for row in Challenge.objects.exclude(shipped="")}
    for data in builtin.challenges():
        puzzle = notation.read_challenge(data, builtin.tilesets())
        if (name := puzzle.tileset.name) not in tilesets:
            definition = notation.write_tileset(puzzle.tileset)
            tilesets[name] = TileSet.objects.create(name=name, definition=definition)
        new = Challenge(
            number=data["number"],
            title=data.get("title", ""),
            level=data["level"],
            status=Challenge.Status.PUBLISHED,
            tileset=tilesets[name],
            fingerprint=notation.fingerprint(puzzle),
        )
        new.shipped = _digest(new)
        if row := stored.get(new.number):
            if row.shipped == new.shipped or row.shipped != _digest(row):
                continue
            new.pk, new.publish_on, new.daily_on = row.pk, row.publish_on, row.daily_on
        save_challenge(challenge=new, puzzle=puzzle)


def _digest(challenge: Challenge) -> str:
    return digest([challenge.fingerprint, challenge.title, challenge.level, challenge.status])
