"""What a tournament's results add up to. No Django here."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

POINTS = {"south": (1, 0), "north": (0, 1), "draw": (0.5, 0.5), "neither": (0, 0), "": (0, 0)}
SOUTH, NORTH = 1, -1


class Game(NamedTuple):
    """A pairing, by its people's keys. A bye has no north, and a match in play no result."""

    round: int
    south: int
    north: int | None
    result: str

    def points_of(self, person: int) -> float:
        return POINTS[self.result][person != self.south]

    def opponent_of(self, person: int) -> int | None:
        return self.north if person == self.south else self.south


@dataclass
class Record:
    points: float = 0
    buchholz: float = 0  # the sum of their opponents' points. A bye adds nothing.
    byes: int = 0
    opponents: set[int] = field(default_factory=set)
    seats: list[int] = field(default_factory=list)  # SOUTH or NORTH, oldest first
    games: list[Game] = field(default_factory=list)


def records_of(games: Iterable[Game]) -> defaultdict[int, Record]:
    """The games come in the order of their rounds."""
    records: defaultdict[int, Record] = defaultdict(Record)
    for game in games:
        for person, seat in [(game.south, SOUTH), (game.north, NORTH)]:
            if person is None:
                continue
            record = records[person]
            record.points += game.points_of(person)
            record.games.append(game)
            opponent = game.opponent_of(person)
            if opponent is None:
                record.byes += 1
            else:
                record.opponents.add(opponent)
                record.seats.append(seat)
    for person, record in records.items():
        decided = (game.opponent_of(person) for game in record.games if game.result)
        record.buchholz = sum(records[other].points for other in decided if other is not None)
    return records


def ranks(scores: Iterable[object]) -> list[int]:
    """For scores that are in order, best first. Equal ones share a rank."""
    first: dict[object, int] = {}
    return [first.setdefault(score, rank) for rank, score in enumerate(scores, 1)]
