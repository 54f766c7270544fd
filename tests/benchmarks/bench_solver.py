"""The solver beside CP-SAT, and a hint beside a plain board request. Exits 1 on a missed target."""

import gc
import sys
from collections import defaultdict
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx

from puzzles import builtin
from puzzles.engine.notation import read_challenge
from puzzles.engine.options import options_of
from puzzles.engine.solver import solve
from tests.benchmarks import cpsat
from tests.support import HTMX, running_site, vectors

ROUNDS = 5
HINT_ROUNDS = 3
MAX_STEPS = 30
SETTINGS = {
    "defaults": {},
    "no presolve": {
        "cp_model_presolve": False,
        "cp_model_probing_level": 0,
        "linearization_level": 0,
        "symmetry_level": 0,
    },
}


def timed(job):
    start = perf_counter()
    result = job()
    return perf_counter() - start, result


def race(cases, keep_tables):
    """Each side's median time on each case. The sides take turns, so drift falls on all alike."""
    sides = {"ours": lambda challenge: len(solve(challenge, 2))}
    sides |= {name: partial(cpsat.count_to_two, **given) for name, given in SETTINGS.items()}
    times = {name: [[] for _ in cases] for name in sides}
    for _ in range(ROUNDS):
        for index, case in enumerate(cases):
            challenge = read_challenge(case, builtin.tilesets())
            for name, count in sides.items():
                if not keep_tables:
                    options_of.cache_clear()
                    cpsat.placements.cache_clear()
                    gc.collect()
                seconds, found = timed(partial(count, challenge))
                assert found == min(case["expected"]["count"], 2), (name, case)
                times[name][index].append(seconds)
    return {name: list(map(median, runs)) for name, runs in times.items()}


def compare(title, cases, target, keep_tables=True):
    times = race(cases, keep_tables)
    ours = times.pop("ours")
    print(f"\n{title}: {len(cases)} cases, ours {1000 * sum(ours) / len(ours):.2f} ms each")
    met = True
    for name, theirs in times.items():
        ratio = sum(theirs) / sum(ours)
        worst = min(them / us for them, us in zip(theirs, ours, strict=True))
        met &= ratio >= target and worst >= 1 / 5
        print(
            f"  CP-SAT, {name}: {1000 * sum(theirs) / len(theirs):.2f} ms each. Ours is "
            f"{ratio:.1f} times as fast (target {target}), and {worst:.1f} on its worst case"
        )
    return met


def walk_campaign(client, plain, hinted):
    """Follow hints through every campaign challenge, noting each request's time."""
    client.get("/puzzles/")
    headers = HTMX | {"X-CSRFToken": client.cookies["csrftoken"]}
    for number in builtin.CAMPAIGN_NUMBERS:
        url = f"/puzzles/{number}/"
        for step in range(MAX_STEPS):
            plain[number].append(timed(partial(client.get, url))[0])
            for stage in range(4):
                seconds, _ = timed(partial(client.post, url + "hint/", headers=headers))
                hinted[number][step, stage].append(seconds)
            if client.get(url + "progress.json").json()["verdict"] == "solved":
                break
        else:
            raise AssertionError(f"Hints do not finish challenge {number}")


def hints():
    """Over HTTP. Each round has a new server, so no hint is remembered from the round before."""
    plain, hinted = defaultdict(list), defaultdict(lambda: defaultdict(list))
    with TemporaryDirectory() as folder:
        for _ in range(HINT_ROUNDS):
            with (
                running_site(
                    "--no-worker", CROSSFIRE_DATA=folder, DATABASE_URL="", CROSSFIRE_LIMITS="off"
                ) as site,
                httpx.Client(base_url=site.url, timeout=60) as client,
            ):
                walk_campaign(client, plain, hinted)
    ratios = {n: max(map(median, hinted[n].values())) / median(plain[n]) for n in plain}
    worst = max(ratios, key=ratios.get)
    print(f"\nHints: a plain board request takes {1000 * median(plain[worst]):.1f} ms")
    print(f"  The dearest hint, on challenge {worst}: {ratios[worst]:.1f} requests (target 10)")
    print(f"  A challenge's dearest, at the median: {median(ratios.values()):.1f}")
    return ratios[worst] <= 10


if __name__ == "__main__":
    classic = [
        c for c in vectors("solve") if c["tileset"] == "classic" and "count" in c["expected"]
    ]
    results = [
        compare("Classic", classic, 15),
        compare("Large", vectors("large"), 2),
        compare("Large, tables built afresh by both", vectors("large"), 2, keep_tables=False),
        hints(),
    ]
    print("\nAll targets are met." if all(results) else "\nA target is missed.")
    sys.exit(not all(results))
