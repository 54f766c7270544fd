from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from datetime import date, datetime, time, timedelta
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Subquery, Sum, When
from django.db.models.functions import Coalesce
from django.utils import timezone

from crossfire_site.accounts.models import Player
from crossfire_site.hosting.side_processes import SideProcess

from . import builtin, history, replaced
from .engine import pencil
from .engine.challenge import Challenge as Puzzle
from .engine.challenge import Level
from .engine.errors import GaveUp
from .engine.marks import Mark
from .engine.notation import fingerprint
from .engine.reasoning import hints as reasoning
from .engine.reasoning import planner
from .engine.reasoning.grading import Grade, grade
from .engine.reasoning.steps import Step
from .engine.sheet import read_sheet
from .engine.symmetry import all_turns
from .kinds import FIRST_TECHNIQUE_NUMBER, LESSON_NUMBERS, LISTED_KINDS, NUMBERED_KINDS
from .models import (
    HOMEMADE_PREFIX,
    PLAY_TEST_PREFIX,
    Attempt,
    Challenge,
    Collection,
    Entry,
    Outcome,
    Progress,
    TileSet,
)
from .playable import Playable

REQUEST_BUDGET = 100_000
"""How many placements a search or a piece of reasoning may try while someone waits for a page."""

FIRST_DAY = date(2025, 1, 1)
LESSON = Q(kind=Challenge.Kind.LESSON)
LISTED_OR_REPLACED = Q(kind__in=LISTED_KINDS) | replaced.REPLACED
PLAY_TEST = Q(fingerprint__startswith=PLAY_TEST_PREFIX)
HOMEMADE = Q(fingerprint__startswith=HOMEMADE_PREFIX)
EMPTY = Q(placement=[], marks=[])
LEVEL_RANK = Case(*(When(level=level, then=level.rank) for level in Level))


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


def edition_played(challenge: Challenge, player: Player | None) -> Challenge | None:
    """An earlier board of this challenge's on which the player has progress."""
    return _with_progress(player).filter(edition_of=challenge).last() if player else None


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


def progress_on(playable: Playable, player: Player | None) -> Progress:
    """The stored progress, or an empty one that is not saved."""
    stored = Progress.objects.filter(player=player, fingerprint=playable.fingerprint)
    progress = (stored.first() if player else None) or Progress(fingerprint=playable.fingerprint)
    if is_left_over(playable, progress):
        progress.clear()
    return progress


def _was_solved_before_its_day(playable: Playable, progress: Progress) -> bool:
    if not (playable.day and progress.solved_at):
        return False
    return timezone.localdate(progress.solved_at) < playable.day


def is_left_over(playable: Playable, progress: Progress) -> bool:
    """Whether a daily's tiles are from a solve under the board's number, before the daily's day."""
    if progress.started_at or not _was_solved_before_its_day(playable, progress):
        return False
    sheets = map(read_sheet, [progress.placement, *progress.history, *progress.future])
    if not any(sheet.placement for sheet in sheets):
        return False
    return not history.solves(attempts_at(playable, progress))


def attempts_at(playable: Playable, progress: Progress) -> Sequence[Attempt]:
    return history.for_daily(list(progress.attempts), playable.day)


def past_on(playable: Playable, progress: Progress) -> history.Past:
    if _was_solved_before_its_day(playable, progress):
        return history.past_of(attempts_at(playable, progress))
    return history.Past(*(getattr(progress, name) for name in history.Past._fields))


def _attempts_of(player: Player | None) -> QuerySet[Attempt]:
    return player.attempt_set.all() if player else Attempt.objects.none()


def _progress_of(player: Player | None) -> QuerySet[Progress]:
    return player.progress_set.all() if player else Progress.objects.none()


def marks(player: Player | None) -> dict[str, str]:
    """By fingerprint: "begun", or the outcome's name. The latest played comes last."""
    touched = _progress_of(player).filter(Q(outcome__gt=0) | ~EMPTY).order_by("updated_at")
    return {
        key: Outcome(outcome).word if outcome else "begun"
        for key, outcome in touched.values_list("fingerprint", "outcome")
    }


def _unsolved(challenges: QuerySet[Challenge], player: Player | None) -> QuerySet[Challenge]:
    if not player:
        return challenges
    solved = Exists(_progress_of(player).filter(fingerprint=OuterRef("fingerprint"), outcome__gt=0))
    solved_before_upgrade = replaced.stand_ins(player).filter(solved).values("edition_of")
    return challenges.exclude(solved).exclude(pk__in=solved_before_upgrade)


def is_newcomer(player: Player | None) -> bool:
    """They have no board of a listed challenge, and have solved nothing outside the lesson."""
    lesson = Challenge.objects.filter(LESSON).values("fingerprint")
    boards = published().filter(LISTED_OR_REPLACED).values("fingerprint")
    beyond = (Q(outcome__gt=0) & ~PLAY_TEST) | Q(fingerprint__in=boards)
    return not _progress_of(player).filter(beyond).exclude(fingerprint__in=lesson).exists()


def next_unsolved(
    player: Player | None, after: int = 0, skips_lesson: bool = False
) -> Challenge | None:
    """The next after this number, going round if need be. A newcomer starts with the lesson."""
    lesson = published().filter(LESSON, number__lt=FIRST_TECHNIQUE_NUMBER)
    following = None
    if after in LESSON_NUMBERS:
        following, after = lesson.filter(number__gt=after).first(), 0
    elif not after and not skips_lesson and is_newcomer(player):
        following = _unsolved(lesson, player).first()
    unsolved = _unsolved(listed(), player)
    return following or unsolved.filter(number__gt=after).first() or unsolved.first()


def next_after_last_solve(player: Player | None, skips_lesson: bool = False) -> Challenge | None:
    solved = solved_by(player).filter(LISTED_OR_REPLACED)
    last = solved.values_list(Coalesce("number", "edition_of__number"), flat=True).first()
    return next_unsolved(player, last or 0, skips_lesson)


def carry_on(player: Player | None, skips_lesson: bool = False) -> Challenge | None:
    """Where they left off. An unfinished daily or fresh one waits only until they play another."""
    begun = _begun(player)
    latest = _progress_of(player).order_by("-updated_at").values("fingerprint")[:1]
    is_current = Q(fingerprint=Subquery(latest), is_laid=True)
    if waiting := begun.filter(LISTED_OR_REPLACED | is_current).first():
        return replaced.as_played(waiting, player)
    return next_after_last_solve(player, skips_lesson)


_hint = lru_cache(maxsize=512)(reasoning.hint)  # its three stages ask for the same one
_reasoning = SideProcess()


@lru_cache(maxsize=512)
def _aside(job: Callable[..., Any], *arguments: Any) -> Any:
    return _reasoning.run(job, *arguments)


def next_hint(playable: Playable, progress: Progress) -> reasoning.Hint | None:
    known = right_marks(playable, progress)
    hint = partial(_aside, reasoning.hint) if playable.is_homemade else _hint
    return hint(playable.puzzle, progress.laid, playable.answer, REQUEST_BUDGET, known)


def right_marks(playable: Playable, progress: Progress) -> tuple[Mark, ...]:
    """Those that a hint starts from."""
    return pencil.right_marks(playable.puzzle, progress.sheet.marks, playable.answer)


def wrong_marks(playable: Playable, progress: Progress) -> list[Mark]:
    sheet = progress.sheet
    return pencil.wrong_marks(playable.puzzle, sheet.marks, sheet.placement, playable.answer)


def marks_to_mend(playable: Playable, progress: Progress) -> list[Mark]:
    """The wrong marks, if the next hint is about those. A wrong tile comes first."""
    if not progress.marks or reasoning.wrong_tiles(playable.puzzle, progress.laid, playable.answer):
        return []
    return wrong_marks(playable, progress)


@lru_cache(maxsize=128)
def steps_of(puzzle: Puzzle) -> list[Step]:
    """The reasoning path, or nothing if it is too hard to find."""
    try:
        return planner.path(puzzle, REQUEST_BUDGET)
    except GaveUp:
        return []


def walk_of(playable: Playable) -> list[Step]:
    """Its `steps_of`, for a page."""
    if playable.is_homemade:
        return list(_aside(steps_of, playable.puzzle))
    return steps_of(playable.puzzle)


@lru_cache(maxsize=4096)  # an import grades each challenge for its preview, and then again
def grade_of(puzzle: Puzzle) -> Grade:
    """For one with exactly one solution. One too hard to reason out is above all others."""
    if steps := steps_of(puzzle):
        return grade(steps, len(puzzle.tileset.ship_tiles))
    return Grade(Level.WIZARD, REQUEST_BUDGET)


def _with_progress(player: Player | None, *fields: str) -> QuerySet[Any]:
    """The published challenges that the player has touched, with these fields of their progress."""
    own = _progress_of(player)
    one = own.filter(fingerprint=OuterRef("fingerprint"))
    touched = published().filter(fingerprint__in=own.values("fingerprint"))
    return touched.annotate(**{name: Subquery(one.values(name)) for name in fields})


def _daily_attempts(player: Player | None) -> dict[date, Sequence[Attempt]]:
    """By day, for each daily whose board the player has touched."""
    dailies = _with_progress(player).filter(kind=Challenge.Kind.DAILY)
    attempts = _attempts_of(player).filter(fingerprint__in=dailies.values("fingerprint"))
    by_board = defaultdict(list)
    for attempt in attempts:
        by_board[attempt.fingerprint].append(attempt)
    days = dailies.values_list("day", "fingerprint")
    return {day: history.for_daily(by_board[key], day) for day, key in days}


def daily_marks(player: Player | None) -> dict[date, str]:
    running = _progress_of(player).exclude(EMPTY).exclude(started_at=None, outcome__gt=0)
    begun = published().filter(fingerprint__in=running.values("fingerprint"))
    begun_days = set(begun.values_list("day", flat=True))
    found = {}
    for day, attempts in _daily_attempts(player).items():
        if outcome := history.past_of(attempts).outcome:
            found[day] = Outcome(outcome).word
        else:
            found[day] = "begun" if day in begun_days else ""
    return found


def streak(player: Player | None) -> int:
    """Days in a row, to today or yesterday, whose daily was solved that day, solution unseen."""
    kept = {
        day
        for day, attempts in _daily_attempts(player).items()
        for attempt in attempts
        if attempt.outcome >= Outcome.HINTED and timezone.localdate(attempt.solved_at) == day
    }
    today = timezone.localdate()
    last = day = today if today in kept else today - timedelta(1)
    while day in kept:
        day -= timedelta(1)
    return (last - day).days


def others_solves(playable: Playable, player: Player) -> list[tuple[timedelta | None, int]]:
    """The time and hints of each other player who solved this daily on its day, solution unseen.

    A replay is left out, as is whoever knew the board from before.
    """
    assert playable.day
    days = playable.day, playable.day + timedelta(1)
    start, end = (timezone.make_aware(datetime.combine(day, time.min)) for day in days)
    solves = Attempt.objects.filter(
        fingerprint=playable.fingerprint,
        solved_at__gte=start,
        solved_at__lt=end,
        is_replay=False,
        outcome__gte=Outcome.HINTED,
    )
    latest_first = solves.exclude(player=player).order_by("-solved_at")
    rows = latest_first.values_list("player", "shown_for", F("hints") + F("carried_hints"))
    # A merge can leave one player with two first solves. The earlier counts.
    return list({solver: (shown_for, used) for solver, shown_for, used in rows}.values())


def solved_by(player: Player | None) -> QuerySet[Any]:
    """Solved challenges outside the lesson, each with the fields of its `history.Past`."""
    touched = _with_progress(player, *history.Past._fields)
    copies = ~Q(kind__in=LISTED_KINDS) & Q(fingerprint__in=listed().values("fingerprint"))
    return touched.filter(outcome__gt=0).exclude(LESSON | copies).order_by("-solved_at")


def hints_used(player: Player | None) -> int:
    return (
        _attempts_of(player).exclude(PLAY_TEST | HOMEMADE).aggregate(total=Sum("hints"))["total"]
        or 0
    )


def totals(size: str) -> Counter[tuple[str, str]]:
    """How many listed challenges there are of each mode and level."""
    return Counter(by_level(size).values_list("mode", "level"))


def _begun(player: Player | None) -> QuerySet[Any]:
    """Unsolved challenges with a tile laid, a mark made or help taken, the latest first."""
    laid = _progress_of(player).filter(fingerprint=OuterRef("fingerprint")).exclude(EMPTY)
    touched = _with_progress(player, "outcome", "hints", "updated_at").annotate(
        is_laid=Exists(laid)
    )
    begun: QuerySet[Any] = touched.filter(Q(is_laid=True) | Q(hints__gt=0), outcome=0).exclude(
        LESSON
    )
    return begun.order_by("-updated_at", "pk")


def begun_by(player: Player | None) -> Challenge | None:
    """The unsolved challenge that they last worked on."""
    found = _begun(player).first()
    return replaced.as_played(found, player) if found else None
