"""Challenges without end: the daily one, and a stock of fresh ones."""

from collections import deque
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import product
from random import Random
from time import monotonic
from typing import Any, NamedTuple

from django.db import IntegrityError
from django.db.models import Count, F, QuerySet
from django.utils import timezone

from crossfire_site.accounts.models import Player
from crossfire_site.hosting.side_processes import SideProcess

from .. import builtin
from ..engine import notation
from ..engine.challenge import Challenge as Puzzle
from ..engine.challenge import Level, Mode
from ..engine.making import generator
from ..engine.symmetry import turn_challenge
from ..models import Challenge, TileSet
from ..selectors.challenges import published
from ..selectors.reasoning import fill
from .catalogue import copy_of, store

WAIT_SECONDS = 0.3
"""How long a visitor may wait for one to be made when the stock has run out."""

MIN_SHARE_OF_WAIT = 0.2
"""Whoever has spent that time in the queue still gets this much of it, enough for easy kinds."""

MAX_TURNED = 24
MAX_REPEATS = 20
"""After this many in a row that the site has already, refilling rests until the next is taken."""

DAILY_LEVELS = (
    *(Level.JUNIOR, Level.JUNIOR, Level.EXPERT, Level.EXPERT),
    *(Level.MASTER, Level.MASTER, Level.WIZARD),
)
DAILY_SIZES = "5555667"
"""Both are from Monday."""
LARGER_FROM = date(2027, 2, 1)
"""Every daily before this is 5 × 5."""

_making = SideProcess()


class Kind(NamedTuple):
    tileset: str
    mode: Mode
    level: Level

    def attempts(self, random: Random) -> Iterator[generator.Graded | None]:
        tiles = builtin.tilesets().get(self.tileset) or builtin.small_sets()[self.tileset][0]
        return generator.attempts(tiles, self.mode, self.level, random)


def _filled(kind: Kind, puzzle: Puzzle, **fields: object) -> Challenge:
    """An unsaved row. Filling it runs the solver, so call this outside any transaction."""
    is_daily = "day" in fields
    challenge = Challenge(
        kind=Challenge.Kind.DAILY if is_daily else Challenge.Kind.FRESH,
        tileset=TileSet.objects.get(name=kind.tileset),
        level=kind.level,
        status=Challenge.Status.PUBLISHED,
        **fields,
    )
    fill(challenge, puzzle)
    challenge.code = None if is_daily else challenge.fingerprint[:12]
    return challenge


def _is_stored(puzzle: Puzzle) -> bool:
    return Challenge.objects.filter(fingerprint=notation.fingerprint(puzzle)).exists()


def _store(kind: Kind, puzzle: Puzzle, **fields: object) -> Challenge | None:
    """Save a generated challenge, unless the site has it already."""
    if _is_stored(puzzle):
        return None
    challenge = _filled(kind, puzzle, **fields)
    return challenge if _store_first(challenge) else None


def _store_first(challenge: Challenge) -> bool:
    """Say whether it was stored. Another process may have just stored it, or that day's."""
    try:
        store(challenge=challenge)
    except IntegrityError:
        address = {"day": challenge.day} if challenge.day else {"code": challenge.code}
        if not Challenge.objects.filter(**address).exists():
            raise
        return False
    return True


def daily(*, day: date) -> Challenge:
    """Made when it is first asked for, and kept: an author's choice, or else from the date."""
    while not (stored := Challenge.objects.select_related("tileset").filter(day=day).first()):
        if chosen := published(max(day, timezone.localdate())).filter(daily_on=day).first():
            _store_first(copy_of(chosen, kind=Challenge.Kind.DAILY, day=day, title=chosen.title))
        elif fixed := builtin.fixed_dailies(day):
            _store_fixed_daily(day, fixed)
        else:
            _making.run(_make_daily, day)
    return stored


def _store_fixed_daily(day: date, boards: list[dict[str, Any]]) -> None:
    """The first of these that no other day has. The last is no other day's."""
    other_days = Challenge.objects.filter(kind=Challenge.Kind.DAILY).exclude(day=day)
    for data in boards:
        puzzle = notation.read_challenge(data, builtin.tilesets())
        if not other_days.filter(fingerprint=notation.fingerprint(puzzle)).exists():
            break
    kind = Kind(data["tileset"], puzzle.mode, Level(data["level"]))
    _store_first(_filled(kind, puzzle, day=day))


def _make_daily(day: date) -> None:
    tileset = builtin.SIZES[DAILY_SIZES[day.weekday()] if day >= LARGER_FROM else "5"]
    kind = Kind(tileset, list(Mode)[day.toordinal() % len(Mode)], DAILY_LEVELS[day.weekday()])
    made = filter(None, kind.attempts(Random(f"daily {day}")))
    while not Challenge.objects.filter(day=day).exists():
        _store(kind, next(made).challenge, day=day)


def _generated() -> QuerySet[Challenge]:
    return Challenge.objects.filter(kind=Challenge.Kind.FRESH)


def _generated_of(kind: Kind) -> QuerySet[Challenge]:
    return _generated().filter(tileset__name=kind.tileset, mode=kind.mode, level=kind.level)


def take(*, kind: Kind, player: Player | None) -> Challenge:
    """One that nobody has had. Failing that, the next best thing."""
    fresh = _generated_of(kind)
    for challenge in fresh.filter(in_stock=True):
        if Challenge.objects.filter(pk=challenge.pk, in_stock=True).update(in_stock=False):
            return challenge
    if code := _making.run(_make_fresh, kind, monotonic()):
        return fresh.get(code=code)
    return _given_again(fresh, player)


def _make_fresh(kind: Kind, asked_at: float) -> str | None:
    """The code of a new one, or else of a turned one, if there is either."""
    fresh = _generated_of(kind)
    deadline = max(asked_at + WAIT_SECONDS, monotonic() + WAIT_SECONDS * MIN_SHARE_OF_WAIT)
    for made in kind.attempts(Random()):
        if made and (stored := _store(kind, made.challenge)):
            return stored.code
        if monotonic() > deadline and fresh.exists():
            break
    turned = _turned_copy(kind, fresh)
    return turned.code if turned else None


def _turned_copy(kind: Kind, fresh: QuerySet[Challenge]) -> Challenge | None:
    """An earlier one with its board turned, which few players would know again."""
    for earlier in reversed(fresh.select_related("tileset").order_by("-pk")[:MAX_TURNED]):
        puzzle = turn_challenge(earlier.puzzle)
        is_square = puzzle.tileset.width == puzzle.tileset.height  # or it would be another set
        if is_square and not _is_stored(puzzle) and _level_of(puzzle) is kind.level:
            return _store(kind, puzzle)
    return None


@lru_cache(maxsize=256)  # or each of a crowd would grade again those that a turn puts out of level
def _level_of(puzzle: Puzzle) -> Level | None:
    regraded = generator.graded(puzzle)
    return regraded.grade.level if regraded else None


def _given_again(fresh: QuerySet[Challenge], player: Player | None) -> Challenge:
    """The one that has rested longest, and if possible one that this player has not played."""
    rested = fresh.order_by(F("given_at").asc(nulls_first=True), "pk")
    played = player.progress_set.values("fingerprint") if player else []
    challenge = rested.exclude(fingerprint__in=played).first() or rested[0]
    challenge.given_at = timezone.now()
    challenge.save(update_fields=["given_at"])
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
    return any(count > 0 for count in lacking.values()) and repeats < MAX_REPEATS


def load_first_stock() -> None:
    """A new site starts with a full stock, so that its first visitors wait for nothing."""
    if _generated().filter(in_stock=True).exists():
        return
    rows = []
    for data in builtin.read_lines(builtin.FIRST_STOCK):
        puzzle = notation.read_challenge(data, builtin.tilesets())
        if not _is_stored(puzzle):
            kind = Kind(data["tileset"], puzzle.mode, Level(data["level"]))
            rows.append(_filled(kind, puzzle, in_stock=True))
    Challenge.objects.bulk_create(rows, ignore_conflicts=True)
