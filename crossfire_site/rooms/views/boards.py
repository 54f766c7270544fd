"""A room's boards. Each of the puzzle's own views is mounted here, behind the room's guards."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils import timezone
from django.utils.translation import gettext as _

from crossfire_site.accounts.visitors import current_player
from crossfire_site.core.http import Refusal, go_to, wants_partial
from crossfire_site.live.selectors import version_of
from puzzles.urls import assigned_patterns

from ..models import Place, Room
from ..pages.room import RoomPage
from ..services import news
from ..services.boards import assign
from ..services.places import present_place
from .finding import on_room


def _context(room: Room, place: Place, position: int, is_solved: bool) -> dict[str, object]:
    """What `puzzles/play.html` shows in place of the campaign's ways on."""
    shown = RoomPage(room, place, is_organiser=False)
    count = room.tasks.count()
    setter = {
        "url": shown.url,
        "name": _("Room"),
        "links": "rooms/board_parts.html#links",
        "solved": "rooms/board_parts.html#solved",
        "badge": "rooms/board_parts.html#race_clock" if room.is_race else "",
        "previous": position > 1 and position - 1,
        "next": position < count and position + 1,
    }
    context: dict[str, object] = {"setter": setter, "shown": shown, "room": room}
    if room.is_race and room.starts_at and not room.has_ended:
        context["elapsed"] = (timezone.now() - room.starts_at).total_seconds()
        context["urgent_version"] = partial(version_of, room.topic(news.URGENT))
    if is_solved:
        cells = shown.grid.row_of(place).cells
        in_turn = cells[position:] + cells[: position - 1]
        context["own_cell"] = cells[position - 1]
        context["onward"] = next((cell.task for cell in in_turn if not cell.work.outcome), None)
    return context


def _mounted(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @on_room
    def guarded(request: HttpRequest, room: Room, position: int) -> HttpResponse:
        try:
            place = present_place(room, current_player(request))
            context = partial(_context, room, place, position)
            challenge = assign(room=room, place=place, position=position, context=context)
            if "recheck" in request.GET:
                return redirect(room.sequel or (room if room.has_ended else challenge))
            return view(request, assigned=challenge)
        except Refusal:
            if wants_partial(request):  # the room's page says why
                return go_to(request, room.get_absolute_url())
            raise

    return guarded


patterns = [
    URLPattern(one.pattern, _mounted(one.callback), name=one.name) for one in assigned_patterns
]
