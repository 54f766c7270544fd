"""Guests in a room, over real connections."""

import json
from collections import defaultdict
from http.cookies import SimpleCookie

from tests.benchmarks.bench_site import Visitor
from tests.benchmarks.rig import TOKEN


class Guest(Visitor):
    def __init__(self, port):
        super().__init__(port, {"Cookie": f"csrftoken={TOKEN}", "X-CSRFToken": TOKEN})
        self.cookies = {"csrftoken": TOKEN}

    def ask(self, *args, **options):
        """It keeps the cookies that it is given."""
        answer = super().ask(*args, **options)
        for header in answer.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: one.coded_value for name, one in SimpleCookie(header).items()}
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        self.headers |= {"Cookie": cookies, "X-CSRFToken": self.cookies["csrftoken"]}
        return answer

    def arrive(self, url, **data):
        """A first write, which makes them a guest."""
        return self.ask(url, data)

    def twin(self):
        """Another tab of their browser."""
        other = Guest(self.port)
        other.cookies, other.headers = dict(self.cookies), dict(self.headers)
        return other

    def status_of(self, url, data=None, **headers):
        """Whatever it is."""
        try:
            return self.ask(url, data, may_refuse=True, **headers).status
        except AssertionError as error:
            _url, status = error.args[0]
            return status

    def try_to(self, url, **data):
        """The status, and the refusal if there is one."""
        answer = self.ask(url, data, may_refuse=True, Accept="application/json")
        return answer.status, json.loads(answer.body) if answer.status >= 400 else None


class Crowd:
    def __init__(self, port, kind, size, **terms):
        self.port, self.organiser = port, Guest(port)
        self.url = self.organiser.arrive("/rooms/new/", kind=kind, **terms).headers["Location"]
        self.people = [Guest(port) for _ in range(size)]
        for number, person in enumerate(self.people):
            person.arrive(self.url + "join/", name=f"Person {number}")

    def state(self, person=None):
        return json.loads((person or self.organiser).ask(self.url + "room.json").body)

    def tables(self):
        """For each match, its two people, each with its path."""
        found = defaultdict(list)
        for person in self.people:
            if table := self.state(person)["match"]:
                found[table].append((person, table))
        return list(found.values())
