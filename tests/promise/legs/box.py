"""My box's routes."""

import json

from tests.promise.legs import puzzle
from tests.promise.legs.commands import CHALLENGE
from tests.promise.visitor import JSON
from tests.support import eventually, field

CLASSIC = "/box/sets/classic/"
CELLS = {
    "a1": [1, "^"],
    "b1": [1, "o"],
    "c1": [2, "N"],
    "c2": [2, "~"],
    "a2": [3, "p"],
    "b2": [3, "~"],
}
TINY_SET = {"name": "Tiny", "width": 3, "height": 2, "range": 4, "drawing": json.dumps(CELLS)}
ISLANDS = [{"tile": "I1", "at": "d3", "turn": 3}, {"tile": "I2", "at": "a1", "turn": 3}]
SOUND = {"mode": "war", "laid": ISLANDS, "clues": {"navy": ["e5"], "pirate": ["b4", "c5"]}}
VAGUE = {"mode": "peace", "laid": CHALLENGE["islands"], "clues": {}}
MISCOLOURED = SOUND | {"clues": {"navy": ["e5", "b4"], "pirate": ["c5"]}}


def enter(maker, board, tiles=CLASSIC, **fields):
    """Returns the challenge's path, once it has been checked."""
    about = maker.go(tiles + "editor/", {"board": json.dumps(board)} | fields)
    eventually(lambda: not maker.read(about)["is_checking"])
    return about.removesuffix("about/")


def key_of(path):
    return path.split("/")[3]


def own_set(site):
    maker = site.member
    maker.post("/box/draw/stroke/", TINY_SET)
    maker.post("/box/draw/", TINY_SET | {"drawing": "{}"}, when="nothing drawn")
    tiles = maker.go("/box/draw/", TINY_SET)
    maker.get("/box/")
    maker.get(tiles)
    site.visitor().get(tiles, when="another person's")
    maker.get(tiles + "booklet.pdf", when="no challenge")
    seen = field(maker.get(f"/box/draw/?set={key_of(tiles)}"), "seen")
    change = TINY_SET | {"set": key_of(tiles), "seen": seen}
    maker.go("/box/draw/", change | {"range": 3})
    maker.post("/box/draw/", change | {"range": 2}, when="changed meanwhile")
    spare = maker.go("/box/draw/", TINY_SET | {"name": "Spare"})
    maker.post(spare + "delete/")
    maker.get(spare, when="deleted")
    collector = site.visitor()
    for number in range(10):
        collector.send("POST", "/box/draw/", TINY_SET | {"name": f"Set {number}"})
    collector.post("/box/draw/", TINY_SET, when="the eleventh")


def slips(site):
    maker = site.member
    maker.post(CLASSIC + "editor/undo/", {"board": json.dumps(SOUND)})
    vague = enter(maker, VAGUE)
    maker.get(vague + "about/", when="too few clues", headers=JSON)
    challenge = enter(maker, MISCOLOURED, title="From the booklet", origin="booklet")
    maker.get(challenge + "about/", when="a slip", headers=JSON)
    seen = field(maker.get(challenge + "about/"), "seen")
    maker.post(challenge + "mend/", {"slip": 0, "seen": seen})
    maker.get(challenge + "about/", when="mended", headers=JSON)
    seen = field(maker.get(f"{CLASSIC}editor/?challenge={key_of(challenge)}"), "seen")
    enter(maker, SOUND, challenge=key_of(challenge), seen=seen, origin="booklet")
    maker.get(f"{CLASSIC}booklet.pdf?paper=letter&challenges={key_of(challenge)}")
    maker.get(CLASSIC + "booklet.pdf?origin=booklet")
    maker.get(f"{CLASSIC}clear/?challenges={key_of(vague)}")


def search(site):
    maker, url = site.member, CLASSIC + "search/"
    maker.post(url, {"count": 1, "mode": "war", "level": "starter"})
    eventually(lambda: maker.read(url)["status"] != "running")
    maker.get(url, when="done", headers=JSON)
    site.facts.note("manage.py work chores", "runs searches")
    guest = site.visitor()
    guest.post(url, {"count": 30})
    guest.post(url, {"count": 1}, when="one is running")
    guest.post(CLASSIC + "stop/")
    site.facts.note("a stopped search", guest.read(url)["status"])


def shared_challenge(site):
    challenge = enter(site.visitor(), SOUND)
    site.member.get(challenge + "preview.png")
    puzzle.play(site, site.member, challenge)
    friend = site.visitor()
    puzzle.pencil(site, friend, challenge)
    friend.post(challenge + "forget/")
    friend.get(challenge + "progress.json", when="forgotten")
