"""The routes of rooms."""

import re

from tests.promise.legs import box, puzzle


def join(site, room, name):
    guest = site.visitor()
    guest.post(room + "join/", {"name": name})
    return guest


def note_results(site, organiser, room, kind):
    header = organiser.get(room + "results.csv").text.splitlines()[0]
    released = re.sub(r"(,board \d+ state)+$|,sonneborn_berger,decided_by$", "", header)
    site.facts.note(f"the header of results.csv ({kind})", released.removeprefix("\ufeff"))


def homework(site):
    teacher, pupil = site.visitor(), site.member
    terms = {"title": "Week 1", "numbers": "1-2, 12", "hints": "on", "last_day": "2027-03-31"}
    room = teacher.go("/rooms/new/", {"kind": "homework"} | terms)
    code = teacher.get(room + "room.json", when="new homework").json()["code"]
    pupil.get("/rooms/")
    pupil.go(f"/rooms/?code={code}", method="GET")
    pupil.go(f"/rooms/{code}/", method="GET", when="by its code")
    pupil.get("/rooms/?code=none", when="unknown")
    pupil.post(room + "join/", {"name": "Pupil 1"})
    pupil.get(room)
    pupil.get(room + "boards/1/challenge.json", when="before the start")
    pupil.post(room + "start/", when="not the organiser")
    teacher.post(room + "start/")
    puzzle.play(site, pupil, room + "boards/1/")
    puzzle.pencil(site, pupil, room + "boards/2/")
    join(site, room, "Pupil 2")
    pupil.get(room + "room.json", when="homework in play")
    pupil.listen(room + "events")
    pupil.listen(room + "events?urgent")
    teacher.get(room + "projector/")
    note_results(site, teacher, room, "homework")
    teacher.post(room + "settings/", {"hints": "off"})
    pupil.post(room + "boards/3/hint/", when="no hints")
    pupil.post(room + "boards/3/solution/", when="no hints")
    teacher.post(room + "finish/")
    pupil.post(room + "boards/2/restart/", when="over")
    teacher.post(room + "reopen/")
    teacher.go(room + "again/", {"collection": 1})
    teacher.get(room + "room.json", when="run again")


def people(site):
    teacher = site.visitor()
    teacher.post("/rooms/new/", {"kind": "party"}, when="unknown")
    challenge = box.enter(teacher, box.SOUND)
    room = teacher.go("/rooms/new/", {"kind": "homework", "challenges": challenge})
    pupil, other = join(site, room, "Pupil 1"), site.visitor()
    other.post(room + "join/", {"name": "Pupil 1"}, when="taken")
    other.post(room + "join/", {"name": ""}, when="empty")
    other.post(room + "join/", {"name": "n" * 33}, when="long")
    other.post(room + "status/", {"status": "left"}, when="not joined")
    teacher.post(room + "door/", {"door": "closed"}, when="closed")
    other.post(room + "join/", {"name": "Pupil 2"}, when="the door is closed")
    teacher.post(room + "door/", {"door": "ajar"}, when="unknown")
    teacher.post(room + "door/", {"door": "open"}, when="open")

    person = f"{room}people/{teacher.read(room + 'room.json')['players'][0]['id']}/"
    teacher.post(person + "rename/", {"name": "Pupil 3"})
    teacher.post(person + "status/", {"status": "removed"}, when="removed")
    pupil.post(room + "join/", {"name": "Pupil 3"}, when="removed")
    teacher.post(person + "status/", {"status": "in"}, when="in")
    teacher.post(person + "put-back/")
    other.post(re.search(rf"{room}back/\w+/", teacher.get(person).text)[0])
    site.facts.note("the name of one who is put back", other.read(room + "room.json")["name"])
    other.post(room + "status/", {"status": "left"}, when="left")

    deputy = site.visitor()
    deputy.post(re.search(rf"{room}organise/[\w-]+/", teacher.get(room).text)[0])
    deputy.post(room + "new-link/")
    teacher.post(room + "delete/")
    teacher.get(room + "room.json", when="deleted")


def race(site):
    teacher = site.member
    fresh = {"count": 1, "size": 5, "mode": "peace", "level": "starter"}
    room = teacher.go("/rooms/new/", {"kind": "race", "minutes": 10} | fresh)
    join(site, room, "Pupil 1")
    teacher.get(room + "room.json", when="a new race")
    teacher.post(room + "start/")
    is_planned = teacher.read(room + "room.json")["closes_at"] is not None
    site.facts.note("a race has an end", is_planned)
    note_results(site, teacher, room, "race")


def swiss(site):
    teacher, latecomer = site.visitor(), site.member
    terms = {"rounds": 3, "deck": "plain", "time": "5+10", "tie_break": "off"}
    room = teacher.go("/rooms/new/", {"kind": "swiss"} | terms)
    pupil = join(site, room, "Pupil 1")
    teacher.post(room + "start/", when="too few")
    join(site, room, "Pupil 2")
    latecomer.post(room + "join/", {"name": "Pupil 3"})
    latecomer.post(room + "status/", {"status": "sitting_out"}, when="sitting_out")
    teacher.post(room + "start/", {"round": 1})
    teacher.post(room + "start/", when="a round is in play")
    teacher.post(room + "start/", {"round": 1}, when="started already")
    shown = pupil.get(room + "room.json", when="a round in play").json()
    table, pairing = shown["match"], f"{room}pairings/{shown['results'][0]['id']}/"
    pupil.post(table + "abort/", when="in a tournament")
    teacher.post(pairing + "settle/", {"result": "both"}, when="unknown")
    teacher.post(pairing + "settle/", {"result": "south"})
    pupil.get(table + "view.json", when="settled")
    for result in ("north", "neither", "draw"):
        teacher.post(pairing + "correct/", {"result": result}, when=result)
    teacher.get(room + "room.json", when="between rounds")
    latecomer.post(room + "status/", {"status": "in"}, when="in")
    teacher.post(room + "start/")
    teacher.get(room + "room.json", when="a round with a bye")
    teacher.post(room + "absences/")
    note_results(site, teacher, room, "swiss")


def round_robin(site):
    teacher = site.visitor()
    room = teacher.go("/rooms/new/", {"kind": "round_robin", "time": ""})
    for name in ("Pupil 1", "Pupil 2"):
        join(site, room, name)
    teacher.post(room + "start/")
    teacher.post(room + "finish/", {"in_play": "draw"})
    teacher.get(room + "room.json", when="a round robin that is over")
    teacher.post(room + "start/", when="over")
