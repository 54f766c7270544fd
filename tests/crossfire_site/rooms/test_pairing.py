"""Whole tournaments, paired with no database."""

from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest

from crossfire_site.rooms.engine import pairing
from crossfire_site.rooms.engine.scores import Game, ranks, records_of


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
        assert bool(pairs) != pairing.have_all_met(people, records)
        games += played(number, pairs, random)
    met = sorted(tuple(sorted((game.south, game.north))) for game in games if game.north)
    assert met == list(combinations(roster, 2))


def test_points_buchholz_and_ranks():
    games = [Game(1, 1, 2, "south"), Game(1, 3, None, "south"), Game(2, 3, 1, "draw")]
    games += [Game(2, 2, 4, "neither"), Game(3, 4, 1, "")]
    records = records_of(games)
    assert [records[one].points for one in (1, 2, 3, 4)] == [1.5, 0, 1.5, 0]
    assert [records[one].buchholz for one in (1, 2, 3, 4)] == [1.5, 1.5, 1.5, 0]
    assert ranks([9, 7, 7, 3]) == [1, 2, 2, 4]
