"""Challenges without end: the daily one, and a stock of fresh ones."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import product
from random import Random
from time import monotonic
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Count, F, QuerySet
from django.utils import timezone

from crossfire_site.accounts.models import Player

from .. import builtin
from ..engine import generator, notation
from ..engine.challenge import Challenge as Puzzle
from ..engine.challenge import Level, Mode
from ..engine.symmetry import turn_challenge
from ..models import Challenge, TileSet
from ..selectors import published
from .catalogue import copy_of, save_challenge, store

WAIT_SECONDS = 0.3
"""How long a visitor may wait for one to be made when the stock has run out."""

MOST_TURNED = 24
MOST_REPEATS = 20
"""After this many in a row that the site has already, refilling rests until the next is taken."""

DAILY_LEVELS = (
    *(Level.JUNIOR, Level.JUNIOR, Level.EXPERT, Level.EXPERT),
    *(Level.MASTER, Level.MASTER, Level.WIZARD),
)
"""From Monday."""


class Kind(NamedTuple):
    tileset: str
    mode: Mode
    level: Level

    def attempts(self, random: Random) -> Iterator[generator.Graded | None]:
        return generator.attempts(builtin.tilesets()[self.tileset], self.mode, self.level, random)


def _store(kind: Kind, puzzle: Puzzle, **fields: object) -> Challenge | None:
    """Save a generated challenge, unless the site has it already."""
    fingerprint = notation.fingerprint(puzzle)
    if Challenge.objects.filter(fingerprint=fingerprint).exists():
        return None
    is_daily = "day" in fields
    challenge = Challenge(
        kind=Challenge.Kind.DAILY if is_daily else Challenge.Kind.FRESH,
        tileset=TileSet.objects.get(name=kind.tileset),
        level=kind.level,
        status=Challenge.Status.PUBLISHED,
        code=None if is_daily else fingerprint[:12],
        **fields,
    )
    with suppress(IntegrityError):  # another process has just stored it, or that day's
        save_challenge(challenge=challenge, puzzle=puzzle)
        return challenge
    return None


def daily(*, day: date) -> Challenge:
    """Made when it is first asked for, and kept: an author's choice, or else from the date."""
    kind = Kind("classic", list(Mode)[day.toordinal() % len(Mode)], DAILY_LEVELS[day.weekday()])
    made = filter(None, kind.attempts(Random(f"daily {day}")))
    while not (stored := Challenge.objects.select_related("tileset").filter(day=day).first()):
        if chosen := published().filter(daily_on=day).first():
            copy = copy_of(chosen, kind=Challenge.Kind.DAILY, day=day, title=chosen.title)
            with suppress(IntegrityError):  # another process has just stored it
                store(challenge=copy)
        else:
            _store(kind, next(made).challenge, day=day)
    return stored


def _generated() -> QuerySet[Challenge]:
    return Challenge.objects.filter(kind=Challenge.Kind.FRESH)


def take(*, kind: Kind, player: Player | None) -> Challenge:
    """One that nobody has had. Failing that, the next best thing."""
    fresh = _generated().filter(tileset__name=kind.tileset, mode=kind.mode, level=kind.level)
    for challenge in fresh.filter(in_stock=True):
        if fresh.filter(pk=challenge.pk, in_stock=True).update(in_stock=False):
            return challenge
    deadline = monotonic() + WAIT_SECONDS
    for made in kind.attempts(Random()):
        if made and (stored := _store(kind, made.challenge)):
            return stored
        if monotonic() > deadline and fresh.exists():
            break
    return _turned_copy(kind, fresh) or _given_again(fresh, player)


def _turned_copy(kind: Kind, fresh: QuerySet[Challenge]) -> Challenge | None:
    """An earlier one with its board turned, which few players would know again."""
    for earlier in reversed(fresh.select_related("tileset").order_by("-pk")[:MOST_TURNED]):
        puzzle = turn_challenge(earlier.puzzle)
        if not Challenge.objects.filter(fingerprint=notation.fingerprint(puzzle)).exists():
            regraded = generator.graded(puzzle)
            if regraded and regraded.grade.level is kind.level:
                return _store(kind, puzzle)
    return None


def _given_again(fresh: QuerySet[Challenge], player: Player | None) -> Challenge:
    """The one that has rested longest, and if possible one that this player has not played."""
    rested = fresh.order_by(F("given_at").asc(nulls_first=True), "pk")
    played = player.progress_set.values("fingerprint") if player else []
    challenge = rested.exclude(fingerprint__in=played).first() or rested[0]
    fresh.filter(pk=challenge.pk).update(given_at=timezone.now())
    return challenge


def refill(*, seconds: float) -> bool:
    """Work on the stock for about this long. Say whether more work would be worth while."""
    held = Challenge.objects.filter(in_stock=True).values_list("tileset__name", "mode", "level")
    counts = {row[:3]: row[3] for row in held.order_by().annotate(Count("pk"))}
    kinds = [Kind(*kind) for kind in product(builtin.SIZES.values(), Mode, Level)]
    lacking = {kind: builtin.STOCK_EACH - counts.get(kind, 0) for kind in kinds}
    jobs = deque(
        (kind, kind.attempts(Random()))
        for kind in sorted(kinds, key=lambda kind: -lacking[kind])[:4]
        if lacking[kind] > 0
    )
    deadline, repeats = monotonic() + seconds, 0
    while jobs and monotonic() < deadline:
        kind, attempts = jobs.popleft()
        if made := next(attempts):
            stored = _store(kind, made.challenge, in_stock=True)
            lacking[kind] -= bool(stored)
            repeats = 0 if stored else repeats + 1
        if lacking[kind]:
            jobs.append((kind, attempts))
    return any(count > 0 for count in lacking.values()) and repeats < MOST_REPEATS


@transaction.atomic
def load_first_stock() -> None:
    """A new site starts with a full stock, so that its first visitors wait for nothing."""
    if not _generated().exists():
        for data in builtin.read_lines(builtin.FIRST_STOCK):
            puzzle = notation.read_challenge(data, builtin.tilesets())
            _store(Kind(data["tileset"], puzzle.mode, Level(data["level"])), puzzle, in_stock=True)
