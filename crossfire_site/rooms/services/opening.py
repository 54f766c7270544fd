"""Opening a room, anew or with the people of another."""

import secrets
from collections.abc import Sequence
from itertools import cycle, islice
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from cardgame.services.locks import hold_players
from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal
from crossfire_site.hosting.background import enqueue_once
from puzzles import builtin
from puzzles.engine.challenge import Level, Mode
from puzzles.engine.notation import write_challenge, write_placement
from puzzles.playable import Playable
from puzzles.selectors.challenges import playable_challenge
from puzzles.services import fresh
from puzzles.tasks import refill_stock

from ..codes import new_code
from ..models import Exercise, Place, Room
from ..selectors.rooms import tournament_of
from . import news
from .guards import check_organiser, organising
from .places import new_solver

CARRIED_OVER = "player_id", "name", "name_key", "address", "own_code"


class Plan(NamedTuple):
    terms: dict[str, Any]  # fields of the room
    challenges: Sequence[Playable] = ()  # if a puzzle room has none, it gets fresh ones


def open_room(*, owner: Player, plan: Plan, address: str = "") -> Room:
    challenges = _challenges(plan, owner)
    with transaction.atomic():
        hold_players(owner)
        return _create(plan, challenges, owner_id=owner.pk, address=address)


def run_again(*, room: Room, by: Player | None, plan: Plan) -> Room:
    """A new room with the same people, made once however often it is asked for."""
    check_organiser(room, by)
    if room.sequel:
        return room.sequel
    challenges = _challenges(plan, by)
    with organising(room, by) as room:
        if room.sequel:
            return room.sequel
        if room.is_tournament and tournament_of(room).in_play:
            message = _("A round is still in play. Wait for it, or settle its matches.")
            raise Refusal(message, 409, "round_in_play")
        kept = {name: getattr(room, name) for name in ("owner_id", "address", "is_door_open")}
        sequel = room.sequel = _create(plan, challenges, **kept)
        sequel.deputies.set(room.deputies.all())
        places = room.places.exclude(status=Place.Status.LEFT).exclude(name="")
        Place.objects.bulk_create(_carried_over(place, sequel) for place in places)
        room.save(update_fields=["sequel"])
        news.tell_now(room)
    return sequel


def _carried_over(place: Place, room: Room) -> Place:
    """One who was removed stays so."""
    status = place.status if place.is_removed else Place.Status.IN
    kept = {name: getattr(place, name) for name in CARRIED_OVER}
    return Place(room=room, solver=new_solver(room), status=status, **kept)


def _create(plan: Plan, challenges: Sequence[Playable], **fields: Any) -> Room:
    room = Room(**plan.terms, **fields)
    while Room.objects.filter(code=room.code).exists():
        room.code = new_code()
    room.save()
    Exercise.objects.bulk_create(
        _exercise(room, *numbered) for numbered in enumerate(challenges, 1)
    )
    return room


def _exercise(room: Room, position: int, playable: Playable) -> Exercise:
    content = write_challenge(playable.puzzle, {})
    return Exercise(
        room=room,
        position=position,
        fingerprint=f"r{secrets.token_hex(15)}",
        source=playable.url,
        number=playable.number,
        tileset=content.pop("tileset"),
        content=content | {"level": playable.level, "solution": write_placement(playable.answer)},
    )


def _challenges(plan: Plan, player: Player | None) -> Sequence[Playable]:
    """Making fresh ones can be slow, so call this outside any transaction."""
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
