"""What a crowd that asks for heavy things does to a bystander who is playing Armada."""

import sys
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import get_context
from random import Random
from statistics import median
from threading import Barrier
from time import perf_counter

from tests.benchmarks.bench_site import Report, Visitor, start, steps
from tests.benchmarks.rig import member_headers, on_both_databases, rig
from tests.support import HTMX

CROWD = 30
IDLE_STEPS = 200
MAX_IDLE_STEPS = 8


def booklet(visitor, place):
    answer = visitor.ask(f"/puzzles/booklet.pdf?numbers={place + 1}-{place + 40}")
    assert answer.headers["Content-Type"] == "application/pdf"


def wizard(visitor, place):
    answer = visitor.ask("/puzzles/fresh/", {"size": "7", "mode": "war", "level": "wizard"})
    assert answer.headers["Location"].startswith("/puzzles/fresh/")


def rush(ask, port, members, ready):
    """In a process of its own, so that the crowd's threads do not slow the bystander's."""
    together = Barrier(CROWD)

    def come(place):
        visitor = Visitor(port, members[place])
        together.wait()
        ask(visitor, place)

    ready.set()
    with ThreadPoolExecutor(CROWD) as pool:
        list(pool.map(come, range(CROWD)))


def step_times(players):
    """The seconds of each step, match after match."""
    random = Random(1)
    while True:
        url = start(*players)
        for player, _, step in steps(url, players, random):
            yield player.ask(url + "step/", step, **HTMX).seconds


def measure(database):
    report, context = Report(), get_context("spawn")
    with rig(database) as site:
        port = site.serve().port
        times = step_times([Visitor(port, member_headers(name)) for name in ("Ann", "Bob")])
        members = [member_headers(f"crowd{place}") for place in range(CROWD)]
        for ask, name in [(booklet, "different booklets"), (wizard, "fresh 7 × 7 wizards")]:
            idle = [next(times) for _ in range(IDLE_STEPS)]
            ready = context.Event()
            crowd = context.Process(target=rush, args=(ask, port, members, ready))
            crowd.start()
            while not ready.is_set() and crowd.is_alive():
                next(times)
            began, busy = perf_counter(), []
            while crowd.is_alive():
                busy.append(next(times))
            assert crowd.exitcode == 0, "someone in the crowd was not served"
            print(f"{CROWD} {name} were served in {perf_counter() - began:.1f} s.")
            print(f"With no crowd, the worst step was {max(idle) / median(idle):.1f} idle ones.")
            worst = max(busy) / median(idle)
            report.figure(f"The worst of {len(busy)} steps", worst, "idle ones", MAX_IDLE_STEPS)
    sys.exit(not report.is_met)


if __name__ == "__main__":
    on_both_databases(measure)
