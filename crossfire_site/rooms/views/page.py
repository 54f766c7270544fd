"""The room's own page, as a visit or a refusal answers with it."""

from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from crossfire_site.accounts.visitors import current_player
from crossfire_site.core.http import (
    Refusal,
    as_partial,
    go_to,
    link_to,
    render_part,
    wants_partial,
)
from crossfire_site.live.selectors import version_of

from ..models import IDLE_ROOM, Room
from ..presenters.pictures import qr_code
from ..presenters.room import RoomPage
from ..selectors import rooms
from ..services import news
from ..services.nicknames import MAX_LENGTH


def page_of(request: HttpRequest, room: Room) -> RoomPage:
    player = current_player(request)
    place, is_organiser = rooms.place_of(room, player), rooms.is_organiser(room, player)
    return RoomPage(room, place, is_organiser, request.GET.get("page", ""))


def topics_of(room: Room, is_organiser: bool) -> list[tuple[str, int]]:
    """The urgent one and the gathered one, with their versions."""
    names = news.URGENT, news.MOVES if is_organiser else news.STANDINGS
    return [(topic, version_of(topic)) for topic in map(room.topic, names)]


def live_context(request: HttpRequest, room: Room) -> dict[str, Any]:
    """The version is read before all that the page shows, so a change between them is fetched."""
    is_organiser = rooms.is_organiser(room, current_player(request))
    version = sum(version for _topic, version in topics_of(room, is_organiser))
    room = Room.objects.filter(pk=room.pk).first() or room
    shown = page_of(request, room)
    context = {"room": room, "shown": shown, "url": shown.url, "version": version}
    if is_organiser:
        link = link_to(request, shown.url)
        door = typed_address(
            request, reverse("classes:home" if room.classroom_id else "rooms:door")
        )
        context |= {"link": link, "qr_code": qr_code(link), "door": door}
    return context


def typed_address(request: HttpRequest, path: str) -> str:
    """As short as someone can type it."""
    address = urlsplit(link_to(request, path))
    shown = address.netloc, address.path.rstrip("/")
    return format_html('<span translate="no">{}<wbr>{}</span>', *shown)


def leave_for(request: HttpRequest, url: str) -> HttpResponse:
    return as_partial(go_to(request, url), "room")


def show_room(request: HttpRequest, room: Room, refusal: Refusal | None = None) -> HttpResponse:
    context = live_context(request, room)
    if wants_partial(request) and room.is_tournament and context["shown"].destination:
        # Everyone asks at once when a round starts, and their clocks are running.
        return leave_for(request, context["shown"].destination)
    if not wants_partial(request):
        context |= {
            "refusal": refusal,
            "typed": request.POST.get("name", "")[: 2 * MAX_LENGTH],
            "is_paused": "paused" in request.GET or refusal is not None,
        }
    if context["shown"].is_organiser and not room.classroom_id:
        path = reverse("rooms:organise", args=[room.key, context["room"].organiser_key])
        link = link_to(request, path)
        context |= {"organiser_link": link, "organiser_qr_code": qr_code(link)}
        context["idle_days"] = IDLE_ROOM.days
    status = refusal.status if refusal else 200
    return render_part(request, "rooms/room.html", "room", context, status)
