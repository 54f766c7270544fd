"""A player's first attempts, and what they say of the player."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from django.db.models import FloatField, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from crossfire_site.accounts.models import Player

from ..engine import skill
from ..engine.challenge import Level
from ..engine.reasoning.steps import Technique
from ..kinds import FIRST_STEPS
from ..models import Attempt, Challenge, Difficulty
from ..techniques import IDEAS, Idea
from .progress import attempts_of, progress_of

RECENT = 60
"""How many of a player's latest boards are read. Earlier ones would hardly move the estimate."""
GLANCE = timedelta(seconds=20)
"""A board that was left after less than this, with no help, was not really tried."""
MIN_FULL_BOARDS = 3
HINTED_LATELY = 8
MIN_HINTS = 2
"""A technique is missed if it was hinted at so often, in so many of the latest results."""

BEGUN = Q(outcome__gt=0) | Q(hints__gt=0) | Q(saw_solution=True) | Q(started_at__isnull=False)


class Board(NamedTuple):
    """All that choosing and rating read of a challenge."""

    pk: int
    fingerprint: str
    kind: str
    number: int | None
    tiles: int
    expected: float  # its difficulty by its reasoning
    correction: float

    @property
    def difficulty(self) -> float:
        return self.expected + self.correction

    @property
    def is_teaching(self) -> bool:
        return self.kind == Challenge.Kind.LESSON and self.number not in FIRST_STEPS


def boards_in(challenges: QuerySet[Challenge], most: int | None = None) -> list[Board]:
    found = Difficulty.objects.filter(fingerprint=OuterRef("fingerprint")).values("correction")
    rows = challenges.filter(solution__isnull=False).values_list(
        *("pk", "fingerprint", "kind", "number", "level", "graded", "solution"),
        Coalesce(Subquery(found), Value(0), output_field=FloatField()),
    )
    boards = []
    for pk, key, kind, number, level, graded, solution, correction in rows[:most]:
        expected = skill.difficulty_of(Level(graded or level), len(solution))
        boards.append(Board(pk, key, kind, number, len(solution), expected, correction))
    return boards


class FirstAttempt(NamedTuple):
    board: Board
    at: datetime
    result: skill.Result
    techniques: list[str]  # of its hints
    saw_solution: bool = False

    @property
    def time(self) -> timedelta | None:
        return None if self.result.seconds is None else timedelta(seconds=self.result.seconds)


def _first_attempt(board: Board, attempts: Sequence[Attempt]) -> FirstAttempt:
    """All up to the first solve. After a merge, those may have been two people's."""
    solve = next((one for one in attempts if one.outcome), None)
    run = attempts[: attempts.index(solve) + 1] if solve else attempts
    saw_solution = any(one.saw_solution for one in run)
    seconds = solve.shown_for.total_seconds() if solve and solve.shown_for is not None else None
    is_solved, hints = bool(solve) and not saw_solution, sum(one.hints for one in run)
    result = skill.Result(board.difficulty, board.tiles, is_solved, hints, seconds)
    techniques = [technique for one in run for technique in one.techniques]
    return FirstAttempt(board, run[-1].updated_at, result, techniques, saw_solution)


@dataclass
class Record:
    """What a player has done lately, oldest first."""

    attempts: list[FirstAttempt]
    lessons: list[FirstAttempt]  # on boards that teach, which are not rated
    current: Board | None  # the one that they are in the middle of
    is_current_helped: bool = False

    @property
    def on_full_boards(self) -> list[FirstAttempt]:
        return [one for one in self.attempts if one.board.tiles >= skill.USUAL_TILES]

    @property
    def is_beginner(self) -> bool:
        """They have hardly tried a full board, and solved none unaided."""
        tried = self.on_full_boards
        return len(tried) < MIN_FULL_BOARDS and not any(one.result.is_unaided for one in tried)

    @property
    def has_solved(self) -> bool:
        return any(one.result.is_solved for one in self.attempts)

    @cached_property
    def trail(self) -> list[float]:
        return skill.trail([attempt.result for attempt in self.attempts])

    @property
    def level(self) -> float | None:
        return self.trail[-1] if self.attempts else None

    @cached_property
    def to_learn(self) -> Idea | None:
        lately = self.attempts[-HINTED_LATELY:]
        counts = Counter(technique for attempt in lately for technique in attempt.techniques)
        ideas = (IDEAS[Technique(name)] for name, n in counts.most_common() if n >= MIN_HINTS)
        return next((idea for idea in ideas if idea.number), None)


def record_of(player: Player | None, most: int = RECENT) -> Record:
    """A board that was begun counts as given up once they have played another."""
    latest = progress_of(player).order_by("-updated_at", "-pk").annotate(is_begun=BEGUN)
    rows = list(latest.values_list("fingerprint", "updated_at", "shown_for", "is_begun")[:most])
    keys = [row[0] for row in rows]
    boards = _by_fingerprint(boards_in(Challenge.objects.filter(fingerprint__in=keys)))
    attempts = defaultdict(list)
    stored = attempts_of(player).filter(fingerprint__in=keys, is_replay=False)
    for attempt in stored.order_by("updated_at", "pk"):
        attempts[attempt.fingerprint].append(attempt)
    found = {}
    for key, played_at, shown_for, is_begun in rows:
        if (board := boards.get(key)) and attempts[key]:
            found[key] = _first_attempt(board, attempts[key])
        elif board and is_begun and shown_for >= GLANCE:
            given_up = skill.Result(board.difficulty, board.tiles, is_solved=False)
            found[key] = FirstAttempt(board, played_at, given_up, [])
    played = [boards[key] for key in keys if key in boards]
    current = _in_hand([one for one in played if one.kind != Challenge.Kind.DAILY], found)
    in_hand = current, _in_hand(played, found)  # a daily in between does not end another board
    ended = [one for one in reversed(found.values()) if one.board not in in_hand]
    tried = sorted(ended, key=lambda one: one.at)
    rated = [one for one in tried if not one.board.is_teaching]
    lessons = [one for one in tried if one.board.is_teaching]
    is_helped = current is not None and bool(attempts[current.fingerprint])
    record = Record(rated, lessons, current, is_helped)
    small = [one for one in rated if one.board.tiles < skill.USUAL_TILES]
    # A child's look at a full board, such as the daily, says nothing of their level.
    return replace(record, attempts=small) if record.is_beginner and small else record


def _by_fingerprint(boards: Iterable[Board]) -> dict[str, Board]:
    """Of a numbered one and its daily copy, the numbered."""
    return {one.fingerprint: one for one in sorted(boards, key=lambda one: bool(one.number))}


def _in_hand(latest_first: Sequence[Board], found: dict[str, FirstAttempt]) -> Board | None:
    """The latest, if it is unfinished."""
    if not latest_first:
        return None
    attempt = found.get(latest_first[0].fingerprint)
    is_over = attempt is not None and (attempt.result.is_solved or attempt.saw_solution)
    return None if is_over else latest_first[0]
