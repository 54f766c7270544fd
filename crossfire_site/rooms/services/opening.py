"""Opening a room, anew or with the people of another."""

import secrets
from collections.abc import Sequence, Set
from itertools import cycle, islice
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.services.locks import hold_players
from crossfire_site.core.http import Refusal
from crossfire_site.hosting.background import enqueue_once
from puzzles import builtin
from puzzles.engine.challenge import Level, Mode
from puzzles.engine.notation import write_challenge, write_placement
from puzzles.playable import Playable
from puzzles.selectors.challenges import playable_challenge
from puzzles.selectors.reasoning import hardest_technique
from puzzles.services import fresh
from puzzles.tasks import refill_stock

from ..codes import new_code
from ..models import Classroom, Exercise, Place, Room
from ..selectors.classes import pupils_of
from ..selectors.rooms import tournament_of
from . import news
from .guards import check_not_pupil, check_organiser, check_teacher, organising, teaching
from .places import new_solver, place_pupils

ROOM_CARRIED_OVER = "owner_id", "classroom_id", "is_for_all", "address", "is_door_open"
PLACE_CARRIED_OVER = "player_id", "name", "name_key", "address", "own_code"


class Plan(NamedTuple):
    terms: dict[str, Any]  # fields of the room
    challenges: Sequence[Playable] = ()  # if a puzzle room has none, it gets fresh ones


def open_room(*, owner: Player, plan: Plan, address: str = "") -> Room:
    check_not_pupil(owner)
    exercises = _exercises(plan, owner, is_for_class=False)
    with transaction.atomic():
        hold_players(owner)
        return _create(plan, exercises, owner_id=owner.pk, address=address)


def set_work(
    *, classroom: Classroom, by: Player | None, plan: Plan, chosen: Set[int] | None, address: str
) -> Room:
    """A room that has the `chosen` pupils in it, or else the whole class."""
    check_teacher(classroom, by)
    exercises = _exercises(plan, by, is_for_class=True)
    with teaching(classroom, by) as classroom:
        everyone = pupils_of(classroom)
        pupils = [one for one in everyone if chosen is None or one.pk in chosen]
        if not pupils:
            raise Refusal(_("Choose at least one pupil."), code="no_pupils")
        is_for_all = pupils == everyone
        room = _create(plan, exercises, classroom=classroom, is_for_all=is_for_all, address=address)
        place_pupils(room, pupils)
        news.note_activity(classroom)
        news.tell_class(classroom.pk)
    return room


def run_again(*, room: Room, by: Player | None, plan: Plan) -> Room:
    """A new room with the same people, made once however often it is asked for."""
    check_organiser(room, by)
    if room.sequel:
        return room.sequel
    exercises = _exercises(plan, by, is_for_class=bool(room.classroom_id))
    with organising(room, by) as room:
        if room.sequel:
            return room.sequel
        if room.is_tournament and tournament_of(room).in_play:
            message = _("A round is still in play. Wait for it, or settle its matches.")
            raise Refusal(message, 409, "round_in_play")
        kept = {name: getattr(room, name) for name in ROOM_CARRIED_OVER}
        sequel = room.sequel = _create(plan, exercises, **kept)
        sequel.deputies.set(room.deputies.all())
        places = room.places.exclude(status=Place.Status.LEFT).exclude(name="")
        Place.objects.bulk_create(_carried_over(place, sequel) for place in places)
        if room.classroom and room.is_for_all:
            place_pupils(sequel, pupils_of(room.classroom))
        room.save(update_fields=["sequel"])
        news.tell_now(room)
    return sequel


def _carried_over(place: Place, room: Room) -> Place:
    """One who was removed stays so."""
    status = place.status if place.is_removed else Place.Status.IN
    kept = {name: getattr(place, name) for name in PLACE_CARRIED_OVER}
    return Place(room=room, solver=new_solver(room), status=status, **kept)


def _create(plan: Plan, exercises: list[Exercise], **fields: Any) -> Room:
    room = Room(**plan.terms, **fields)
    while Room.objects.filter(code=room.code).exists():
        room.code = new_code()
    room.save()
    for exercise in exercises:
        exercise.room = room
    Exercise.objects.bulk_create(exercises)
    return room


def _exercises(plan: Plan, player: Player | None, is_for_class: bool) -> list[Exercise]:
    """Not yet saved. Making boards and reasoning can be slow, so call it outside a transaction."""
    return [
        _exercise(position, playable, hardest_technique(playable) if is_for_class else "")
        for position, playable in enumerate(_challenges(plan, player), 1)
    ]


def _exercise(position: int, playable: Playable, technique: str) -> Exercise:
    content = write_challenge(playable.puzzle, {})
    return Exercise(
        position=position,
        fingerprint=f"r{secrets.token_hex(15)}",
        source=playable.url,
        number=playable.number,
        technique=technique,
        tileset=content.pop("tileset"),
        content=content | {"level": playable.level, "solution": write_placement(playable.answer)},
    )


def _challenges(plan: Plan, player: Player | None) -> Sequence[Playable]:
    choice = plan.terms.get("choice")
    if plan.challenges or not choice:
        return plan.challenges
    modes = [Mode(choice["mode"])] if choice["mode"] else list(Mode)
    taken: dict[int, Playable] = {}
    # Once a kind has run out, an earlier one may come twice.
    for mode in islice(cycle(modes), 2 * choice["count"]):
        kind = fresh.Kind(builtin.SIZES[choice["size"]], mode, Level(choice["level"]))
        challenge = fresh.take(kind=kind, player=player)
        taken[challenge.pk] = playable_challenge(challenge)
        if len(taken) == choice["count"]:
            break
    enqueue_once(refill_stock.module_path)
    if len(taken) < choice["count"]:
        message = _("There are not so many fresh ones of that kind just now. Ask for fewer.")
        raise Refusal(message, 409, "out_of_stock")
    return list(taken.values())
