"""Rooms with people in them, by Django's test client."""

from datetime import timedelta

from django.db.models import F
from django.test import Client

from cardgame.models import Match
from crossfire_site.rooms.models import Room
from tests.armada import JSON


class Class:
    """An organiser's room, and a guest in it for each name."""

    def __init__(self, kind, *names, organiser=None, **terms):
        if kind in ("homework", "race") and not terms.keys() & {"count", "collection"}:
            terms = {"numbers": "1-3"} | terms
        self.organiser = organiser or Client()
        self.url = self.organiser.post("/rooms/new/", {"kind": kind} | terms).url
        self.people = {}
        for name in names:
            self.join(name)

    def __getitem__(self, name):
        return self.people[name]

    @property
    def room(self):
        return Room.objects.get(key=self.url.split("/")[2])

    def join(self, name, client=None):
        client = self.people[name] = client or Client()
        assert client.post(self.url + "join/", {"name": name}).status_code == 302
        return client

    def do(self, path, by=None, **data):
        return (by or self.organiser).post(self.url + path, data, headers=JSON)

    def start(self):
        """A race's countdown is over at once."""
        assert self.do("start/").status_code == 302
        if self.room.is_race:
            Room.objects.filter(pk=self.room.pk).update(starts_at=F("starts_at") - timedelta(0, 5))
        return self

    def json(self, client=None):
        return (client or self.organiser).get(self.url + "room.json").json()

    def points(self):
        return {player["name"]: player["points"] for player in self.json()["players"]}

    def page_of(self, name):
        """That person's page, within the room."""
        return f"people/{self.room.places.filter(name=name).last().pk}/"

    def return_link(self, name):
        return f"{self.url}back/{self.room.places.get(name=name).own_code}/"

    def lay(self, name, board=1, tiles=None):
        """That many tiles of the solution, or all."""
        for laid in self.room.exercises.get(position=board).content["solution"][:tiles]:
            answer = self.do(f"boards/{board}/lay/", self[name], **laid)
            assert answer.status_code == 302, answer.text

    def match_of(self, name):
        return Match.objects.filter(seat_names__icontains=f'"{name}"').latest("pk")

    def resign(self, name):
        answer = self[name].post(self.json(self[name])["match"] + "resign/")
        assert answer.status_code == 302

    def play_round(self):
        """South wins every match."""
        pairings = self.start().json()["pairings"]
        for _south, north in pairings:
            if north:
                self.resign(north)
        return pairings


def visit(client):
    """Rooms that this client runs or plays in, as addresses. The names are in no language."""
    names = "A1", "B2", "C3"
    waiting = Class("race", *names, organiser=client, minutes=10)
    homework = Class("homework", *names, organiser=client).start()
    homework.lay("A1")
    homework.do("boards/1/hint/", homework["B2"])
    homework.lay("B2", tiles=3)
    homework.return_link("B2")
    race = Class("race", *names)
    race.join("D4", client)
    race.start().lay("D4")
    swiss = Class("swiss", *names, "D4", "E5", organiser=client)
    swiss.play_round()
    swiss.start()
    finished = Class("round_robin", "A1")
    finished.join("B2", client)
    finished.play_round()
    outside = Class("swiss", "A1")
    return [
        *("/rooms/", "/rooms/?code=1", "/rooms/new/", "/rooms/new/?kind=swiss"),
        *(one.url for one in (waiting, homework, race, swiss, finished, outside)),
        *(one.url + "projector/" for one in (waiting, homework, swiss)),
        *(homework.url + homework.page_of("B2"), swiss.url + swiss.page_of("A1")),
        *(race.url + "boards/1/", race.url + "boards/2/", outside.return_link("A1")),
        *(waiting.url + "again/", swiss.url + "delete/"),
    ]
