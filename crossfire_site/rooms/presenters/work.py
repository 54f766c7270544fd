"""Homework and races: each person against each board."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from puzzles.engine.tiles import Laid
from puzzles.models import Outcome
from puzzles.stopwatch import median_time

from ..models import Exercise, Place, Room
from ..selectors.standings import Standing, puzzle_standing, puzzle_standings, time_of
from ..selectors.work import Key, Visit, Work, on_boards, tiles_where, visits_where, work_where
from .pictures import board_picture

MAX_MISSED = 3
MAX_LIVE_BOARDS = 6

STATES = {
    "not_opened": _("Not opened"),
    "opened": _("Opened"),
    "begun": _("Begun"),
    "solution_seen": _("Solution seen"),
    "solved": _("Solved"),
}


class Cell(NamedTuple):
    exercise: Exercise
    work: Work
    time: timedelta | None
    visit: Visit | None
    laid: tuple[Laid, ...] = ()

    @property
    def state(self) -> str:
        """One of `STATES`."""
        if self.work.is_solved:
            return "solved"
        if self.work.saw_solution:
            return "solution_seen"
        if self.work.hints or (self.visit and self.visit.is_begun):
            return "begun"
        return "opened" if self.visit else "not_opened"

    @property
    def state_name(self) -> str:
        return str(STATES[self.state])

    @property
    def mark(self) -> str:
        """As in the puzzle's own lists."""
        if self.work.is_solved:
            return Outcome(self.work.outcome).word
        return {"solution_seen": "aided", "begun": "begun"}.get(self.state, "")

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

    @property
    def _boards(self) -> list[str]:
        return [exercise.fingerprint for exercise in self.exercises]

    @cached_property
    def _lying(self) -> dict[Key, tuple[Laid, ...]]:
        return tiles_where(on_boards(self._boards))

    @cached_property
    def _visits(self) -> dict[Key, Visit]:
        return visits_where(on_boards(self._boards))

    def rows(self, standings: Sequence[Standing]) -> list[Row]:
        return [self._row(standing, self._visits, self._lying) for standing in standings]

    def row_of(self, place: Place) -> Row:
        """Without reading anyone else's work, and so with no rank."""
        own = on_boards(self._boards, place.solver_id)
        standing = puzzle_standing(self.room, self.exercises, place, work_where(own))
        return self._row(standing, visits_where(own), tiles_where(own))

    def _row(
        self, standing: Standing, visits: dict[Key, Visit], lying: dict[Key, tuple[Laid, ...]]
    ) -> Row:
        cells = []
        for exercise, work in zip(self.exercises, standing.work, strict=True):
            key = standing.place.solver_id or 0, exercise.fingerprint
            time = time_of(self.room, work)
            cells.append(Cell(exercise, work, time, visits.get(key), lying.get(key, ())))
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
            if solver in places and solver not in found and len(found) < MAX_LIVE_BOARDS:
                picture = board_picture(exercises[key].puzzle, laid)
                found[solver] = places[solver], exercises[key], picture
        return sorted(found.values(), key=lambda one: one[0].pk)
