"""Visitors who send each request again until it is answered, and the notes of what they did."""

import asyncio
from collections import Counter, defaultdict
from random import Random

import httpx

from tests.support import PASSWORD


class Away(Exception):
    pass


class Run:
    def __init__(self, ports, least_steps, least_faults):
        self.ports, self.least_steps, self.least_faults = ports, least_steps, least_faults
        self.random = Random(1)
        self.steps = 0
        self.acknowledged = defaultdict(list)  # by match and number, in the order sent
        self.taken_back = Counter()  # likewise
        self.endings = defaultdict(set)  # by match, the stops that its players asked for
        self.last_views, self.problems = [], []
        self.faults, self.failures, self.events = Counter(), Counter(), Counter()

    @property
    def is_enough(self):
        has_steps = self.steps >= self.least_steps
        return bool(self.problems) or (has_steps and self.faults.total() >= self.least_faults)

    def happens(self, chance):
        return self.random.random() < chance

    def expect(self, is_so, problem):
        if not is_so:
            self.problems.append(problem)


def code_of(url):
    return url.split("/")[2]


class Visitor:
    def __init__(self, run):
        self.run = run
        self.http = httpx.AsyncClient(timeout=60, trust_env=False)
        self.is_repeat = False  # whether the last request had been sent before

    def address(self, url):
        return f"http://127.0.0.1:{self.run.random.choice(self.run.ports)}{url}"

    def check(self, answer):
        if answer.status_code >= 500:
            route = answer.url.path.split("/")[-2]
            self.run.expect(answer.status_code == 503, f"{answer.status_code} from {route}")
            raise Away(answer.status_code)
        return answer

    async def pause(self, error):
        self.run.failures["503" if isinstance(error, Away) else "no answer"] += 1
        await asyncio.sleep(0.2)

    async def _insist(self, method, url, **options):
        is_repeat = False
        while True:
            if method == "POST":  # afresh, as a page does: a failed sign-in may have replaced it
                token = self.http.cookies["csrftoken"]
                options["headers"] = {"X-CSRFToken": token, "Accept": "application/json"}
            try:
                answer = self.check(await self.http.request(method, self.address(url), **options))
            except (httpx.TransportError, Away) as error:
                is_repeat = True
                await self.pause(error)
            else:
                self.is_repeat = is_repeat
                return answer

    async def get(self, url):
        return await self._insist("GET", url)

    async def post(self, url, **data):
        return await self._insist("POST", url, data=data)

    async def view(self, url):
        return (await self.get(url + "view.json")).json()

    async def step(self, url, number, text):
        answer = await self.post(url + "step/", number=number, step=text)
        if answer.is_redirect:
            self.run.acknowledged[code_of(url), number].append(text)
            self.run.steps += 1
        return answer

    async def arrive(self):
        """As a new guest."""
        self.http.cookies.clear()
        await self.get("/cards/")
        return self

    async def sign_in(self, name):
        await self.get("/account/sign-in/")
        answer = await self.post("/account/sign-in/", username=name, password=PASSWORD)
        self.run.expect(answer.is_redirect, f"a sign-in got {answer.status_code}")
        return self

    async def invite(self, other, **terms):
        url = (await self.post("/cards/new/", **terms)).headers["location"]
        await other.post(url + "join/")
        return url
