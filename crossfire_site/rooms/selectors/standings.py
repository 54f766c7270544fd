"""A room's people in order: by points and Buchholz, or by solves and time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from ..engine.scores import Record, ranks
from ..models import Exercise, Place, Room
from .rooms import Tournament, Work, listed_places, work_on


@dataclass(frozen=True)
class Standing:
    place: Place
    points: float
    rank: int = 0
    record: Record = field(default_factory=Record)
    time: timedelta | None = None
    work: Sequence[Work] = ()

    @property
    def score(self) -> tuple[float, float, timedelta]:
        """Lower is better."""
        return -self.points, -self.record.buchholz, self.time or timedelta()


def _ranked(standings: list[Standing]) -> list[Standing]:
    standings.sort(key=lambda one: one.score)
    numbers = ranks(one.score for one in standings)
    return [replace(one, rank=rank) for one, rank in zip(standings, numbers, strict=True)]


def tournament_standings(tournament: Tournament) -> list[Standing]:
    records = tournament.records
    listed = (place for place in tournament.places.values() if not place.is_removed)
    return _ranked(
        [Standing(one, records[one.pk].points, record=records[one.pk]) for one in listed]
    )


def puzzle_standings(room: Room, exercises: Sequence[Exercise]) -> list[Standing]:
    found = work_on(exercise.fingerprint for exercise in exercises)
    return _ranked(
        [puzzle_standing(room, exercises, place, found) for place in listed_places(room)]
    )


def puzzle_standing(
    room: Room, exercises: Sequence[Exercise], place: Place, found: Mapping[tuple[int, str], Work]
) -> Standing:
    """A race's time is that of the last solve. Homework's is the sum of its solves'."""
    work = [
        found.get((place.solver_id or 0, exercise.fingerprint), Work()) for exercise in exercises
    ]
    times = [time_of(room, one) or timedelta() for one in work if one.is_solved]
    if not times:
        return Standing(place, 0, work=work)
    time = max(times) if room.is_race else sum(times, timedelta())
    return Standing(place, len(times), time=time, work=work)


def time_of(room: Room, work: Work) -> timedelta | None:
    """In a race, since the common start. In homework, how long the board was in sight."""
    if room.is_race and room.starts_at and work.solved_at:
        return work.solved_at - room.starts_at
    return work.shown_for
