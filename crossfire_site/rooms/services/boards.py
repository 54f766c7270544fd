"""A room's board, as a challenge that the puzzle's own views and services can work on."""

from collections.abc import Callable
from functools import partial

from django.utils.translation import gettext as _

from crossfire_site.core.http import Refusal
from puzzles.assignments import Assignment
from puzzles.models import Challenge

from ..models import Place, Room
from . import news
from .guards import why_ended


def assign(
    *, room: Room, place: Place, position: int, context: Callable[[bool], dict[str, object]]
) -> Challenge:
    task = room.tasks.filter(position=position).first()
    if task is None or place.solver is None:
        raise Refusal(_("This room has no such board."), 404, "unknown_board")
    if not room.has_begun:
        raise Refusal(_("Nobody sees a board before the start."), 403, "not_started")
    task.challenge.assignment = Assignment(
        url=f"{room.get_absolute_url()}boards/{position}/",
        solver=place.solver,
        template="rooms/board.html",
        context=context,
        on_change=partial(_note_change, room),
        allows_hints=room.allows_hints,
        allows_solution=room.allows_hints and not room.is_race and not room.has_ended,
        why_closed=why_ended(room) if room.has_ended else "",
    )
    return task.challenge


def _note_change(room: Room, is_solve: bool) -> None:
    if is_solve and room.is_race:
        news.tell_standings(room)
    else:
        news.tell_organiser(room)
