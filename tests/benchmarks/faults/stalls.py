"""The database stalls just as one player's time, and another's absence, run out."""

import asyncio
import time
from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from tests.benchmarks.faults.clients import Visitor, code_of

SECONDS_LEFT = 3
TOLERANCE = 1.5
"""Seconds for a request to cross from this busy process to the busy server."""


async def on_database(job):
    def run():
        try:
            return job()
        finally:
            connection.close()

    return await asyncio.to_thread(run)


def row_of(url):
    from cardgame.models import Match

    return Match.objects.filter(code=code_of(url))


def ending_step(view):
    return next(step for step in view["legal"] if step.startswith(("build", "draw")))


class Brink:
    """Two members, whose matches are brought to the edge of a flag and of a claim."""

    def __init__(self, run, pair):
        self.run, self.pair = run, pair

    @classmethod
    async def of(cls, run, names):
        return cls(run, [await Visitor(run).sign_in(next(names)) for _ in range(2)])

    async def open_match(self):
        """Both have had a turn. It gives the address, south, who is to move, and north."""
        url = await self.pair[0].invite(self.pair[1], time="5+10")
        is_south = (await self.pair[0].view(url))["seat"] == "south"
        south, north = self.pair if is_south else self.pair[::-1]
        for number, mover in enumerate((south, north)):
            await mover.step(url, number, ending_step(await mover.view(url)))
        return url, south, north

    def wind_on(self, flagging, claiming, seconds):
        from cardgame.models.matches import GONE

        edge = timezone.now() + timedelta(seconds=seconds)
        row_of(flagging).update(deadline=edge, seconds=[seconds, 300])
        row_of(claiming).update(south_seen=edge - GONE)

    async def show_that_both_can_be_lost(self):
        """Without this, the stalls would prove nothing."""
        (flagging, watcher, _), (claiming, _, claimer) = [await self.open_match() for _ in range(2)]
        await on_database(lambda: self.wind_on(flagging, claiming, 0))
        await claimer.post(claiming + "claim/")
        async with asyncio.timeout(60):
            while (await watcher.view(flagging))["status"] != "over":
                await asyncio.sleep(0.2)
        for url, stop in ((flagging, "flag"), (claiming, "claimed")):
            self.run.endings[code_of(url)].add(stop)
            view = await watcher.view(url)
            self.run.expect(view["stop"] == stop, f"no {stop} when one was due")

    def hold(self, seconds, flagging, claiming, is_held):
        """Let reads through, and no write to a match."""
        with transaction.atomic():
            if connection.vendor == "postgresql":
                connection.cursor().execute("LOCK TABLE cardgame_match IN EXCLUSIVE MODE")
            # These are seen only once the lock is let go, so that waiting for it uses none of them.
            self.wind_on(flagging, claiming, SECONDS_LEFT)
            is_held()
            time.sleep(seconds)

    async def stall(self, seconds):
        flagging, mover, waiter = await self.open_match()
        claiming, absent, claimer = await self.open_match()
        step = ending_step(await mover.view(flagging))
        loop, held = asyncio.get_running_loop(), asyncio.Event()

        async def too_late(visitor, url, **data):
            await asyncio.sleep(SECONDS_LEFT + 1)
            await visitor.post(url, **data)

        async def step_in_time():
            answer = await mover.step(flagging, 2, step)
            self.run.expect(answer.is_redirect, "a step that was sent in time was refused")
            south, north = (await mover.view(flagging))["clocks"]["seconds"]
            due = SECONDS_LEFT + 10
            self.run.expect(due - TOLERANCE < south <= due, "a stall changed the mover's time")
            self.run.expect(300 - 2 * TOLERANCE < north <= 300, "a stall changed the other's time")

        def is_held():
            loop.call_soon_threadsafe(held.set)

        holding = asyncio.create_task(
            on_database(lambda: self.hold(seconds, flagging, claiming, is_held))
        )
        await held.wait()
        await asyncio.gather(
            holding,
            step_in_time(),
            absent.post(claiming + "here/"),
            too_late(waiter, flagging + "say/", phrase="moment"),
            too_late(claimer, claiming + "claim/"),
        )
        for url in (flagging, claiming):
            self.run.endings[code_of(url)].add("resigned")
            await mover.post(url + "resign/")
