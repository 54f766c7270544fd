"""What a tournament's results add up to. No Django here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

POINTS = {"south": (1, 0), "north": (0, 1), "draw": (0.5, 0.5), "neither": (0, 0), "": (0, 0)}
SOUTH, NORTH = 1, -1


class Game(NamedTuple):
    """A pairing, by its people's keys. A bye has no north, and a match in play no result."""

    round: int
    south: int
    north: int | None
    result: str
    is_walkover: bool = False  # someone never came

    def points_of(self, person: int) -> float:
        return POINTS[self.result][person != self.south]

    def opponent_of(self, person: int) -> int | None:
        return self.north if person == self.south else self.south


@dataclass
class Record:
    points: float = 0
    buchholz: float = 0
    sonneborn_berger: float = 0
    byes: int = 0
    opponents: set[int] = field(default_factory=set)
    seats: list[int] = field(default_factory=list)  # SOUTH or NORTH, oldest first
    games: list[Game] = field(default_factory=list)


Records = Mapping[int, Record]


def records_of(games: Sequence[Game]) -> defaultdict[int, Record]:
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
    for person in records:
        _add_tie_breaks(person, records, rounds=games[-1].round)
    return records


def _add_tie_breaks(person: int, records: Records, rounds: int) -> None:
    """Buchholz sums the opponents' points. Sonneborn-Berger weighs each by the result.

    As in FIDE's rules of 2024 (article 16.4), Buchholz counts an unplayed round as an opponent
    with one's own score. That is a bye, a walkover, or a round in which one was not paired.
    """
    record, unplayed = records[person], rounds
    for game in record.games:
        if (opponent := game.opponent_of(person)) is None:
            continue
        record.sonneborn_berger += game.points_of(person) * records[opponent].points
        if not game.is_walkover:
            unplayed -= 1
            record.buchholz += records[opponent].points if game.result else 0
    record.buchholz += unplayed * record.points


class Rule(StrEnum):
    """One way to put people in order."""

    POINTS = "points"
    BUCHHOLZ = "buchholz"
    DIRECT = "direct_encounter"
    SONNEBORN_BERGER = "sonneborn_berger"


SWISS_RULES = Rule.POINTS, Rule.BUCHHOLZ
ROUND_ROBIN_RULES = Rule.POINTS, Rule.DIRECT, Rule.SONNEBORN_BERGER


class Placing(NamedTuple):
    person: int
    rank: int
    decided_by: Rule  # the last that set them apart from someone


def placings(people: Sequence[int], records: Records, rules: Sequence[Rule]) -> list[Placing]:
    """Best first. Those whom no rule splits share a rank."""
    found: list[Placing] = []
    for tied, rule in _split(people, records, rules, Rule.POINTS):
        rank = len(found) + 1
        found += [Placing(person, rank, rule) for person in tied]
    return found


def _split(
    tied: Sequence[int], records: Records, rules: Sequence[Rule], decided_by: Rule
) -> Iterator[tuple[Sequence[int], Rule]]:
    if len(tied) < 2 or not rules:
        yield tied, decided_by
        return
    rule, scores = rules[0], _scores(rules[0], tied, records)
    if len(set(scores.values())) == 1:
        yield from _split(tied, records, rules[1:], decided_by)
        return
    # The same rule comes again, since the results within a smaller group may split it further.
    for _score, part in groupby(sorted(tied, key=lambda one: -scores[one]), scores.get):
        yield from _split(list(part), records, rules, rule)


def _scores(rule: Rule, tied: Sequence[int], records: Records) -> dict[int, float]:
    if rule is not Rule.DIRECT:
        return {person: getattr(records[person], rule) for person in tied}
    group = set(tied)
    between = {
        one: [game for game in records[one].games if game.result and game.opponent_of(one) in group]
        for one in tied
    }
    if any(len(games) < len(tied) - 1 for games in between.values()):  # they have not all met
        return dict.fromkeys(tied, 0)
    return {one: sum(game.points_of(one) for game in games) for one, games in between.items()}


def ranks(scores: Iterable[object]) -> list[int]:
    """For scores that are in order, best first. Equal ones share a rank."""
    first: dict[object, int] = {}
    return [first.setdefault(score, rank) for rank, score in enumerate(scores, 1)]
