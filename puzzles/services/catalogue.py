"""Writing challenges."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.db import IntegrityError, connection, transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from crossfire_site.core.digests import digest

from .. import builtin
from ..engine import notation
from ..engine.challenge import Challenge as Puzzle
from ..kinds import FIRST_AUTHORED_NUMBER
from ..models import Challenge, Collection, DeletedNumber, Entry, Progress, TileSet
from ..selectors.challenges import numbered
from ..selectors.dailies import replaceable_daily
from ..selectors.reasoning import CONTENT_FIELDS, fill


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
    """Drop the daily that this was chosen for, if nobody has played it. It is made afresh.

    Tomorrow's may be there too, for those further east.
    """
    if challenge.daily_on and challenge.daily_on >= timezone.localdate():
        replaceable_daily(challenge.daily_on).delete()


def _keep_editions(before: Challenge, after: Challenge) -> None:
    """A board that people have played stays open to them, for as long as its challenge is."""
    if before.fingerprint != after.fingerprint:
        after.editions.filter(fingerprint__in=[before.fingerprint, after.fingerprint]).delete()
        if before.solution and is_played(before):
            code = digest([after.number, before.fingerprint])[:12]
            # See `replaced.py`: only an upgrade changes what a row was shipped as.
            shipped = before.shipped if before.shipped != after.shipped else ""
            copy_of(before, edition_of=after, code=code, shipped=shipped).save()
    after.editions.update(status=after.status, publish_on=after.publish_on)


def keep_unplayed_edition(*, successor: Challenge, puzzle: Puzzle) -> Challenge | None:
    """The board that it had before an edit, which a device turns out to have played offline."""
    tileset = next((row for row in TileSet.objects.all() if row.tiles == puzzle.tileset), None)
    if tileset is None:
        return None
    edition = copy_of(successor, edition_of=successor)
    edition.tileset = tileset
    fill(edition, puzzle)
    edition.code = digest([successor.number, edition.fingerprint])[:12]
    with suppress(IntegrityError), transaction.atomic():  # another device was quicker
        edition.save()
    return Challenge.objects.filter(code=edition.code).first()


def copy_of(challenge: Challenge, **fields: object) -> Challenge:
    content = "tileset", "mode", "islands", "clues", "fingerprint", "solution", "level", "status"
    return Challenge(**{name: getattr(challenge, name) for name in content}, **fields)


def is_played(challenge: Challenge) -> bool:
    return Progress.objects.filter(fingerprint=challenge.fingerprint).exists()


@transaction.atomic
def store_all(*, changes: Sequence[tuple[Challenge | None, Challenge]]) -> None:
    """As `store`, in a few statements. Each numbered row follows what it was, or None if new."""
    changed = [(before, after) for before, after in changes if before]
    for before, after in changed:
        if before.daily_on and before.daily_on != after.daily_on:  # another may be taking that day
            Challenge.objects.filter(pk=before.pk).update(daily_on=None)
    Challenge.objects.bulk_create(
        [after for _before, after in changed],
        update_conflicts=True,
        unique_fields=["pk"],
        update_fields=[*CONTENT_FIELDS, "tileset", "title", "status", "publish_on", "daily_on"],
    )
    added = Challenge.objects.bulk_create([after for before, after in changes if not before])
    if added and added[0].pk is None:  # SQLite gives no keys back before 3.35
        keys = dict(Challenge.objects.exclude(number=None).values_list("number", "pk"))
        for one in added:
            one.pk = keys[one.number]
    with_editions = set(Challenge.objects.values_list("edition_of", flat=True).distinct())
    for before, after in changed:
        if before.fingerprint != after.fingerprint or after.pk in with_editions:
            _keep_editions(before, after)
    for pair in changes:
        for one in filter(None, pair):
            withdraw_daily(challenge=one)


@transaction.atomic
def set_status(*, challenges: QuerySet[Challenge], status: Challenge.Status) -> None:
    """To be published, each must have exactly one solution."""
    take_turn()
    for challenge in challenges.filter(daily_on__gte=timezone.localdate()):
        withdraw_daily(challenge=challenge)
    Challenge.objects.filter(edition_of__in=challenges).update(status=status)
    challenges.update(status=status)


@transaction.atomic
def delete_challenges(*, challenges: QuerySet[Challenge]) -> None:
    """Numbered ones. No other board will get their numbers."""
    take_turn()
    for challenge in challenges:
        withdraw_daily(challenge=challenge)
        board = {"fingerprint": challenge.fingerprint}
        DeletedNumber.objects.update_or_create(number=challenge.number, defaults=board)
    challenges.delete()


def set_collections(*, challenge: Challenge, collections: Sequence[Collection]) -> None:
    """It goes at the end of each that it is not in already."""
    challenge.entries.exclude(collection__in=collections).delete()
    for collection in collections:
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
    given = Challenge.objects.all(), DeletedNumber.objects.all()
    highest = max(rows.aggregate(highest=Max("number"))["highest"] or 0 for rows in given)
    return max(highest + 1, FIRST_AUTHORED_NUMBER)


def load_builtin_challenges() -> None:
    """Add or update the built-in challenges. One that an admin has edited stays as it is."""
    shipped = [_shipped(data) for data in builtin.challenges()]
    due = _due(shipped)
    for new in due:  # solved before the lock is taken: another process may be serving matches
        fill(new, new.puzzle)
    if due:
        _store_shipped(due)


def _shipped(data: dict[str, Any]) -> Challenge:
    puzzle = notation.read_challenge(data, builtin.tilesets())
    new = Challenge(
        number=data["number"],
        title=data.get("title", ""),
        level=data["level"],
        status=Challenge.Status.PUBLISHED,
        fingerprint=notation.fingerprint(puzzle),
    )
    new.puzzle, new.shipped = puzzle, _digest(new)
    return new


def _due(shipped: list[Challenge]) -> list[Challenge]:
    """Those that are missing or out of date, each with what it keeps of its stored row."""
    stored = {row.number: row for row in numbered().exclude(shipped="")}
    due = []
    for new in shipped:
        if row := stored.get(new.number):
            if row.shipped == new.shipped or row.shipped != _digest(row):
                continue
            new.pk, new.publish_on, new.daily_on = row.pk, row.publish_on, row.daily_on
        due.append(new)
    return due


@transaction.atomic
def _store_shipped(filled: list[Challenge]) -> None:
    take_turn()
    tilesets = {row.name: row for row in TileSet.objects.all()}
    for new in _due(filled):
        tileset = new.puzzle.tileset
        if tileset.name not in tilesets:
            definition = notation.write_tileset(tileset)
            tilesets[tileset.name] = TileSet.objects.create(
                name=tileset.name, definition=definition
            )
        new.tileset = tilesets[tileset.name]
        store(challenge=new)


def _digest(challenge: Challenge) -> str:
    return digest([challenge.fingerprint, challenge.title, challenge.level, challenge.status])
