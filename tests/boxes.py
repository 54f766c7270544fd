"""People with boxes, by Django's test client."""

import json
from dataclasses import replace

from django.test import Client

from crossfire_site.workshop.models import OwnChallenge
from crossfire_site.workshop.services.searches import take_turn
from puzzles import builtin
from puzzles.editor.challenge import write_sketch
from puzzles.engine import notation
from puzzles.engine.challenge import Clue
from puzzles.engine.cutting import Cutting
from puzzles.engine.sketch import Sketch
from puzzles.engine.slips import carried_over
from puzzles.engine.solver import solve
from tests.support import field

JSON = {"Accept": "application/json"}

HARD_TILES = {
    **{"A": ["~P~", "~.."], "B": ["~~", "~.", "p."], "C": ["N~", ".~", ".~"], "D": ["~N", "~~"]},
    **{"E": ["~~", "p~"], "F": ["P~", ".~", ".~"], "G": ["~n", "~~"], "H": ["~~", "P~"]},
    **{"I1": ["~", "~", "^", "~"], "I2": [".~", ".~", "~^"], "J": ["n.", "~.", "~~"]},
    **{"K": ["~N", ".~", ".~"], "L": ["~~~", ".n."], "M": ["P"], "N": ["~", "n"]},
    **{"O": ["..~", "~~P"], "P": [".~p", "~~."], "Q": ["n"]},
}
HARD = notation.read_tileset({"width": 8, "height": 8, "tiles": HARD_TILES})
"""With no clues, the solver gives up on its boards."""

HOPELESS = notation.read_tileset(
    {"width": 2, "height": 2, "tiles": {"A": ["N~"], "B": ["^"], "C": ["P"]}}
)
"""It has a handful of boards, and none is hard."""


def campaign(number):
    data = next(one for one in builtin.challenges() if one["number"] == number)
    return notation.read_challenge(data, builtin.tilesets())


# Challenge 7 stands for one from a booklet, and its solution for the tiles laid out to be drawn.
_SEVENTH = campaign(7)
CUTTING = Cutting.from_tiles(_SEVENTH.tileset, (*_SEVENTH.islands, *solve(_SEVENTH)[0]))
TILES = CUTTING.tileset("", 4)
PRINTED = carried_over(_SEVENTH, TILES).challenge
SOLUTION = notation.write_placement(solve(PRINTED)[0])
_FIRST, *_OTHERS = PRINTED.clues
MISCOLOURED = replace(PRINTED, clues=(Clue(_FIRST.cell, _FIRST.side.enemy), *_OTHERS))
_THINNED = (replace(PRINTED, clues=tuple({*PRINTED.clues} - {one})) for one in PRINTED.clues)
HARDER = next(one for one in _THINNED if len(solve(one)) == 1)


def drawn(cutting=CUTTING, **fields):
    size = {"width": cutting.width, "height": cutting.height, "range": 4}
    return {"name": "Écume", "drawing": json.dumps(cutting.write())} | size | fields


def entered(puzzle, **fields):
    return {"board": write_sketch(Sketch.of(puzzle)), "origin": "booklet"} | fields


def run_searches():
    while take_turn(seconds=0.2):
        pass


class Owner:
    """Someone who has drawn a set."""

    def __init__(self, client=None, cutting=CUTTING, **fields):
        self.client = client or Client()
        self.url = self.client.post("/box/draw/", drawn(cutting, **fields)).url
        self.key = self.url.split("/")[3]

    def do(self, path, **data):
        return self.client.post(self.url + path, data, headers=JSON)

    def enter(self, puzzle=PRINTED, **fields):
        answer = self.do("editor/", **entered(puzzle, **fields))
        assert answer.status_code == 302, answer.text
        return OwnChallenge.objects.exclude(box=None).get(key=answer.url.split("/")[3])

    def edit(self, row, puzzle, **fields):
        page = self.client.get(f"{self.url}editor/?challenge={row.key}")
        return self.enter(puzzle, challenge=row.key, seen=field(page, "seen"), **fields)

    def redraw(self, cutting):
        seen = field(self.client.get(f"/box/draw/?set={self.key}"), "seen")
        return self.client.post("/box/draw/", drawn(cutting, set=self.key, seen=seen))

    def delete(self, row):
        url = f"{self.url}clear/?challenges={row.key}"
        return self.client.post(url, {"newest": field(self.client.get(url), "newest")})

    def about(self, row):
        return self.client.get(row.about_url, headers=JSON).json()

    def search(self):
        return self.client.get(self.url + "search/", headers=JSON).json()


def visit(client):
    """Fill this client's box, and return the addresses to look at. No name has a word in it."""
    owner, friend = Owner(client, name="5–5"), Owner()
    sound, faulty = owner.enter(), owner.enter(MISCOLOURED)
    vague = owner.enter(replace(PRINTED, clues=()), origin="made")
    shared = friend.enter()
    client.post(shared.get_absolute_url() + "lay/", SOLUTION[0])
    friend.edit(shared, HARDER)
    for laid in SOLUTION:
        client.post(sound.get_absolute_url() + "lay/", laid)
    owner.do("search/", count=1, level="starter")
    run_searches()
    client.post("/box/sets/strait/search/", {"count": 5})
    editor = owner.url + "editor/"
    return [
        *("/box/", "/box/draw/", f"/box/draw/?set={owner.key}", "/box/challenges/gone/"),
        *(owner.url, "/box/sets/strait/", owner.url + "clear/", owner.url + "delete/"),
        *(editor + "?origin=booklet", f"{editor}?challenge={vague.key}"),
        *(sound.about_url, faulty.about_url, vague.about_url),
        *(sound.get_absolute_url(), shared.get_absolute_url()),
        f"/rooms/new/?challenges={sound.key}",
    ]
