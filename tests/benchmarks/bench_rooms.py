"""A race and a Swiss, with 20 people and with 200, all behind one address on SQLite.

Every person holds the room's stream open, and the throttles are the usual ones. The two sizes take
turns, so that whatever else the machine is doing falls on both alike.
"""

import json
import selectors
import socket
import sys
from collections import defaultdict
from random import Random
from statistics import median
from time import perf_counter, sleep

from tests.benchmarks.bench_site import Report
from tests.benchmarks.rig import rig
from tests.benchmarks.room_kills import kill_during_rounds
from tests.benchmarks.room_people import Crowd, Guest
from tests.support import HTMX

SIZES = 20, 200
MOVES = 100
"""In each room, in each round or on each board."""
MAX_FOR_A_MOVE = 1.5
MAX_FOR_A_START = 15


class Streams:
    """One for each person, as their pages would hold."""

    def __init__(self, crowd):
        self.links = selectors.DefaultSelector()
        for _ in crowd.people:
            link = socket.create_connection(("127.0.0.1", crowd.port), timeout=30)
            link.sendall(f"GET {crowd.url}events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            heard = b""
            while b"version" not in heard:
                heard += link.recv(65536)
                assert heard.startswith(b"HTTP/1.1 200"), heard
            self.links.register(link, selectors.EVENT_READ)

    def events(self, seconds):
        """How many have come since the last look, or come in this long. Each is a page's fetch."""
        count, end = 0, perf_counter() + seconds
        while (ready := self.links.select(max(end - perf_counter(), 0))) or perf_counter() < end:
            count += sum(key.fileobj.recv(65536).count(b"event: change") for key, _ in ready)
        return count

    def close(self):
        for key in self.links.get_map().values():
            key.fileobj.close()


def compare(report, name, times, most):
    small, large = (median(times[size]) for size in SIZES)
    said = f"{name} ({1000 * small:.1f} ms with 20, {1000 * large:.1f} ms with 200)"
    report.figure(said, large / small, "times as much", most)


def race(report, port):
    from crossfire_site.rooms.models import Exercise

    crowds = {size: Crowd(port, "race", size, numbers="1-5") for size in SIZES}
    streams = {size: Streams(crowd) for size, crowd in crowds.items()}
    status, refusal = Guest(port).try_to(crowds[200].url + "join/", name="One too many")
    assert (status, refusal["code"]) == (409, "room_full")
    for crowd in crowds.values():
        crowd.organiser.ask(crowd.url + "start/", {})
    while crowds[200].state()["status"] != "playing":
        sleep(0.5)
    assert streams[200].events(0) == 200, "not every page heard of the start"
    exercises = Exercise.objects.filter(room__key=crowds[20].url.split("/")[2])
    solutions = [exercise.content["solution"] for exercise in exercises]

    def lay(size, turn, tiles):
        """Each person has a board of their own turn, so that no board is solved twice."""
        person, board = crowds[size].people[turn % size], turn // size
        url = f"{crowds[size].url}boards/{board + 1}/lay/"
        return [person.ask(url, laid, **HTMX).seconds for laid in solutions[board][tiles]]

    moves, solves = defaultdict(list), defaultdict(list)
    for turn in range(MOVES):
        for size in SIZES:
            moves[size] += lay(size, turn, slice(-1))
    compare(report, "A race's move", moves, MAX_FOR_A_MOVE)
    report.figure(
        f"After {len(moves[200])} moves", streams[200].events(2), "fetches by 200 pages", 0
    )
    began = perf_counter()
    for turn in range(MOVES):
        for size in SIZES:
            solves[size] += lay(size, turn, slice(-1, None))
    compare(report, "A move that solves", solves, MAX_FOR_A_MOVE)
    fetches = streams[200].events(10)
    print(f"{MOVES} solves made 200 pages fetch {fetches} times in {perf_counter() - began:.0f} s.")
    for size, crowd in crowds.items():
        assert sum(one["points"] for one in crowd.state()["players"]) == MOVES
        streams[size].close()
    pages(crowds[200])


def pages(crowd):
    for name, who, path in [
        ("a player's page", crowd.people[0], ""),
        ("the organiser's page", crowd.organiser, ""),
        ("the projector", crowd.organiser, "projector/"),
    ]:
        seconds = median(who.ask(crowd.url + path, **HTMX).seconds for _ in range(9))
        print(f"With 200, an update of {name} takes {1000 * seconds:.0f} ms.")


def step(pair, random):
    """The seconds of one random step, if the match is not over."""
    for person, table in pair:
        view = json.loads(person.ask(table + "view.json").body)
        if view["legal"]:
            data = {"number": view["number"], "step": random.choice(view["legal"])}
            return [person.ask(table + "step/", data, **HTMX).seconds]
    return []


def swiss(report, port):
    crowds = {size: Crowd(port, "swiss", size) for size in SIZES}
    streams = [Streams(crowd) for crowd in crowds.values()]
    starts, moves, random = defaultdict(list), defaultdict(list), Random(1)
    for number in range(1, 5):
        for size, crowd in crowds.items():
            starts[size].append(crowd.organiser.ask(crowd.url + "start/", {}).seconds)
        tables = {size: crowd.tables() for size, crowd in crowds.items()}
        for turn in range(MOVES):
            for size in SIZES:  # at as many tables in each, so that the matches are equally far on
                moves[size] += step(tables[size][turn % 10], random)
        if number == 4:
            pages(crowds[200])
        for pair in [*tables[20], *tables[200]]:
            loser, table = random.choice(pair)
            loser.try_to(table + "resign/")
    compare(report, "A tournament's move", moves, MAX_FOR_A_MOVE)
    compare(report, "Starting a round", starts, MAX_FOR_A_START)
    for size, crowd in crowds.items():
        assert sum(one["points"] for one in crowd.state()["players"]) == 4 * size / 2
    for one in streams:
        one.close()


def main():
    report = Report()
    with rig("SQLite", limits="") as site:
        server = site.serve()
        race(report, server.port)
        swiss(report, server.port)
        kill_during_rounds(server)
    sys.exit(not report.is_met)


if __name__ == "__main__":
    main()
