"""A class's report: each pupil against each piece of work, from a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from puzzles.engine.reasoning.steps import Technique
from puzzles.techniques import IDEAS, Idea

from ...models import Classroom, Exercise, Pairing, Place, Pupil, Room
from ...selectors.rooms import games_of
from ...selectors.work import Work, visits_where, work_where
from ..work import Cell

RECENT_BOARDS = 6
STUCK_SHARE = 1 / 3
"""A pupil is stuck if so many of their recent boards gave them trouble."""
MANY_HINTS = 3
LONG_TIME = timedelta(minutes=5)
MAX_TECHNIQUES = 2
PIECES_A_TABLE = 8
"""As many as fit across a sheet of paper."""


@dataclass
class Result:
    """One pupil's on one piece of work, or on all."""

    boards: Sequence[Cell] = ()
    points: Sequence[float | None] = ()  # for each finished round. None is an absence.

    @cached_property
    def solved(self) -> int:
        return sum(board.work.is_solved for board in self.boards)

    @cached_property
    def hints(self) -> int:
        return sum(board.work.hints for board in self.boards)

    @cached_property
    def solutions_seen(self) -> int:
        return sum(board.state == "solution_seen" for board in self.boards)

    @cached_property
    def time(self) -> timedelta:
        return sum((board.time or timedelta() for board in self.boards), timedelta())

    @property
    def opened(self) -> int:
        return sum(board.visit is not None for board in self.boards)

    @property
    def is_done(self) -> bool:
        return bool(self.boards) and self.solved == len(self.boards)

    @property
    def score(self) -> float:
        return sum(filter(None, self.points))

    @property
    def absences(self) -> int:
        return sum(points is None for points in self.points)

    @property
    def was_absent(self) -> bool:
        return bool(self.points) and self.absences == len(self.points)


def _gave_trouble(board: Cell) -> bool:
    """One that has only just been begun has given none yet."""
    if board.work.is_solved:
        return board.work.hints >= MANY_HINTS
    is_long = board.time is not None and board.time >= LONG_TIME
    is_left = board.visit is not None and timezone.now() - board.visit.updated_at >= LONG_TIME
    hints = board.work.hints
    return board.work.saw_solution or is_long or hints > 1 or (hints == 1 and is_left)


@dataclass
class Line:
    pupil: Pupil
    results: list[Result | None]  # None where the work was not set for them

    @cached_property
    def total(self) -> Result:
        return Result([board for result in self.results if result for board in result.boards])

    @cached_property
    def _recent(self) -> list[Cell]:
        begun = [(one.visit.updated_at, one) for one in self.total.boards if one.visit and one.mark]
        return [one for _at, one in sorted(begun, key=lambda pair: pair[0])[-RECENT_BOARDS:]]

    @cached_property
    def is_stuck(self) -> bool:
        troubles = sum(map(_gave_trouble, self._recent))
        return troubles > 0 and troubles >= STUCK_SHARE * len(self._recent)

    @cached_property
    def stuck_on(self) -> list[Idea]:
        """What the hints showed on those boards. If none did, the hardest step of each."""
        counts = Counter(
            technique
            for board in filter(_gave_trouble, self._recent if self.is_stuck else ())
            for technique in board.work.techniques or [board.exercise.technique]
            if technique
        )
        return [IDEAS[Technique(name)] for name, _count in counts.most_common(MAX_TECHNIQUES)]

    @property
    def practice(self) -> str:
        """The numbers of those techniques' boards."""
        return ",".join(str(idea.number) for idea in self.stuck_on if idea.number)


class Table(NamedTuple):
    rooms: list[Room]
    rows: list[tuple[Pupil, list[Result | None]]]


class Report:
    def __init__(self, classroom: Classroom, pupils: Sequence[Pupil]) -> None:
        self.classroom = classroom
        self.rooms = list(classroom.rooms.filter(round__gt=0).order_by("starts_at", "pk"))
        results = self._results(pupils)
        self.lines = [
            Line(pupil, [results.get((pupil.player_id, room.pk)) for room in self.rooms])
            for pupil in pupils
        ]

    def _results(self, pupils: Sequence[Pupil]) -> dict[tuple[int, int], Result]:
        """By player and room."""
        players = [pupil.player_id for pupil in pupils]
        places = Place.objects.filter(room__classroom=self.classroom, player__in=players)
        places = places.exclude(status=Place.Status.REMOVED)
        solvers = Q(player__in=places.values("solver"))
        work, visits, points = work_where(solvers), visits_where(solvers), self._points()

        def board(exercise: Exercise, solver: int) -> Cell:
            """Its time is how long it was in sight, in a race too, and solved or not."""
            key = solver, exercise.fingerprint
            done, visit = work.get(key, Work()), visits.get(key)
            time = done.shown_for if done.outcome else visit and visit.shown_for
            return Cell(exercise, done, time, visit)

        return {
            (player, room): Result(
                [board(one, solver) for one in self._exercises[room]], points[pk]
            )
            for pk, player, room, solver in places.values_list("pk", "player", "room", "solver")
        }

    @cached_property
    def _exercises(self) -> defaultdict[int, list[Exercise]]:
        """By room."""
        found: defaultdict[int, list[Exercise]] = defaultdict(list)
        exercises = Exercise.objects.filter(room__classroom=self.classroom)
        for exercise in exercises.defer("tileset", "content"):
            found[exercise.room_id].append(exercise)
        return found

    def _points(self) -> defaultdict[int, list[float | None]]:
        """By place."""
        found: defaultdict[int, list[float | None]] = defaultdict(list)
        games = games_of(Pairing.objects.filter(room__classroom=self.classroom))
        for game in (game for game in games if game.result):
            for place in filter(None, (game.south, game.north)):
                points = game.points_of(place)
                found[place].append(None if game.is_walkover and not points else points)
        return found

    @property
    def stuck(self) -> list[Line]:
        return [line for line in self.lines if line.is_stuck]

    def tables(self) -> Iterator[Table]:
        """The latest work first."""
        for end in range(len(self.rooms), 0, -PIECES_A_TABLE):
            part = slice(max(end - PIECES_A_TABLE, 0), end)
            yield Table(self.rooms[part], [(one.pupil, one.results[part]) for one in self.lines])
