"""Whole tournaments, paired with no database."""

from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest

from crossfire_site.rooms.engine import pairing
from crossfire_site.rooms.engine.scores import (
    ROUND_ROBIN_RULES,
    SWISS_RULES,
    Game,
    placings,
    ranks,
    records_of,
)


def played(number, pairs, random):
    results = "south", "north", "draw"
    return [Game(number, s, n, random.choice(results) if n else "south") for s, n in pairs]


def check_round(pairs, people, records):
    seated = [person for pair in pairs for person in pair if person]
    assert len(seated) == len(set(seated))
    assert set(seated) <= set(people)
    for south, north in pairs:
        assert north not in records[south].opponents
        if north is None:
            assert records[south].byes == min(records[person].byes for person in people)


def swiss(size, rounds, random):
    people, games = list(range(1, size + 1)), []
    for number in range(1, rounds + 1):
        records = records_of(games)
        pairs = pairing.swiss(people, records, rounds - number + 1, random)
        check_round(pairs, people, records)
        assert len(pairs) == (size + 1) // 2, "someone was left out"
        games += played(number, pairs, random)
    return records_of(games)


@pytest.mark.parametrize(
    ("size", "rounds"), [(4, 3), (5, 4), (5, 5), (6, 4), (6, 5), (7, 5), (8, 7), (10, 7), (13, 6)]
)
def test_a_small_swiss_never_runs_into_a_dead_end(size, rounds):
    for seed in range(25):
        swiss(size, rounds, Random(seed))


@pytest.mark.parametrize("size", [16, 31, 200])
def test_seats_alternate_in_a_swiss(size):
    records = swiss(size, 6, Random(size)).values()
    for record in records:
        assert abs(sum(record.seats)) <= 2
        assert all(abs(sum(record.seats[at : at + 3])) < 3 for at in range(6))
    changes = Counter(one != other for record in records for one, other in pairwise(record.seats))
    assert changes[True] > 4 * changes[False]


def test_like_scores_meet_and_the_bye_goes_low():
    games = [Game(1, 1, 2, "south"), Game(1, 3, 4, "north"), Game(1, 5, 6, "draw")]
    games += [Game(1, 7, 8, "draw"), Game(1, 9, None, "south"), Game(1, 10, 11, "south")]
    records = records_of(games)
    for seed in range(10):
        *matches, (bye, _) = pairing.swiss(list(range(1, 12)), records, 1, Random(seed))
        assert records[bye].points == 0
        assert all(records[south].points == records[north].points for south, north in matches)


@pytest.mark.parametrize("size", range(2, 15))
def test_a_round_robin_takes_the_fewest_rounds_and_breaks_alternation_at_most_once(size):
    people, games, random = list(range(1, size + 1)), [], Random(size)
    for number in range(1, size + size % 2):
        pairs = pairing.round_robin(people, records_of(games), people, number)
        check_round(pairs, people, records_of(games))
        games += played(number, pairs, random)
    records = records_of(games)
    assert pairing.have_all_met(people, records)
    for record in records.values():
        assert record.byes == size % 2
        assert abs(sum(record.seats)) <= 1
        assert sum(one == other for one, other in pairwise(record.seats)) <= 1


@pytest.mark.parametrize("seed", range(30))
def test_the_rules_hold_while_people_come_and_go(seed):
    random, games = Random(seed), []
    roster = list(range(1, random.randint(4, 9)))
    for number in range(1, 40):
        if number < 4 and random.random() < 0.5:
            roster.append(len(roster) + 1)
        people = [one for one in roster if number > 5 or one < 3 or random.random() < 0.8]
        records = records_of(games)
        if seed % 2:
            pairs = pairing.round_robin(people, records, roster, number)
        else:
            pairs = pairing.swiss(people, records, 2, random)
        check_round(pairs, people, records)
        assert sum(north is None for _south, north in pairs) <= 1
        if seed % 2:
            assert bool(pairs) != pairing.have_all_met(people, records)
        else:
            assert sum(north is not None for _south, north in pairs) in (0, len(people) // 2)
            assert bool(pairs) == pairing.can_all_play(people, records)
        games += played(number, pairs, random)
    met = sorted(tuple(sorted((game.south, game.north))) for game in games if game.north)
    assert met == list(combinations(roster, 2)) or not seed % 2


def test_points_buchholz_and_ranks():
    games = [Game(1, 1, 2, "south"), Game(1, 3, None, "south"), Game(2, 3, 1, "draw")]
    games += [Game(2, 2, 4, "neither"), Game(3, 4, 1, "")]
    records = records_of(games)
    assert [records[one].points for one in (1, 2, 3, 4)] == [1.5, 0, 1.5, 0]
    assert [records[one].buchholz for one in (1, 2, 3, 4)] == [1.5, 1.5, 4.5, 0]
    assert ranks([9, 7, 7, 3]) == [1, 2, 2, 4]


def test_a_bye_and_a_walkover_count_as_an_opponent_with_ones_own_score():
    games = [Game(1, 1, 2, "south"), Game(1, 3, 4, "south", True), Game(1, 5, None, "south")]
    games += [Game(2, 1, 3, "draw"), Game(2, 5, 2, "draw"), Game(2, 4, None, "neither")]
    records = records_of(games)
    assert [records[one].buchholz for one in (1, 3, 5)] == [0.5 + 1.5, 1.5 + 1.5, 1.5 + 0.5]
    assert placings([1, 2, 3, 4, 5], records, SWISS_RULES) == [
        *((3, 1, "buchholz"), (1, 2, "buchholz"), (5, 2, "buchholz")),
        *((2, 4, "points"), (4, 5, "points")),
    ]


def ranked(*results):
    """A round robin of four."""
    pairs = [(1, 2), (3, 4), (1, 3), (2, 4), (1, 4), (2, 3)]
    games = [Game(1 + at // 2, *pair, results[at]) for at, pair in enumerate(pairs)]
    return placings([1, 2, 3, 4], records_of(games), ROUND_ROBIN_RULES)


def test_a_round_robins_tie_goes_to_whoever_won_between_them():
    assert ranked("north", "south", "south", "north", "south", "south") == [
        *((2, 1, "direct_encounter"), (1, 2, "direct_encounter")),
        *((3, 3, "direct_encounter"), (4, 4, "direct_encounter")),
    ]


def test_if_they_drew_it_goes_to_whoever_beat_the_stronger():
    # 1 and 2 have 1½ each: 1 beat the winner, and 2 beat the last.
    assert ranked("draw", "south", "south", "south", "north", "north") == [
        *((3, 1, "points"), (1, 2, "sonneborn_berger")),
        *((2, 3, "sonneborn_berger"), (4, 4, "points")),
    ]
