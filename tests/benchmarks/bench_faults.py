"""Clients play while processes are killed and the database is restarted. Then all is checked.

A client looks at its match only when an event tells it to, or after a failure of its own, so a
lost event shows as a stall.
"""

import asyncio
import json
import sys
from collections import Counter
from itertools import cycle
from random import Random

import httpx

from tests.benchmarks.rig import member_headers, on_both_databases, rig

PAIRS = 4
STALL_SECONDS = 45


class Away(Exception):
    pass


class Run:
    def __init__(self, ports, least_steps, least_faults):
        self.ports, self.least_steps, self.least_faults = ports, least_steps, least_faults
        self.random = Random(1)
        self.acknowledged, self.last_views, self.problems = [], [], []
        self.faults, self.failures = Counter(), Counter()

    @property
    def is_enough(self):
        has_steps = len(self.acknowledged) >= self.least_steps
        return bool(self.problems) or (has_steps and self.faults.total() >= self.least_faults)

    def address(self, url):
        return f"http://127.0.0.1:{self.random.choice(self.ports)}{url}"

    def check(self, answer):
        if answer.status_code >= 500:
            if answer.status_code != 503:
                self.problems.append(f"{answer.status_code} from {answer.url.path.split('/')[-2]}")
            raise Away(answer.status_code)
        return answer

    async def insist(self, request, url, **options):
        """Until some server answers."""
        while True:
            try:
                return self.check(await request(self.address(url), **options))
            except (httpx.TransportError, Away) as error:
                await self.pause(error)

    async def pause(self, error):
        self.failures["503" if isinstance(error, Away) else "no answer"] += 1
        await asyncio.sleep(0.2)

    async def sit(self, client, url):
        seen = -1
        async with asyncio.timeout(STALL_SECONDS) as stall:
            while True:
                try:
                    async with client.stream("GET", self.address(url + "events")) as stream:
                        async for line in self.check(stream).aiter_lines():
                            if line.startswith("data:") and json.loads(line[5:])["version"] > seen:
                                view = await self.look(client, url)
                                seen = view["version"]
                                stall.reschedule(asyncio.get_running_loop().time() + STALL_SECONDS)
                                if view["status"] == "over":
                                    return self.last_views.append((url, view))
                except (httpx.TransportError, Away) as error:
                    await self.pause(error)

    async def look(self, client, url):
        """Play if it is this client's turn. A step with no answer is sent again, as it was."""
        view = (await self.insist(client.get, url + "view.json")).json()
        if view["legal"]:
            step = {"number": view["number"], "step": self.random.choice(view["legal"])}
            answer = await self.insist(client.post, url + "step/", data=step)
            if answer.status_code == 302:
                self.acknowledged.append((url.split("/")[2], step["number"], step["step"]))
            elif answer.status_code != 409:
                self.problems.append(f"a legal step got {answer.status_code}")
        return view

    async def play(self, *members):
        """Two members play rated matches with clocks. One alone plays the cadet."""
        clients = [httpx.AsyncClient(headers=one, timeout=60, trust_env=False) for one in members]
        terms = (
            {"opponent": "friend", "rated": "on", "time": "10+20"}
            if clients[1:]
            else {"opponent": "cadet"}
        )
        while not self.is_enough:
            url = (await self.insist(clients[0].post, "/cards/new/", data=terms)).headers[
                "location"
            ]
            await self.insist(clients[-1].post, url + "join/")
            try:
                await asyncio.gather(*(self.sit(client, url) for client in clients))
            except TimeoutError:
                self.problems.append("a client stalled")
                return

    async def disturb(self, faults):
        """Spread over the steps, so that each fault meets requests in flight."""
        for name, fault in cycle(faults):
            due = self.least_steps * (self.faults.total() + 1) / (self.least_faults + 1)
            await asyncio.sleep(0.5 + self.random.random())
            while len(self.acknowledged) < due and not self.is_enough:
                await asyncio.sleep(0.05)
            if self.problems or self.faults.total() >= self.least_faults:
                return
            await asyncio.to_thread(fault)
            self.faults[name] += 1


def kill(process):
    return lambda: (process.kill(), process.start())


def restart(cluster, mode):
    return lambda: (cluster.stop(mode), cluster.start())


def audit(run):
    from django.db import connection

    from cardgame.engine.positions import write_snapshot
    from cardgame.models import Match, PlayedStep, Rating, RatingChange
    from cardgame.selectors import record_from

    connection.close()
    stored = Counter(PlayedStep.objects.values_list("match__code", "number", "text"))
    for step, times in Counter(run.acknowledged).items():
        if (stored[step], times) != (1, 1):
            yield f"a step was acknowledged {times} times, and stored {stored[step]} times"
    known = {url.split("/")[2] for url, _ in run.last_views}
    # A request for a match whose answer was lost leaves one that nobody has sat down to.
    played = Match.objects.filter(code__in=known | {code for code, _, _ in run.acknowledged})
    for match in played:
        record = record_from(match)
        if write_snapshot(record.replay()) != match.snapshot or len(record.steps) != match.number:
            yield f"{match} does not replay to its position"
        if match.status != "over" or match.stop:
            yield f"{match} did not reach its battle"
        if RatingChange.objects.filter(match=match).count() != 2 * match.is_rated:
            yield f"{match} was not rated once"
    for rating in Rating.objects.all():
        changes = list(RatingChange.objects.filter(player=rating.player).order_by("pk"))
        chain = [1000, *(change.after for change in changes)]
        if (
            chain != [*(one.before for one in changes), rating.points]
            or len(changes) != rating.matches
        ):
            yield "a rating is not the sum of its changes"
    ends = {match.get_absolute_url(): (match.number, match.result) for match in played}
    for url, view in run.last_views:
        if (view["number"], view["result"]) != ends[url]:
            yield "a client did not see the end"
    print(f"{len(run.acknowledged)} steps acknowledged, in {len(played)} matches")


def measure(database, least_steps, least_faults):
    with rig(database) as site:
        servers = [site.serve("--no-worker") for _ in range(2 if site.cluster else 1)]
        worker = site.run("work", "bots")
        faults = [("web process killed", kill(servers[0])), ("worker killed", kill(worker))]
        if site.cluster:
            faults += [
                ("PostgreSQL crashed", restart(site.cluster, "immediate")),
                ("web process killed", kill(servers[1])),
                ("PostgreSQL restarted", restart(site.cluster, "fast")),
            ]
        members = [member_headers(f"member{n}") for n in range(2 * PAIRS + 1)]
        run = Run([server.port for server in servers], least_steps, least_faults)

        async def everything():
            tables = (run.play(*members[n : n + 2]) for n in range(0, len(members), 2))
            await asyncio.gather(run.disturb(faults), *tables)

        asyncio.run(everything())
        problems = Counter([*run.problems, *audit(run)])
        print(f"{run.faults.total()} faults: {dict(run.faults)}")
        print(f"Requests that failed, and were sent again: {dict(run.failures)}")
        print(f"Problems: {dict(problems) or 'none'}", flush=True)
    sys.exit(bool(problems))


if __name__ == "__main__":
    on_both_databases(measure, *((400, 5) if "--short" in sys.argv else (10_000, 50)))
