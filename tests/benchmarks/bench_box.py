"""My box: how often a slip is found, how long searches take, and what a hard set costs others."""

import json
import os
import sys
from collections import defaultdict
from multiprocessing import get_context
from random import Random
from statistics import median, quantiles
from time import perf_counter, sleep

from crossfire_site.hosting.side_processes import NICENESS
from tests.benchmarks.bench_crowd import step_times
from tests.benchmarks.bench_site import Report, Visitor
from tests.benchmarks.rig import member_headers, rig
from tests.support import HTMX

IDLE_STEPS = 300
HARD_USERS = 4
BUSY_SECONDS = 20
MAX_SLOWER = 1.5
PLAIN_JSON = {"Accept": "application/json", "Accept-Encoding": "identity"}


def mistakes(printed, random):
    """One of each kind. They are the slips that the site knows, and a clue left out."""
    from puzzles.engine.slips import Kind, possible_slips

    by_kind = defaultdict(list)
    for slip in possible_slips(printed, doubts_tiles=True):
        by_kind[slip.kind].append(slip.meant)
    for kind, entered in by_kind.items():
        yield "missing_clue" if kind is Kind.EXTRA_CLUE else kind, random.choice(entered)


def slips():
    from crossfire_site.workshop.services.checking import Findings, check
    from tests.boxes import campaign

    random, places, times = Random(1), defaultdict(list), []
    for printed in map(campaign, range(1, 81)):
        for kind, entered in mistakes(printed, random):
            start = perf_counter()
            found = check(entered, Findings(), doubts_tiles=True)
            if found.solution:
                places[kind].append("unseen")
                continue
            times.append(perf_counter() - start)
            left_out = {clue.cell for clue in {*printed.clues} - {*entered.clues}}
            right = [slip.meant == printed for slip in found.slips]
            if found.telling:
                right.insert(0, kind == "missing_clue" and left_out <= {*found.telling})
            places[kind].append(right.index(True) + 1 if any(right) else "missed")
    places["all"] = [place for of_kind in places.values() for place in of_kind]
    print("slip            made  still one solution  named first  named at all")
    for kind, found in places.items():
        made, unseen, first = len(found), found.count("unseen"), found.count(1)
        print(
            f"{kind:14} {made:5} {unseen:19} {first:12} {made - unseen - found.count('missed'):13}"
        )
    print(f"A check took {median(times):.2f} s at the median, and {max(times):.2f} s at most.")


def search(visitor, url, **asked):
    visitor.ask(url + "search/", asked)
    while True:
        state = json.loads(visitor.ask(url + "search/", **PLAIN_JSON).body)
        if state["status"] != "running":
            return state
        sleep(0.2)


def searches(visitor, hard):
    for name in ("classic", "strait", "ocean", hard.split("/")[3]):
        state = search(visitor, f"/box/sets/{name}/", count=10)
        label = name if name.isalpha() else "the hard 8 × 8"
        print(f"Ten of all levels on {label}: {len(state['found'])} in {state['seconds']} s.")


def press_hard(port, headers, url, board):
    """Someone who keeps a search running, and edits a board that the solver gives up on."""
    visitor, start = Visitor(port, headers), perf_counter()
    visitor.ask(url + "search/", {"count": 30, "level": "wizard"})
    while perf_counter() - start < BUSY_SECONDS:
        visitor.ask(url + "editor/mode/", board | {"value": "war"}, **HTMX)
    visitor.ask(url + "stop/", {})


def spin():
    """Other work on the machine, which has nothing to do with the site."""
    os.setsid()
    os.nice(NICENESS)
    start = perf_counter()
    while perf_counter() - start < BUSY_SECONDS:
        pass


def steps_beside(times, jobs):
    crowd = [get_context("spawn").Process(target=job, args=given) for job, *given in jobs]
    for process in crowd:
        process.start()
    sleep(5)  # until they, and the side process, have started
    busy = []
    while any(process.is_alive() for process in crowd):
        busy.append(next(times))
    assert not any(process.exitcode for process in crowd), "someone was not served"
    return busy


def bystander(report, port, users, board):
    """Hard sets keep two processes busy. Any two busy processes slow a small machine."""
    times = step_times([Visitor(port, member_headers(name)) for name in ("Ann", "Bob")])
    samples = {
        "nothing": [next(times) for _ in range(IDLE_STEPS)],
        "two empty loops": steps_beside(times, [(spin,)] * 2),
        "hard sets": steps_beside(times, [(press_hard, port, *user, board) for user in users]),
    }
    for name, sample in samples.items():
        middle, tail = 1000 * median(sample), 1000 * quantiles(sample, n=20)[-1]
        print(f"An Armada step beside {name}: {middle:.1f} ms, and 19 in 20 under {tail:.1f} ms.")
    slower = median(samples["hard sets"]) / median(samples["two empty loops"])
    report.figure(f"Beside {len(users)} hard sets", slower, "times that beside loops", MAX_SLOWER)


def main():
    report = Report()
    with rig("SQLite") as site:
        port = site.serve().port
        from puzzles.engine.challenge import Challenge, Mode
        from puzzles.engine.cutting import Cutting
        from puzzles.engine.making.generator import random_islands
        from tests.boxes import HARD, drawn, entered

        parts = sys.argv[1:] or ["slips", "searches", "bystander"]
        if "slips" in parts:
            slips()
        cutting = Cutting.of(HARD)
        tiles = cutting.tileset("", 4)
        bare = Challenge(tiles, Mode.WAR, random_islands(tiles, Random(1)))
        members = [member_headers(f"owner{place}") for place in range(HARD_USERS)]
        users = [
            (one, Visitor(port, one).ask("/box/draw/", drawn(cutting)).headers["Location"])
            for one in members
        ]
        if "searches" in parts:
            searches(Visitor(port, members[0]), users[0][1])
        if "bystander" in parts:
            bystander(report, port, users, entered(bare, origin="made"))
    sys.exit(not report.is_met)


if __name__ == "__main__":
    main()
