"""A full room acts at once: racers lay their tiles with no pause, and players come to a round."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter, sleep

from tests.benchmarks.room_people import Crowd
from tests.support import HTMX


def _together(name, crowd, job):
    """`job` gives the statuses of one person's requests."""
    began = perf_counter()
    with ThreadPoolExecutor(len(crowd.people)) as pool:
        statuses = Counter(status for own in pool.map(job, crowd.people) for status in own)
    print(
        f"{name}: {statuses[200]} of {statuses.total()} served, in {perf_counter() - began:.0f} s"
    )
    return [f"{name}: {count} got {status}" for status, count in statuses.items() if status != 200]


def rush(port, size):
    """The problems that were found."""
    from crossfire_site.rooms.models import Exercise

    race = Crowd(port, "race", size, numbers="1")
    race.organiser.ask(race.url + "start/", {})
    swiss = Crowd(port, "swiss", size)
    while race.state()["status"] != "playing":
        sleep(0.5)
    solution = Exercise.objects.get(room__key=race.url.split("/")[2]).content["solution"]

    def solve(person):
        board = race.url + "boards/1/"
        opened = person.status_of(board)
        return [opened, *(person.status_of(board + "lay/", laid, **HTMX) for laid in solution)]

    yield from _together(f"{size} racers", race, solve)
    if (solved := sum(one["points"] for one in race.state()["players"])) != size:
        yield f"{solved} of {size} racers finished"

    def sit_down(person):
        table = person.ask(swiss.url, **HTMX).headers["HX-Redirect"]
        return [person.status_of(table), person.status_of(table + "here/", {})]

    swiss.organiser.ask(swiss.url + "start/", {})
    yield from _together(f"{size} come to their tables", swiss, sit_down)
