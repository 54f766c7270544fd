"""Two things are done to a room or its class at nearly one moment, in pairs drawn at random."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations_with_replacement
from time import sleep

from tests.benchmarks.room_people import Guest
from tests.support import HTMX, PASSWORD

MAX_GAP = 0.08


class Scene:
    """A room of three that is under way. The first has one tile to go, or a match is in play."""

    def __init__(self, port, kind, has_class, member):
        from crossfire_site.rooms.models import Room

        self.port, self.member = port, member
        self.organiser, self.people = Guest(port), [Guest(port) for _ in range(3)]
        terms = {"kind": kind, "numbers": "901-902"}
        if has_class:
            self._make_class()
            terms["class"] = self.school
        self.url = self.organiser.arrive("/rooms/new/", **terms).headers["Location"]
        if not has_class:
            for number, person in enumerate(self.people):
                person.arrive(self.url + "join/", name=f"Person {number}")
        self.organiser.ask(self.url + "start/", {})
        self.room = Room.objects.get(key=self.url.split("/")[2])
        self.place = f"{self.url}people/{self.room.places.first().pk}/"
        self.own_code = self.room.places.first().own_code
        if self.room.is_tournament:
            self.pairing = f"{self.url}pairings/{self.room.pairings.first().pk}/"
            self.table = self.room.pairings.first().match.get_absolute_url()
        else:
            first, self.last_tile = self.room.exercises.first().content["solution"]
            self.people[0].ask(self.url + "boards/1/lay/", first)

    def _make_class(self):
        made = self.organiser.arrive("/classes/new/", title="4B", names="Ann\nBob\nCy")
        self.school = made.headers["Location"]
        self.pupils = json.loads(self.organiser.ask(self.school + "class.json").body)["pupils"]
        self.pupil = f"{self.school}pupils/{self.pupils[0]['id']}/"
        for person, pupil in zip(self.people, self.pupils, strict=True):
            person.arrive("/classes/enter/", code=pupil["code"])

    def results_now(self):
        plain = {"Accept-Encoding": "identity"}
        return self.organiser.twin().ask(self.url + "results.csv", **plain).body

    def actions(self):
        """By name: who does it, the address, and what they post, if anything."""
        url, organiser, first = self.url, self.organiser, self.people[0]
        signing_in = {"username": self.member, "password": PASSWORD}
        return {
            "look": (first, url, None),
            "watch": (organiser, url, None),
            "results": (organiser, url + "results.csv", None),
            "finish": (organiser, url + "finish/", {"in_play": "draw"}),
            "again": (organiser, url + "again/", {}),
            "delete": (organiser, url + "delete/", {}),
            "remove": (organiser, self.place + "status/", {"status": "removed"}),
            "sign in": (first, "/account/sign-in/", signing_in),
            "organiser signs in": (organiser, "/account/sign-in/", signing_in),
            **(self._at_a_table() if self.room.is_tournament else self._on_a_board()),
            **(self._in_a_class() if self.room.classroom_id else self._at_the_door()),
        }

    def _on_a_board(self):
        boards, (first, second, _third) = self.url + "boards/", self.people
        return {
            "last tile": (first, boards + "1/lay/", self.last_tile),
            "first mark": (second, boards + "2/mark/", {"at": "a1", "mark": "navy"}),
            "open a board": (second, boards + "1/", None),
            "hint": (first, boards + "2/hint/", {}),
        }

    def _at_a_table(self):
        return {
            "settle": (self.organiser, self.pairing + "settle/", {"result": "draw"}),
            "absences": (self.organiser, self.url + "absences/", {}),
            "start": (self.organiser, self.url + "start/", {}),
            "resign": (self.people[1], self.table + "resign/", {}),
            "come": (self.people[1], self.url + "room.json", None),
        }

    def _at_the_door(self):
        return {
            "join": (Guest(self.port), self.url + "join/", {"name": "Late"}),
            "leave": (self.people[1], self.url + "status/", {"status": "left"}),
            "rename": (self.organiser, self.place + "rename/", {"name": "New"}),
            "own code": (Guest(self.port), f"{self.url}back/{self.own_code}/", {}),
        }

    def _in_a_class(self):
        teacher = self.organiser
        work = {"kind": "homework", "numbers": "901", "class": self.school, "start": ""}
        return {
            "set work": (teacher, "/rooms/new/", work),
            "add a pupil": (teacher, self.school + "pupils/", {"names": "Di"}),
            "rename a pupil": (teacher, self.pupil + "rename/", {"name": "New"}),
            "remove a pupil": (teacher, self.pupil + "remove/", {}),
            "new card": (teacher, self.pupil + "new-card/", {}),
            "delete the class": (teacher, self.school + "delete/", {}),
            "report": (teacher, self.school + "report/", None),
            "enter": (Guest(self.port), "/classes/enter/", {"code": self.pupils[0]["code"]}),
            "own page": (self.people[0], "/classes/", None),
            "own puzzle": (self.people[0], "/puzzles/1/hint/", {}),
        }


KNOWN = [
    ("homework", False, "last tile", "finish"),
    ("homework", False, "first mark", "delete"),
    ("homework", False, "first mark", "leave"),
    ("homework", False, "sign in", "again"),
    ("swiss", False, "settle", "delete"),
    ("swiss", False, "sign in", "start"),
]
"""Pairs that are always tried, since they are the likeliest to meet."""


def try_pairs(port, members, count, random):
    """The problems that were found."""
    pairs = []
    for kind in ("homework", "swiss"):
        for has_class in (False, True):
            names = Scene(port, kind, has_class, "").actions()
            pairs += [(kind, has_class, *two) for two in combinations_with_replacement(names, 2)]
    for kind, has_class, *names in [*KNOWN, *random.choices(pairs, k=count - len(KNOWN))]:
        random.shuffle(names)
        scene = Scene(port, kind, has_class, next(members))
        if "start" in names and "settle" not in names:
            scene.organiser.ask(scene.pairing + "settle/", {"result": "draw"})
        for problem in _try(scene, names, random.random() ** 3 * MAX_GAP):
            yield f"{' and '.join(names)}, in {kind}{' for a class' * has_class}: {problem}"


def _try(scene, names, gap):
    def do(name, delay):
        who, url, data = scene.actions()[name]
        tab = who.twin()
        sleep(delay)
        status = tab.status_of(url, data, **HTMX)
        if name == "finish" and "last tile" in names:
            scene.results = scene.results_now()
        return status

    with ThreadPoolExecutor() as pool:
        statuses = list(zip(names, pool.map(do, names, [0, gap]), strict=True))
    yield from (f"{name} got {status}" for name, status in statuses if status >= 500)
    yield from _wrongs(scene, dict(statuses))


def _wrongs(scene, statuses):
    from crossfire_site.accounts.models import Player
    from crossfire_site.rooms.models import Place, Room

    if Player.objects.exclude(class_key="").filter(pupil=None).exists():
        yield "a pupil's player was left behind"
    if statuses.keys() == {"finish", "last tile"} and scene.results_now() != scene.results:
        yield "the results changed after the end"
    if statuses.keys() == {"sign in", "start"} and statuses["start"] != 302:
        yield "the start was refused"
    if statuses.keys() == {"sign in", "again"} and not scene.room.classroom_id:
        rerun = Room.objects.get(pk=scene.room.pk).sequel
        if rerun and not Place.objects.filter(room=rerun, player__user__username=scene.member):
            yield "they were dropped from the rerun"
    for room in Room.objects.filter(classroom=scene.room.classroom_id or 0):
        named = set(room.places.exclude(name="").values_list("player", "name"))
        if not named <= set(room.classroom.pupils.values_list("player", "name")):
            yield "a room has a name that its class has not"
