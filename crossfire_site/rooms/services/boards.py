"""A room's board, on the room's terms."""

from functools import partial

from django.utils.translation import gettext as _

from crossfire_site.core.http import Refusal
from puzzles.playable import Playable

from ..models import Place, Room
from . import news
from .guards import why_ended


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
        on_change=partial(_note_change, room),
        allows_hints=room.allows_hints,
        allows_solution=room.allows_hints and not room.is_race and not room.has_ended,
        why_closed=why_ended(room) if room.has_ended else "",
    )


def _note_change(room: Room, is_solve: bool) -> None:
    if is_solve and room.is_race:
        news.tell_standings(room)
    else:
        news.tell_organiser(room)
