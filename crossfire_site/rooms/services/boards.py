"""A room's board, on the room's terms."""

from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from crossfire_site.core.http import Refusal
from puzzles.lessons import teaching_of
from puzzles.models import Progress
from puzzles.playable import Playable

from ..models import Place, Room
from . import news
from .guards import lock_room, why_ended


def playable_exercise(*, room: Room, place: Place, position: int) -> Playable:
    """It has no number, by which its solution could be looked up."""
    exercise = room.exercises.filter(position=position).first()
    if exercise is None or place.solver is None:
        raise Refusal(_("This room has no such board."), 404, "unknown_board")
    if not room.has_begun:
        raise Refusal(_("Nobody sees a board before the start."), 403, "not_started")
    return Playable.of(
        exercise,
        own_title=str(exercise),
        is_homemade=exercise.is_homemade,
        url=f"{room.get_absolute_url()}boards/{position}/",
        solver=place.solver,
        guard=partial(_hold_open, room, place),
        on_change=partial(_note_change, room),
        allows_hints=room.allows_hints,
        allows_solution=room.allows_hints and not room.is_race and not room.has_ended,
        takes_own_times=False,
        why_closed=why_ended(room) if room.has_ended else "",
        **teaching_of(exercise.number, exercise.puzzle.tileset.name),
    )


def _hold_open(room: Room, place: Place) -> None:
    """Under the room's lock, so that no move lands after its end, or on a place that has gone."""
    room = lock_room(room)
    if room.has_ended:
        raise Refusal(why_ended(room), 409, "closed")
    if not room.places.filter(pk=place.pk, player=place.player_id).exists():
        raise Refusal(_("Join the room first."), 403, "not_joined")


def note_opening(playable: Playable) -> None:
    """So the organiser can tell a board that was looked at from one that was never opened."""
    boards = Progress.objects.filter(player=playable.solver, fingerprint=playable.fingerprint)
    if not playable.why_closed and not boards.exists():
        with transaction.atomic():
            playable.guard()
            boards.get_or_create(player=playable.solver, fingerprint=playable.fingerprint)


def _note_change(room: Room, is_solve: bool) -> None:
    if is_solve and room.is_race:
        news.tell_standings(room)
    else:
        news.tell_organiser(room)
