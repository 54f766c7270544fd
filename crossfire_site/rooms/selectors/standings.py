"""A room's people in order: by points and tie-breaks, or by solves and time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from ..engine.scores import ROUND_ROBIN_RULES, SWISS_RULES, Record, Rule, placings, ranks
from ..models import Exercise, Kind, Place, Room
from .rooms import Tournament, listed_places, tournament_of
from .work import Key, Work, on_boards, work_where


@dataclass(frozen=True)
class Standing:
    place: Place
    points: float
    rank: int = 0
    record: Record = field(default_factory=Record)
    decided_by: Rule = Rule.POINTS
    time: timedelta | None = None
    work: Sequence[Work] = ()


def tournament_standings(tournament: Tournament) -> list[Standing]:
    places, records = tournament.places, tournament.records
    listed = [pk for pk, place in places.items() if not place.is_removed]
    rules = SWISS_RULES if tournament.room.kind == Kind.SWISS else ROUND_ROBIN_RULES
    return [
        Standing(places[pk], records[pk].points, rank, records[pk], rule)
        for pk, rank, rule in placings(listed, records, rules)
    ]


def puzzle_standings(room: Room, exercises: Sequence[Exercise]) -> list[Standing]:
    found = work_where(on_boards([exercise.fingerprint for exercise in exercises]))
    unranked = (puzzle_standing(room, exercises, place, found) for place in listed_places(room))
    standings = sorted(unranked, key=_score)
    numbers = ranks(map(_score, standings))
    return [replace(one, rank=rank) for one, rank in zip(standings, numbers, strict=True)]


def _score(standing: Standing) -> tuple[float, timedelta]:
    """Lower is better."""
    return -standing.points, standing.time or timedelta()


def have_all_finished(standings: Sequence[Standing]) -> bool:
    present = [one for one in standings if one.place.is_present]
    return bool(present) and all(one.points == len(one.work) for one in present)


def is_over(room: Room) -> bool:
    """It has been ended, or has run out of time, rounds or boards."""
    if room.has_ended or not room.has_begun:
        return room.has_ended
    if room.is_tournament:
        return tournament_of(room).is_over
    return room.is_race and have_all_finished(puzzle_standings(room, list(room.exercises.all())))


def puzzle_standing(
    room: Room, exercises: Sequence[Exercise], place: Place, found: Mapping[Key, Work]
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
