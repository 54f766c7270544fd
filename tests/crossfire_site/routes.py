"""Every route, with a working address for each."""

import re
from copy import deepcopy
from random import Random
from types import SimpleNamespace

from django.apps import apps
from django.contrib.auth.models import Group
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from cardgame.models import Deck
from crossfire_site.accounts.models import Player, User
from puzzles.models import Challenge, Collection, TileSet
from tests.armada import Game
from tests.boxes import Owner
from tests.classes import School
from tests.rooms import Class
from tests.support import statements

VARIABLE = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


def every_route(patterns=None, path="/", space=""):
    """Each as its name, and its path with its variables."""
    for one in get_resolver().url_patterns if patterns is None else patterns:
        longer = path + str(one.pattern).strip("^$")
        if isinstance(one, URLResolver):
            inner = f"{space}{one.namespace}:" if one.namespace else space
            yield from every_route(one.url_patterns, longer, inner)
        else:
            yield space + (one.name or ("" if space else longer)), longer


def signed_in(name, **fields):
    (client := Client()).force_login(user := User.objects.create_user(name, **fields))
    client.user = user
    return client


def make_world():
    """A match in play, a finished one, a draft, and one of each kind of visitor."""
    going, guest = Game(), Client()
    over = Game(host=going.south, guest=going.north)
    list(over.play_out(Random(1)))
    guest.post("/cards/new/")
    author = signed_in("author", is_staff=True)
    author.user.groups.add(Group.objects.get())
    Challenge.objects.filter(number=2).update(status="draft")
    shelf = Collection.objects.create(title="Shelf")
    shelf.entries.create(challenge=Challenge.objects.get(number=1), position=1)
    fresh = guest.post("/puzzles/fresh/", {"size": 5, "mode": "war", "level": "starter"}).url
    for day in ("", "2026-01-01/"):  # made once, and not in every request that is undone
        guest.get(f"/puzzles/daily/{day}")
    guest.get("/puzzles/kept.json")  # which makes tomorrow's
    visitors = {
        "stranger": Client(),
        "guest": guest,
        "mover": going.south,
        "other player": going.north,
        "spectator": signed_in("spectator"),
        "author": author,
        "admin": signed_in("admin", is_staff=True, is_superuser=True),
    }
    owner = Owner(visitors["mover"])
    own = owner.enter()
    rows = {
        "ownchallenge": own.pk,
        "ownset": own.box.sets.get().pk,
        "box": own.box_id,
        "challenge": Challenge.objects.get(number=2).pk,
        "tileset": TileSet.objects.get(name="classic").pk,
        "collection": shelf.pk,
        "deck": Deck.objects.get().pk,
        "user": visitors["spectator"].user.pk,
        "group": Group.objects.get().pk,
    }
    values = {
        "number": 1,
        "day": "2026-01-01",
        "tileset": rows["tileset"],
        "name": "spectator",
        "key": Player.objects.create().resume_key,
        "run": Deck.objects.get().lab_runs.create(rules={}, cards=[], level="cadet", games=10).pk,
        "app_label": "puzzles",
        "action": "undo",
        "fresh": fresh.split("/")[3],
    }
    world = SimpleNamespace(going=going, over=over, visitors=visitors, rows=rows, values=values)
    world.rooms = {kind: _room(kind, visitors) for kind in ("homework", "swiss")}
    world.school = _school(visitors["admin"])
    world.box_keys = {"sets": owner.key, "challenges": own.key}
    return world


def _room(kind, visitors):
    """The admin runs it, and the match's two players are in it."""
    school = Class(kind, organiser=visitors["admin"], numbers="1")
    for name in ("mover", "other player"):
        school.join(name, visitors[name])
    code = school.start().return_link("mover").split("/")[-2]
    room = school.room
    row = room.pairings.first() or room.places.first()
    return {"key": room.key, "secret": room.organiser_key, "code": code, "pk": row.pk}


def _school(teacher):
    school = School("Ann", teacher=teacher)
    school.tablet()
    row, pupil = school.row, school.pupil("Ann")
    values = {"key": row.key, "secret": row.teacher_key, "pk": pupil.pk}
    return values | {"card": pupil.code, "tablet": row.tablet_code}


def address(world, path, **given):
    row = next((pk for model, pk in world.rows.items() if f"/{model}" in path), 1)
    values = world.values | dict.fromkeys(("pk", "id", "object_id"), row)
    values["code"] = values["fresh"] if "/fresh/" in path else world.going.code
    values["kind"] = "csv" if "/deck/" in path else "svg"
    if path.startswith("/rooms/"):
        values |= world.rooms["swiss" if "/pairings/" in path else "homework"]
    if path.startswith("/classes/"):
        values |= world.school | {"code": world.school.get(path.split("/")[2])}
    if path.startswith("/box/"):
        values["key"] = world.box_keys.get(path.split("/")[2])
    return VARIABLE.sub(lambda found: str((values | given).get(found[1] or found[2], "1")), path)


ROUTES = [(name, path) for name, path in every_route() if name != "admin:"]
"""The admin's nameless routes only redirect to its named ones."""

READING = "SELECT", "SAVEPOINT", "RELEASE SAVEPOINT", "ROLLBACK TO SAVEPOINT"
STRICT_HANDLER = Client(enforce_csrf_checks=True).handler  # shared, so its middleware loads once


def tried(client, method, url, data=None, since=None, **options):
    """The answer. Every change is then undone. Given the state `since`, it says if one was made."""
    copy = Client(**options)
    copy.handler = STRICT_HANDLER if options.get("enforce_csrf_checks") else client.handler
    copy.cookies = deepcopy(client.cookies)
    with transaction.atomic():
        with statements() as made:
            answer = getattr(copy, method)(url, data)
        if since:
            has_written = not all(sql.startswith(READING) for sql in made)
            answer.has_changed = has_written and state() != since
        transaction.set_rollback(True)
    return answer


CHANGES_ON_READING = ("south_seen", "north_seen")


def state():
    return {
        model: [
            {name: value for name, value in row.items() if name not in CHANGES_ON_READING}
            for row in model.objects.order_by("pk").values(*_watched(model))
        ]
        for model in apps.get_models()
        if model._meta.app_label in ("accounts", "puzzles", "cardgame", "rooms", "workshop")
        and model.__name__ != "PlayedStep"
    }


def _watched(model):
    light = {
        "Challenge": ("fingerprint", "title", "status"),
        "Match": ("version", "number"),
        "Deck": ("name",),
        "TileSet": ("name",),
    }
    return light.get(model.__name__, ())
