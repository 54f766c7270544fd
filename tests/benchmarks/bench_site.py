"""What requests, streams and a large database cost, each beside an empty view of the same run."""

import json
import re
import resource
import socket
import sys
from collections import defaultdict
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter, sleep
from urllib.parse import urlencode

from tests.benchmarks.rig import member_headers, on_both_databases, rig
from tests.support import HTMX

MATCHES = 8
STREAMS = 2000
CHEAP_PAGES = {
    "/healthz": ("/healthz", 3),
    "A challenge's page": ("/puzzles/40/", 12),
    "The list of challenges": ("/puzzles/", 15),
}
"""Each with the most that it may cost, in empty views."""
PAGES = {
    "the lobby": "/cards/",
    "a profile": "/players/Ann/",
    "the leaderboard": "/cards/leaderboard/",
    "the challenge list": "/puzzles/",
}


class Visitor:
    def __init__(self, port, headers):
        self.port, self.headers, self.link = port, headers, HTTPConnection("127.0.0.1", port)
        self.used = 0

    def ask(self, url, data=None, may_refuse=False, **more):
        """The answer, with how many `seconds` it took."""
        if perf_counter() - self.used > 3:  # the server closes an idle connection
            self.link.close()
            self.link.connect()
        kinds = {"Content-Type": "application/x-www-form-urlencoded", "Accept-Encoding": "gzip"}
        headers = self.headers | ({} if url.endswith(".json") else kinds) | more
        start = perf_counter()
        self.link.request(
            "GET" if data is None else "POST", url, data and urlencode(data).encode(), headers
        )
        answer = self.link.getresponse()
        answer.body = answer.read()
        self.used = perf_counter()
        answer.seconds = self.used - start
        assert answer.status < (500 if may_refuse else 400), (url, answer.status)
        return answer

    def bare(self):
        """The unit: an empty view with no middleware, on the same server."""
        return self.ask("/bare").seconds


def start(host, friend, **terms):
    url = host.ask("/cards/new/", {"opponent": "friend", **terms}).headers["Location"]
    friend.ask(url + "join/", {})
    return url


def steps(url, players, random):
    """Each turn's player, their opponent, and the step to send."""
    while True:
        views = [json.loads(player.ask(url + "view.json").body) for player in players]
        if views[0]["result"]:
            return
        seat = bool(views[1]["legal"])
        step = {"number": views[seat]["number"], "step": random.choice(views[seat]["legal"])}
        yield players[seat], views[seat]["version"] + 1, step


class Report:
    is_met = True

    def figure(self, name, value, unit, most):
        self.is_met &= value <= most
        print(
            f"{name}: {value:.2f} {unit} (at most {most:.4g}{'' if value <= most else ': MISSED'})",
            flush=True,
        )


def requests(report, players):
    from puzzles.models import Challenge

    times, random, [host, _] = defaultdict(list), Random(1), players
    for _ in range(MATCHES):
        url, taken = start(*players, time="10+20", rated="on"), []
        for player, _, step in steps(url, players, random):
            times["bare"].append(player.bare())
            taken.append(player.ask(url + "step/", step, **HTMX).seconds)
        times["step"] += taken
        times["early"] += taken[:10]
        times["late"] += taken[-11:-1]
    for challenge in Challenge.objects.filter(number__lte=30):
        for number, laid in enumerate(challenge.solution, 1):
            move = {"number": number, "action": "lay", "values": laid, "time": 0, "offset": 0}
            queue = {"version": 1, "edition": challenge.fingerprint, "run": "a", "moves": [move]}
            sent = {"queue": json.dumps(queue)}
            times["bare beside tiles"].append(host.bare())
            times["tile"].append(
                host.ask(f"/puzzles/{challenge.number}/moves/", sent, **HTMX).seconds
            )
    for _ in range(100):
        for name, (url, _) in CHEAP_PAGES.items():
            times[f"bare beside {name}"].append(host.bare())
            times[name].append(host.ask(url).seconds)
    usual = {name: median(values) for name, values in times.items()}
    print(f"An empty view: {1000 * usual['bare']:.2f} ms")
    for name, (_, most) in CHEAP_PAGES.items():
        report.figure(name, usual[name] / usual[f"bare beside {name}"], "empty views", most)
    report.figure("A step with its partial", usual["step"] / usual["bare"], "empty views", 15)
    report.figure("Laying a tile", usual["tile"] / usual["bare beside tiles"], "empty views", 15)
    report.figure("A late step", usual["late"] / usual["early"], "early ones", 1.5)


def open_stream(port, url):
    link = socket.create_connection(("127.0.0.1", port), timeout=30)
    link.sendall(f"GET {url}events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    hear(link, 0)
    return link


def hear(link, version):
    while data := link.recv(65536):
        if any(int(one) >= version for one in re.findall(rb'"version": (\d+)', data)):
            return
    raise AssertionError("a stream ended")


def held_by(server):
    """Its memory in KB, its threads, and its connections to the database."""
    from django.db import connection

    sleep(2)
    folder = Path(f"/proc/{server.process.pid}")
    status = dict(re.findall(r"(\w+):\s+(\d+)", (folder / "status").read_text()))
    if connection.vendor == "sqlite":
        links = sum(file.resolve().suffix == ".sqlite3" for file in (folder / "fd").iterdir())
    else:
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM pg_stat_activity WHERE datname IS NOT NULL")
            [links] = cursor.fetchone()
    return int(status["VmRSS"]), int(status["Threads"]), links


def streams(report, players, server, database):
    """The steps go to one process, and all the streams are on another."""
    idle = [start(*players) for _ in range(STREAMS // 10)]
    links = [open_stream(server.port, url) for url in idle[:20]]
    before = held_by(server)
    links += [open_stream(server.port, idle[n % len(idle)]) for n in range(STREAMS)]
    memory, threads, connections = (b - a for a, b in zip(before, held_by(server), strict=True))
    report.figure("An idle stream", memory / STREAMS, "KB", 32)
    report.figure(f"{STREAMS} idle streams", threads, "more threads", 2)
    report.figure(f"{STREAMS} idle streams", connections, "more database connections", 2)
    bare, delays, random = [], [], Random(2)
    for url in (start(*players) for _ in range(4)):
        opponent = open_stream(server.port, url)
        for player, version, step in steps(url, players, random):
            bare.append(player.bare())
            sent = perf_counter()
            player.ask(url + "step/", step, **HTMX)
            hear(opponent, version)
            delays.append(perf_counter() - sent)
    most = 100 + (0.1 / median(bare) if database == "SQLite" else 0)
    report.figure(
        "From a step sent to its event, at p95",
        quantiles(delays, n=20)[-1] / median(bare),
        "empty views",
        most,
    )
    began = perf_counter()
    server.process.terminate()
    server.process.wait()
    report.figure("SIGTERM with those streams open", perf_counter() - began, "seconds", 2)


def grow(players, matches):
    """Add members with ratings and progress, and copies of a real finished match between them."""
    from django.db import connection, transaction

    from cardgame.models import Match, Rating, RatingChange
    from crossfire_site.accounts.models import Player, User
    from puzzles.models import Challenge, Progress

    model, random = Match.objects.exclude(result="").order_by("pk")[0], Random(players)
    solved = list(Challenge.objects.filter(number__lte=5).values_list("fingerprint", flat=True))
    copied = ", ".join(
        f'"{one.column}"'
        for one in Match._meta.concrete_fields
        if one.name not in ("id", "code", "south", "north")
    )
    table = Match._meta.db_table
    copy = f"INSERT INTO {table} (code, south_id, north_id, {copied}) "
    copy += f"SELECT %s, %s, %s, {copied} FROM {table} WHERE id = {model.pk}"
    with transaction.atomic(), connection.cursor() as cursor:
        users = User.objects.bulk_create(User(username=f"m{players}-{n}") for n in range(players))
        made = Player.objects.bulk_create(Player(user=user) for user in users)
        Rating.objects.bulk_create(
            Rating(player=one, points=random.randint(800, 1600)) for one in made
        )
        Progress.objects.bulk_create(
            Progress(player=one, fingerprint=key, outcome=3) for one in made for key in solved
        )
        last = Match.objects.latest("pk").pk
        cursor.executemany(
            copy,
            [
                (f"{players}-{n}", *(one.pk for one in random.sample(made, 2)))
                for n in range(matches)
            ],
        )
        added = Match.objects.filter(pk__gt=last).values_list("pk", "south", "north")
        RatingChange.objects.bulk_create(
            RatingChange(match_id=pk, player_id=one, before=1000, after=1010)
            for pk, *seats in added
            for one in seats
        )
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as autovacuum would have done
        connection.cursor().execute("CHECKPOINT")


def pages(visitor):
    times = defaultdict(list)
    for _ in range(40):
        for name, url in PAGES.items():
            times[name].append(visitor.ask(url).seconds)
            times["bare"].append(visitor.bare())
    return {name: median(times[name]) / median(times["bare"]) for name in PAGES}


def scale(report, visitor):
    grow(1000, 10_000)
    small = pages(visitor)
    grow(9000, 90_000)
    for name, large in pages(visitor).items():
        said = f"With 100,000 matches, {name} ({large:.1f} empty views)"
        report.figure(said, large / small[name], "times as long as with a tenth", 1.5)


def measure(database):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    report = Report()
    with rig(database) as site:
        port = site.serve("--no-worker").port
        ann, bob, cat, dan = (
            Visitor(port, member_headers(name)) for name in ("Ann", "Bob", "Cat", "Dan")
        )
        requests(report, [ann, bob])
        if "--requests" not in sys.argv:
            streams(report, [cat, dan], site.serve("--no-worker"), database)
            scale(report, ann)
    sys.exit(not report.is_met)


if __name__ == "__main__":
    on_both_databases(measure)
