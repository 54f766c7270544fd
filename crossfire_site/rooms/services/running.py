"""What the organiser does to the room as a whole."""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from crossfire_site.accounts.models import Player, new_key
from crossfire_site.core.http import Refusal

from ..models import Kind, Room
from . import news
from .guards import (
    check_not_ended,
    check_not_pupil,
    check_organiser,
    locked,
    locked_with_people,
    organising,
)
from .rounds import check_no_round_in_play, pair_next_round

COUNTDOWN = timedelta(seconds=5)
PEOPLE_A_SECOND = 40
"""The countdown is a second longer for each so many, so that all their pages have heard of it."""


def start(*, room: Room, by: Player | None, number: int | None = None) -> None:
    """Start the room, or its next round. With a `number`, only if the next round is that one."""
    check_organiser(room, by)
    with (locked_with_people if room.is_tournament else locked)(room) as room:
        check_not_ended(room)
        if number not in (None, room.round + 1):
            raise Refusal(_("That round has been started already."), 409, "stale_round")
        if room.is_tournament:
            pair_next_round(room)
        elif room.round:
            raise Refusal(_("This room has started already."), 409, "round_in_play")
        room.round += 1
        room.starts_at = timezone.now()
        if room.is_race:
            room.starts_at += COUNTDOWN + timedelta(seconds=room.places.count() // PEOPLE_A_SECOND)
        room.save(update_fields=["round", "starts_at"])
        news.tell_now(room)


def finish(*, room: Room, by: Player | None) -> None:
    with organising(room, by) as room:
        if not room.has_begun:
            raise Refusal(_("This room has not started yet."), 409, "not_started")
        if room.is_tournament:
            check_no_round_in_play(room)
        _change(room, ended_at=room.ended_at or timezone.now())


def reopen(*, room: Room, by: Player | None) -> None:
    """Undo `finish`. A last day or a time limit that has passed is lifted."""
    with organising(room, by) as room:
        has_run_out = room.closes_at and room.closes_at <= timezone.now()
        limits = {"last_day": None, "minutes": None} if has_run_out else {}
        _change(room, ended_at=None, **limits)


def set_door(*, room: Room, by: Player | None, is_open: bool) -> None:
    with organising(room, by) as room:
        room.is_door_open = is_open
        room.save(update_fields=["is_door_open"])
        news.tell_standings(room)


def set_terms(*, room: Room, by: Player | None, terms: dict[str, Any]) -> None:
    """A match in play keeps the terms that it began with."""
    with organising(room, by) as room:
        if room.kind == Kind.SWISS and terms["rounds"] < room.round:
            message = _("Round %(number)s has been started already.") % {"number": room.round}
            raise Refusal(message, code="too_few_rounds")
        _change(room, **terms)


def _change(room: Room, **fields: Any) -> None:
    for name, value in fields.items():
        setattr(room, name, value)
    room.save(update_fields=list(fields))
    news.tell_now(room)


def check_organiser_key(room: Room, key: str) -> None:
    if room.classroom_id or not constant_time_compare(key, room.organiser_key):
        raise Refusal(_("This organiser’s link no longer works."), 404, "unknown_link")


def add_deputy(*, room: Room, player: Player, key: str) -> None:
    check_not_pupil(player)
    with locked(room, player) as room:
        check_organiser_key(room, key)
        if player.pk != room.owner_id:
            room.deputies.add(player)


def replace_organiser_key(*, room: Room, by: Player | None) -> None:
    """For a link that has got out. Only the room's owner and this device go on running it."""
    with organising(room, by) as room:
        room.deputies.set([by] if by and by.pk != room.owner_id else [])
        _change(room, organiser_key=new_key())
