"""Classes with pupils in them, by Django's test client."""

from django.test import Client

from crossfire_site.rooms.models import Classroom
from tests.armada import JSON
from tests.rooms import Class


class Work(Class):
    """A room that a class was set. Its people are the pupils, each at home."""

    def __init__(self, school, kind, **terms):
        terms["class"] = school.url
        super().__init__(kind, organiser=school.teacher, **terms)
        self.people = school


class School:
    """A teacher's class."""

    def __init__(self, *names, teacher=None, title="4B"):
        self.teacher = teacher or Client()
        self.url = self.teacher.post(
            "/classes/new/", {"title": title, "names": "\n".join(names)}
        ).url
        self._homes = {}

    def __getitem__(self, name):
        """That pupil's own device."""
        if name not in self._homes:
            self._homes[name] = self.enter(name, Client())
        return self._homes[name]

    @property
    def row(self):
        return Classroom.objects.get(key=self.url.split("/")[2])

    def pupil(self, name):
        return self.row.pupils.get(name=name)

    def page_of(self, name):
        return f"pupils/{self.pupil(name).pk}/"

    def enter(self, name, client):
        assert client.post("/classes/enter/", {"code": self.pupil(name).code}).status_code == 302
        return client

    def do(self, path, by=None, **data):
        return (by or self.teacher).post(self.url + path, data, headers=JSON)

    def json(self):
        return self.teacher.get(self.url + "class.json").json()

    def set(self, kind="homework", **terms):
        return Work(self, kind, **terms)

    def tablet_link(self):
        self.do("tablets/")
        return f"/classes/tablet/{self.row.tablet_code}/"

    def tablet(self):
        client = Client()
        assert client.post(self.tablet_link()).status_code == 302
        return client

    def tap(self, name, tablet):
        return tablet.post("/classes/tap/", {"pupil": self.pupil(name).pk})


def with_work(teacher=None):
    """A class that has done some of each kind. The names are in no language."""
    school = School("A1", "B2", "C3", teacher=teacher)
    homework = school.set(title="1–3").start()
    homework.lay("A1")
    homework.do("boards/1/hint/", school["B2"])
    homework.do("boards/2/solution/", school["B2"])
    school.set("tournament").play_round()
    school.set(numbers="901, 951", pupils=school.pupil("A1").pk).start()
    school.set("race")
    return school


def visit(client):
    """Addresses of a class that this client teaches."""
    school, other = with_work(client), School("A1")
    school.tablet()
    pages = "", "?open=tablets", "cards/", "report/", "delete/", school.page_of("B2")
    homework = school.json()["rooms"][0]
    return [
        *("/classes/", "/classes/new/", f"/rooms/new/?class={school.url}&pupils=1"),
        *(school.url + page for page in pages),
        *(homework, homework + "projector/", other.set().url, other.url, school.tablet_link()),
        f"/classes/card/{school.pupil('A1').code}/",
        f"{other.url}teach/{other.row.teacher_key}/",
    ]
