"""Simulated players follow the site's suggestions, and what a suggestion costs.

They are not the estimator's own model: each has a steepness of their own, each board is secretly
harder or easier than its level, and now and then a result is pure chance.
"""

import sys
from collections import defaultdict
from datetime import timedelta
from math import exp, log
from random import Random
from statistics import fmean, median

from tests.benchmarks.bench_site import Report, Visitor
from tests.benchmarks.rig import member_headers, rig

LEVELS = {"first steps": -1.2, "starter": 0, "junior": 1, "expert": 2, "master": 3, "wizard": 4}
PLAYERS, BOARDS, SETTLED = 16, 32, 8
GAIN = 1.0
"""What an improving player gains over those boards, in levels."""
STORED_ATTEMPTS = 5000


def play(player, challenge, level, steepness, random):
    """Store a first attempt, and say whether it was unaided."""
    from django.utils import timezone

    from puzzles.engine.challenge import Level
    from puzzles.engine.skill import difficulty_of
    from puzzles.models import Attempt, Outcome, Progress

    tiles = len(challenge.solution)
    hardness = difficulty_of(Level(challenge.level), tiles)
    hardness += Random(challenge.fingerprint).gauss(0, 0.3)
    chance = 1 / (1 + exp(steepness * (hardness - level) - log(3)))
    is_unaided = random.random() < (0.5 if random.random() < 0.05 else chance)
    seconds = 20 * tiles * 1.6 ** (hardness - level / 2) * random.lognormvariate(0, 0.5)
    fields = {"outcome": Outcome.UNAIDED}
    if not is_unaided:
        helped = {"outcome": Outcome.HINTED, "hints": random.randint(1, 4)}
        fields = random.choice([helped, helped, {"saw_solution": True}])
    board = {"player": player, "fingerprint": challenge.fingerprint}
    Progress.objects.create(**board, **fields)
    time = timedelta(seconds=seconds)
    Attempt.objects.create(**board, **fields, shown_for=time, updated_at=timezone.now())
    return is_unaided


def follow(start, gain, random):
    """The estimate's error after the first boards, and whether each later one was unaided."""
    from crossfire_site.accounts.models import Player
    from puzzles.selectors.skill import record_of
    from puzzles.services.suggesting import suggested

    player, steepness, solves = Player.objects.create(), random.uniform(1.1, 2.2), []
    for number in range(BOARDS):
        level = start + gain * number / BOARDS
        if number == SETTLED:
            error = abs(record_of(player).level - level)
        # All start from nothing but knowing the rules, or from the first of the first steps.
        challenge = (
            suggested(player=player, skips_lesson=True) if number or start >= -0.5 else step()
        )
        solves.append(play(player, challenge, level, steepness, random))
    return error, solves[SETTLED:]


def step():
    from puzzles.models import Challenge

    return Challenge.objects.get(number=911)


def simulate(report):
    random = Random(1)
    for name, level in LEVELS.items():
        for kind, gain in [("steady", 0), ("improving", GAIN)]:
            runs = [follow(level + random.uniform(-0.3, 0.3), gain, random) for _ in range(PLAYERS)]
            near = sum(error <= 1 for error, _solves in runs)
            share = 100 * fmean(solve for _error, solves in runs for solve in solves)
            said = f"{name}, {kind} ({near} of {PLAYERS} within a level after {SETTLED} boards)"
            report.figure(f"{said}: {share:.0f}% unaided", abs(share - 75), "points from 75%", 10)


def cost(report, port):
    """For someone who has played every numbered board, and thousands of fresh ones."""
    from crossfire_site.accounts.models import Player, User
    from puzzles.models import Challenge

    visitor = Visitor(port, member_headers("Veteran"))
    player = Player.objects.create(user=User.objects.get(username="Veteran"))
    rows = list(Challenge.objects.filter(kind__in=["built_in", "fresh"], in_stock=False))
    copies = []
    for number in range(STORED_ATTEMPTS - len(rows)):
        fields = Challenge.objects.filter(pk=rows[number % len(rows)].pk).values().get()
        own = {"id": None, "number": None, "code": f"{number:012}", "fingerprint": f"{number:032}"}
        copies.append(Challenge(**fields | own | {"kind": "fresh"}))
    Challenge.objects.bulk_create(copies, batch_size=200)
    for challenge in (*rows, *copies):
        play(player, challenge, 2, 1.5, Random(challenge.fingerprint + "played"))
    times = defaultdict(list)
    for _ in range(60):
        for url in ("/puzzles/suggested/", "/puzzles/40/"):
            times[url].append(visitor.ask(url).seconds)
    suggestion, page = map(median, times.values())
    said = f"With {STORED_ATTEMPTS} attempts, a suggestion ({1000 * suggestion:.0f} ms)"
    report.figure(said, suggestion / page, "times a challenge's page", 2)


def main():
    report = Report()
    with rig("SQLite") as site:
        port = site.serve("--no-worker").port
        if "--cost" not in sys.argv:
            simulate(report)
        cost(report, port)
    sys.exit(not report.is_met)


if __name__ == "__main__":
    main()
