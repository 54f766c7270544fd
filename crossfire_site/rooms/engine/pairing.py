"""Who meets whom in a round, as a matching of greatest weight. No Django here.

What must never happen has no edge: a second meeting, or a bye out of turn. All else is a cost.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random

import rustworkx

from .scores import SOUTH, Record, Records

Pair = tuple[int, int | None]
"""South and north. A bye has no north."""

Edges = dict[Pair, int]
Cost = Callable[[int, int | None], int]

SEAT_CLASH = 10
HALF_POINT_GAP = 1000
"""Times the square of the gap."""
SEAT_RUN = 20_000
"""Someone would get one seat three times running, or three times more than the other."""
OFF_SCHEDULE = 1_000_000
BYE = 1_000_000_000
"""So that a bye never takes the place of a match."""

NEIGHBOURS = 24
"""In a large Swiss, how far down the order each looks at first. Matching is cubic in the edges."""


def swiss(people: Sequence[int], records: Records, rounds_left: int, random: Random) -> list[Pair]:
    """Like scores meet, and the bye goes low. `rounds_left` includes this one."""
    if not can_all_play(people, records):
        return []
    order = random.sample(people, len(people))
    order.sort(key=lambda person: -records[person].points)
    below_all = min(records[person].points for person in people) - 0.5

    def cost(one: int, other: int | None) -> int:
        points = below_all if other is None else records[other].points
        gap = round(2 * (records[one].points - points))
        return HALF_POINT_GAP * gap**2 + _seat_cost(records, one, other)

    edges = _edges(order, records, cost, NEIGHBOURS)
    pairs = _match(edges)
    if 2 * len(pairs) < len(people):
        edges = _edges(order, records, cost)
        pairs = _match(edges)
    most_met = max(len(records[person].games) for person in people)
    if len(people) <= min(2 * (most_met + rounds_left), NEIGHBOURS):  # a dead end is possible
        pairs = _looking_ahead(edges, pairs, rounds_left - 1)
    return _round(order, records, [_seated(records, pair) for pair in pairs])


def round_robin(
    people: Sequence[int], records: Records, roster: Sequence[int], number: int
) -> list[Pair]:
    """By the Berger table of the whole `roster`, as far as absences and latecomers allow."""
    planned = berger(roster, number)

    def cost(one: int, other: int | None) -> int:
        if (one, other) in planned or (other, one) in planned:
            return 0
        return OFF_SCHEDULE + _seat_cost(records, one, other)

    pairs = _match(_edges(people, records, cost))
    is_as_planned = all(pair in planned or pair[::-1] in planned for pair in pairs)
    if is_as_planned and all(len(records[person].games) == number - 1 for person in people):
        return _round(people, records, list(planned.intersection(_both_ways(pairs))))
    return _round(people, records, [_seated(records, pair) for pair in pairs])


def berger(roster: Sequence[int], number: int) -> set[Pair]:
    """That round of the usual table, in which seats alternate as far as any table allows."""
    pivot = None if len(roster) % 2 else roster[-1]
    circle = roster if pivot is None else roster[:-1]
    pairs: set[Pair] = set()
    for low, person in enumerate(circle):
        high = (number - 1 - low) % len(circle)
        if low < high:
            pairs.add((person, circle[high]) if (low + high) % 2 else (circle[high], person))
        elif low == high and (pivot is None or 2 * low < len(circle)):
            pairs.add((person, pivot))
        elif low == high and pivot is not None:
            pairs.add((pivot, person))
    return pairs


def have_all_met(people: Sequence[int], records: Records) -> bool:
    return all(other in records[one].opponents for one, other in combinations(people, 2))


def can_all_play(people: Sequence[int], records: Records) -> bool:
    """Whether a round can give everyone a new opponent, but for an odd one out."""
    most_met = max((len(records[person].opponents) for person in people), default=0)
    if len(people) >= 2 * most_met + 3:  # so many are strangers that it can, by Dirac's theorem
        return True
    strangers: Edges = {
        (one, other): 0
        for one, other in combinations(people, 2)
        if other not in records[one].opponents
    }
    return len(_match(strangers)) == len(people) // 2


def _both_ways(pairs: list[Pair]) -> list[Pair]:
    return [*pairs, *((north, south) for south, north in pairs if north is not None)]


def _due_a_bye(people: Sequence[int], records: Records) -> list[int]:
    fewest = min(records[person].byes for person in people)
    return [person for person in people if records[person].byes == fewest]


def _edges(people: Sequence[int], records: Records, cost: Cost, reach: int | None = None) -> Edges:
    allowed: list[Pair] = [
        (one, other)
        for at, one in enumerate(people, 1)
        for other in people[at:][:reach]
        if other not in records[one].opponents
    ]
    if len(people) % 2:
        allowed += [(person, None) for person in _due_a_bye(people, records)]
    return {pair: cost(*pair) + (BYE if pair[1] is None else 0) for pair in allowed}


def _match(edges: Edges) -> list[Pair]:
    """As many pairs as can be, at the least cost."""
    graph: rustworkx.PyGraph[int | None, int] = rustworkx.PyGraph()
    people = dict.fromkeys(person for pair in edges for person in pair)
    nodes = {person: graph.add_node(person) for person in people}
    ceiling = max(edges.values(), default=0) + 1
    graph.add_edges_from([(nodes[a], nodes[b], ceiling - cost) for (a, b), cost in edges.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    chosen = {frozenset((graph[a], graph[b])) for a, b in matched}
    return [pair for pair in edges if frozenset(pair) in chosen]


def _looking_ahead(edges: Edges, best: list[Pair], later_rounds: int) -> list[Pair]:
    """In a small field, the best round can leave no way to pair a later one. Another may."""

    def without(found: Edges, pairs: list[Pair]) -> Edges:
        return {pair: cost for pair, cost in found.items() if pair not in pairs}

    def pairs_to_the_end(pairs: list[Pair]) -> tuple[int, int, int]:
        left, later, count = edges, pairs, 0
        for _ in range(later_rounds):
            left = without(left, later)
            later = _match(left)
            count += len(later)
        matches = sum(other is not None for _one, other in pairs)
        return matches, len(pairs), count

    others = [_match(without(edges, [pair])) for pair in best]
    others.sort(key=lambda pairs: sum(edges[pair] for pair in pairs))
    return max([best, *others], key=pairs_to_the_end)


def _pull_north(record: Record) -> int:
    """How much they are due the north seat, or the south if it is negative."""
    return 2 * sum(record.seats) + sum(record.seats[-1:])


def _seated(records: Records, pair: Pair) -> Pair:
    one, other = pair
    if other is None or _south_cost(records, one, other) <= _south_cost(records, other, one):
        return pair
    return other, one


def _seat_cost(records: Records, one: int, other: int | None) -> int:
    if other is None:
        return 0
    return min(_south_cost(records, one, other), _south_cost(records, other, one))


def _south_cost(records: Records, south: int, north: int) -> int:
    return _strain(records[south], SOUTH) + _strain(records[north], -SOUTH)


def _strain(record: Record, seat: int) -> int:
    """What it costs to give them this seat next."""
    if record.seats[-2:] == [seat, seat] or seat * sum(record.seats) >= 2:
        return SEAT_RUN
    return SEAT_CLASH * max(seat * _pull_north(record), 0)


def _round(people: Sequence[int], records: Records, pairs: list[Pair]) -> list[Pair]:
    """In the people's order. The odd one out comes last, with a bye if it is due."""
    matches = [pair for pair in pairs if pair[1] is not None]
    if not matches:
        return []
    place = {person: at for at, person in enumerate(people)}
    matches.sort(key=lambda pair: place[pair[0]])
    playing = {person for pair in matches for person in pair}
    if len(people) - len(playing) > 1:  # they wait, since a point each would decide the tournament
        return matches
    byes = [(person, None) for person in _due_a_bye(people, records) if person not in playing]
    return [*matches, *byes]
