"""Kill the server while it pairs a round, and while results come in. Then count everything."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from random import Random
from time import sleep

from tests.benchmarks.room_people import Crowd

PEOPLE = 61
ROUNDS = 4
KILL_SECONDS = 0.15
"""A kill falls at a random moment within this long of the request."""


def insist(person, url, **data):
    """Send it until it is answered. Say whether it had to be sent again."""
    is_repeat = False
    while True:
        try:
            status, _refusal = person.try_to(url, **data)
        except (OSError, HTTPException):
            is_repeat = True
            person.link.close()
            sleep(0.1)
        else:
            assert status == 302 or (status == 409 and is_repeat), (url, status)
            return is_repeat


def kill_during_rounds(server):
    crowd, random = Crowd(server.port, "swiss", PEOPLE, rounds=ROUNDS), Random(1)
    names = {person: f"Person {number}" for number, person in enumerate(crowd.people)}
    expected, met, cut_short = Counter(), Counter(), Counter()

    def killed_during(what, requests):
        with ThreadPoolExecutor(4) as pool:
            sent = [pool.submit(insist, person, url, **data) for person, url, data in requests]
            sleep(random.uniform(0, KILL_SECONDS))
            server.kill()
            server.start()
            cut_short[what] += sum(one.result() for one in sent)
        for person in (crowd.organiser, *crowd.people):
            person.link.close()

    for number in range(1, ROUNDS + 1):
        killed_during("starts", [(crowd.organiser, crowd.url + "start/", {})])
        state = crowd.state()
        assert state["round"] == number, "a round was lost, or paired twice"
        seated = [name for pair in state["pairings"] for name in pair if name]
        assert sorted(seated) == sorted(names.values())
        met.update(frozenset(pair) for pair in state["pairings"])
        expected.update(south for south, north in state["pairings"] if north is None)
        tables = [random.sample(pair, 2) for pair in crowd.tables()]
        expected.update(names[winner] for (winner, _table), _loser in tables)
        resignations = [(loser, table + "resign/", {}) for _winner, (loser, table) in tables]
        killed_during("results", resignations)
        points = Counter({one["name"]: one["points"] for one in crowd.state()["players"]})
        assert points == expected, "a result was lost, or counted twice"
    assert max(met.values()) == 1, "a pair met twice, or someone had a second bye"
    _check_no_stray_match(crowd.url)
    print(
        f"{2 * ROUNDS} kills cut short {cut_short['starts']} starts and {cut_short['results']} "
        f"resignations. All {expected.total()} results count once, and no round was paired twice."
    )


def _check_no_stray_match(url):
    from cardgame.models import Match

    assert Match.objects.filter(event_url=url).count() == ROUNDS * (PEOPLE // 2)
