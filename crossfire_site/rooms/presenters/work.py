"""Homework and races: each person against each board."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from puzzles.engine.tiles import Laid
from puzzles.models import Outcome
from puzzles.stopwatch import median_time

from ..models import Exercise, Place, Room
from ..selectors.rooms import Work, unfinished_boards, work_on
from ..selectors.standings import Standing, puzzle_standing, puzzle_standings, time_of
from .pictures import board_picture

MAX_MISSED = 3
MAX_LIVE_BOARDS = 6


class Cell(NamedTuple):
    exercise: Exercise
    work: Work
    time: timedelta | None
    laid: tuple[Laid, ...]

    @property
    def mark(self) -> str:
        """As in the puzzle's own lists."""
        if self.work.outcome:
            return Outcome(self.work.outcome).word
        return "begun" if self.laid or self.work.hints or self.work.saw_solution else ""

    @property
    def picture(self) -> str:
        return board_picture(
            self.exercise.puzzle, self.exercise.answer if self.work.outcome else self.laid
        )


class Row(NamedTuple):
    standing: Standing
    cells: list[Cell]


class Column(NamedTuple):
    exercise: Exercise
    solved: int
    missed: int  # begun, and not solved
    not_begun: int
    hints: int
    median: timedelta | None


@dataclass
class Grid:
    """Each part is worked out only if a page shows it."""

    room: Room

    @cached_property
    def exercises(self) -> list[Exercise]:
        return list(self.room.exercises.all())

    @cached_property
    def standings(self) -> list[Standing]:
        return puzzle_standings(self.room, self.exercises)

    @cached_property
    def _lying(self) -> dict[tuple[int, str], tuple[Laid, ...]]:
        rows = unfinished_boards(exercise.fingerprint for exercise in self.exercises)
        return {(row.player_id, row.fingerprint): row.laid for row in rows}

    @property
    def have_all_finished(self) -> bool:
        present = [one for one in self.standings if one.place.is_present]
        return bool(present) and all(one.points == len(self.exercises) for one in present)

    def rows(self, standings: Sequence[Standing]) -> list[Row]:
        return [self._row(standing, self._lying) for standing in standings]

    def row_of(self, place: Place) -> Row:
        """Without reading anyone else's work, and so with no rank."""
        keys = [exercise.fingerprint for exercise in self.exercises]
        standing = puzzle_standing(self.room, self.exercises, place, work_on(keys, place.solver_id))
        own = unfinished_boards(keys).filter(player=place.solver_id or 0)
        return self._row(standing, {(row.player_id, row.fingerprint): row.laid for row in own})

    def _row(self, standing: Standing, lying: dict[tuple[int, str], tuple[Laid, ...]]) -> Row:
        solver = standing.place.solver_id or 0
        cells = [
            Cell(
                exercise,
                work,
                time_of(self.room, work),
                lying.get((solver, exercise.fingerprint), ()),
            )
            for exercise, work in zip(self.exercises, standing.work, strict=True)
        ]
        return Row(standing, cells)

    @cached_property
    def columns(self) -> list[Column]:
        rows = self.rows(self.standings)
        return [
            self._column(exercise, [row.cells[at] for row in rows])
            for at, exercise in enumerate(self.exercises)
        ]

    def _column(self, exercise: Exercise, cells: list[Cell]) -> Column:
        work = [cell.work for cell in cells]
        begun = sum(bool(cell.mark) for cell in cells)
        solves = [one for one in work if one.is_solved]
        times = [time for one in solves if (time := time_of(self.room, one)) is not None]
        hints = sum(one.hints for one in work)
        median = median_time(times)
        return Column(exercise, len(solves), begun - len(solves), len(cells) - begun, hints, median)

    @property
    def missed_most(self) -> list[Column]:
        """Of those that people have tried. One that nobody has reached is not a hard one."""
        missed = [column for column in self.columns if column.missed]
        return sorted(missed, key=lambda one: (-one.missed, -one.hints))[:MAX_MISSED]

    def live_boards(self) -> list[tuple[Place, Exercise, str]]:
        """The latest board of each of those who have moved last, in the order of joining."""
        places = {one.place.solver_id: one.place for one in self.standings}
        exercises = {exercise.fingerprint: exercise for exercise in self.exercises}
        found: dict[int, tuple[Place, Exercise, str]] = {}
        for (solver, key), laid in self._lying.items():
            if laid and solver in places and solver not in found and len(found) < MAX_LIVE_BOARDS:
                picture = board_picture(exercises[key].puzzle, laid)
                found[solver] = places[solver], exercises[key], picture
        return sorted(found.values(), key=lambda one: one[0].pk)
