"""A room's boards. Each of the puzzle's own views is mounted here, behind the room's guards."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from crossfire_site.accounts.visitors import current_player
from crossfire_site.core.http import Refusal, go_to, wants_partial
from crossfire_site.live.selectors import version_of
from puzzles.models import Progress
from puzzles.views.boards import board_urls
from puzzles.views.play import play

from ..models import Place, Room
from ..presenters.room import RoomPage
from ..services import news
from ..services.boards import note_opening, playable_exercise
from ..services.places import present_place
from .lookup import on_room


def _context(
    room: Room, place: Place, position: int, progress: Progress, is_solved: bool
) -> dict[str, object]:
    shown = RoomPage(room, place, is_organiser=False)
    context: dict[str, object] = {
        "shown": shown,
        "room": room,
        "own_clock": room.is_race and "rooms/board.html#race_clock",
        "previous": position > 1 and position - 1,
        "next": position < room.exercises.count() and position + 1,
    }
    if room.starts_at and not room.has_ended:
        context["elapsed"] = (timezone.now() - room.starts_at).total_seconds()
        context["urgent_version"] = partial(version_of, room.topic(news.URGENT))
    if is_solved:
        cells = shown.grid.row_of(place).cells
        in_turn = cells[position:] + cells[: position - 1]
        context["own_cell"] = cells[position - 1]
        context["onward"] = next((cell.exercise for cell in in_turn if not cell.work.outcome), None)
    return context


def _after_a_change(request: HttpRequest, room: Room) -> Room | None:
    """Where an open board goes. It stays if it knew of the rerun when it was opened."""
    if room.sequel and request.GET["recheck"] != str(room.sequel_id):
        return room.sequel
    return room if room.has_ended else None


def _mounted(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @on_room
    def guarded(request: HttpRequest, room: Room, position: int) -> HttpResponse:
        try:
            place = present_place(room, current_player(request))
            playable = playable_exercise(room=room, place=place, position=position)
            if "recheck" in request.GET:
                return redirect(_after_a_change(request, room) or playable.url)
            if view is play:
                note_opening(playable)
            context = partial(_context, room, place, position)
            return view(request, replace(playable, template="rooms/board.html", context=context))
        except Refusal:
            if wants_partial(request):  # the room's page says why
                return go_to(request, room.get_absolute_url())
            raise

    return guarded


patterns = [one for one in board_urls(_mounted) if one.name != "preview"]
