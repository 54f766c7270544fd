"""A class's report: a year's work against a tenth of it, for the same 35 pupils.

One pupil really solves a piece of homework. Every other piece, for every pupil, is a copy of that.
"""

import json
import sys
from collections import defaultdict
from statistics import median

from tests.benchmarks.bench_site import Report
from tests.benchmarks.rig import on_both_databases, rig
from tests.benchmarks.room_people import Guest

PUPILS = 35
PIECES = 6, 60
MAX_RATIO = 12


class Term:
    def __init__(self, port, pieces):
        self.teacher, pupil = Guest(port), Guest(port)
        names = "\n".join(f"Pupil {number}" for number in range(PUPILS))
        self.url = self.teacher.arrive("/classes/new/", title="4B", names=names).headers["Location"]
        work = {"kind": "homework", "numbers": "1-5", "class": self.url, "start": ""}
        rooms = [self.teacher.ask("/rooms/new/", work).headers["Location"] for _ in range(pieces)]
        first = json.loads(self.teacher.ask(self.url + "class.json").body)["pupils"][0]
        pupil.arrive("/classes/enter/", code=first["code"])
        _copy_work(self.url.split("/")[2], _solve(pupil, rooms[0]))


def _solve(pupil, url):
    """Each board with a hint. It returns the rows that this made, by the board's position."""
    from crossfire_site.rooms.models import Exercise
    from puzzles.models import Attempt, Progress

    rows = {}
    for exercise in Exercise.objects.filter(room__key=url.split("/")[2]):
        board = f"{url}boards/{exercise.position}/"
        pupil.ask(board + "hint/", {})
        for laid in exercise.content["solution"]:
            pupil.ask(board + "lay/", laid)
        made = (one.objects.filter(fingerprint=exercise.fingerprint) for one in (Attempt, Progress))
        rows[exercise.position] = [(one.model, one.values().get()) for one in made]
    return rows


def _copy_work(key, rows):
    from crossfire_site.rooms.models import Room

    copies = defaultdict(list)
    for room in Room.objects.filter(classroom__key=key):
        solvers = list(room.places.values_list("solver", flat=True))
        for exercise in room.exercises.all():
            for model, values in rows[exercise.position]:
                model.objects.filter(fingerprint=exercise.fingerprint).delete()
                fields = values | {"id": None, "fingerprint": exercise.fingerprint}
                copies[model] += [model(**fields | {"player_id": one}) for one in solvers]
    for model, made in copies.items():
        model.objects.bulk_create(made, batch_size=500)


def measure(database):
    report = Report()
    with rig(database) as site:
        port = site.serve("--no-worker").port
        terms = [Term(port, pieces) for pieces in PIECES]
        rows = terms[1].teacher.ask(terms[1].url + "report.csv", **{"Accept-Encoding": "identity"})
        assert rows.body.decode().splitlines()[-1].startswith("Pupil 9,300,300,300,300,0,")
        for page in ("report/", "report.csv"):
            runs = [[one.teacher.ask(one.url + page).seconds for one in terms] for _ in range(9)]
            small, large = map(median, zip(*runs, strict=True))
            said = f"{page} ({1000 * small:.0f} ms with 6 pieces, {1000 * large:.0f} ms with 60)"
            report.figure(said, large / small, "times as much", MAX_RATIO)
    sys.exit(not report.is_met)


if __name__ == "__main__":
    on_both_databases(measure)
