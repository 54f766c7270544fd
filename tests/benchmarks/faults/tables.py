"""Matches played with offers, takebacks, false claims, sign-ins and deletions.

A player looks at their match only when an event tells them to, or after a failure of their own, so
a lost event shows as a wait with no end.
"""

import asyncio
import json

import httpx

from tests.benchmarks.faults.clients import Away, Visitor, code_of
from tests.support import PASSWORD

PATIENCE_SECONDS = 90
ACCEPTED = {"takeback": 0.7, "draw": 0.05}
"""How often each kind of offer is accepted."""


class Seated:
    def __init__(self, visitor, url, is_rated=False, faces_bot=False):
        self.visitor, self.run, self.url = visitor, visitor.run, url
        self.is_rated, self.faces_bot = is_rated, faces_bot
        self.has_asked = set()

    async def play(self, until=None):
        """To the end, or until so many steps have been played."""
        seen = -1
        async with asyncio.timeout(PATIENCE_SECONDS) as patience:
            while True:
                try:
                    address = self.visitor.address(self.url + "events")
                    async with self.visitor.http.stream("GET", address) as stream:
                        async for line in self.visitor.check(stream).aiter_lines():
                            if not line.startswith("data:"):
                                continue
                            if json.loads(line[5:])["version"] <= seen:
                                continue
                            view = await self.visitor.view(self.url)
                            seen = view["version"]
                            if view["status"] == "over":
                                self.run.last_views.append((self.url, view))
                                return
                            if until is not None and view["number"] >= until:
                                return
                            await self.look(view)
                            now = asyncio.get_running_loop().time()
                            patience.reschedule(now + PATIENCE_SECONDS)
                except (httpx.TransportError, Away) as error:
                    await self.visitor.pause(error)

    async def look(self, view):
        self.run.expect(view["seat"], "a player lost their seat")
        if self.run.happens(0.05):
            await self.visitor.post(self.url + "here/")
        if self.run.happens(0.02):
            await self.visitor.post(self.url + "claim/")
            self.run.events["false claims"] += 1
        offer = view["offer"]
        if offer and offer["by"] != view["seat"]:
            await self.answer(view)
        elif offer:
            self.run.expect(offer["of"] in self.has_asked, "an offer was made that nobody meant")
            if self.run.happens(0.4):  # to cross with the answer
                await self.visitor.post(self.url + "decline/", offer=view["offer_id"])
        elif view["legal"]:
            await self.step(view)

    async def step(self, view):
        text = self.run.random.choice(view["legal"])
        answer = await self.visitor.step(self.url, view["number"], text)
        if not answer.is_redirect:
            code = answer.json()["code"]
            self.run.expect(code in ("stale_step", "match_over"), f"a legal step got {code}")
        elif self.faces_bot:
            return
        elif not self.is_rated and text.startswith(("move", "end")) and self.run.happens(0.2):
            await self.ask("takeback", view)
        elif self.run.happens(0.04):
            self.want_draw(view)
            await self.ask("draw", view)

    async def ask(self, kind, view):
        self.has_asked.add(kind)
        asked = await self.visitor.post(f"{self.url}{kind}/", ask=view["number"] + 1)
        self.run.events["offers"] += asked.is_redirect

    def want_draw(self, view):
        endings = self.run.endings[code_of(self.url)]
        endings.add(f"a draw for {view['seat']}")
        if endings >= {"a draw for south", "a draw for north"}:
            endings.add("agreed")

    async def answer(self, view):
        kind, code = view["offer"]["of"], code_of(self.url)
        route = kind if self.run.happens(ACCEPTED[kind]) else "decline"
        if route == "draw":
            self.want_draw(view)
        answer = await self.visitor.post(f"{self.url}{route}/", offer=view["offer_id"])
        self.run.events["late answers"] += not answer.is_redirect
        if route == "takeback" and (answer.is_redirect or self.visitor.is_repeat):
            self.run.taken_back[code, view["number"] - 1] += 1
            self.run.events["takebacks"] += answer.is_redirect


async def rated(run, names):
    pair = [await Visitor(run).sign_in(next(names)) for _ in range(2)]
    while not run.is_enough:
        url = await pair[0].invite(pair[1], rated="on", time="10+20")
        await asyncio.gather(*(Seated(one, url, is_rated=True).play() for one in pair))


async def against_a_bot(run, names):
    visitor = await Visitor(run).sign_in(next(names))
    while not run.is_enough:
        url = await visitor.invite(visitor, opponent="cadet")
        await Seated(visitor, url, faces_bot=True).play()


async def with_a_sign_in(run, names):
    """A guest signs in, in the middle of an unrated match."""

    async def play_and_sign_in(seated):
        await seated.play(until=run.random.randrange(2, 30))
        await guest.sign_in(name)
        run.events["sign-ins"] += 1
        await seated.play()

    host, guest, name = await Visitor(run).sign_in(next(names)), Visitor(run), next(names)
    while not run.is_enough:
        await guest.arrive()
        await guest.post("/puzzles/1/restart/")  # this makes the guest, and can safely be repeated
        url = await host.invite(guest, time="5+10")
        await asyncio.gather(Seated(host, url).play(), play_and_sign_in(Seated(guest, url)))


async def with_a_deletion(run, names):
    """A member deletes their account just as their opponent resigns a rated match."""

    async def resign(url):
        await asyncio.sleep(run.random.random() / 20)
        await stayer.post(url + "resign/")

    stayer, leaver = await Visitor(run).sign_in(next(names)), Visitor(run)
    while not run.is_enough:
        await leaver.arrive()
        await leaver.sign_in(next(names))
        url = await stayer.invite(leaver, rated="on", time="10+20")
        await asyncio.gather(*(Seated(one, url, True).play(until=30) for one in (stayer, leaver)))
        run.endings[code_of(url)].add("resigned")
        await asyncio.gather(leaver.post("/account/delete/", password=PASSWORD), resign(url))
        run.events["deletions"] += 1
        await Seated(stayer, url).play()
