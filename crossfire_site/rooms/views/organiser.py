"""What only the organiser can see and do."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.visitors import current_player
from crossfire_site.core.http import (
    Refusal,
    View,
    download,
    form_view,
    link_to,
    render_part,
    wants_json,
)

from ..models import Place, Room
from ..presenters.pictures import qr_code
from ..presenters.results_csv import results_csv
from ..presenters.room import RELOAD_SECONDS
from ..services import own_codes, places, removal, results, running
from ..services.guards import check_organiser, place_in
from .lookup import choice, on_room, optional_number
from .page import live_context, page_of


def for_organiser(view: View) -> View:
    """The view is also given who the organiser is."""

    @on_room
    @wraps(view)
    def checked(request: HttpRequest, room: Room, **address: Any) -> HttpResponse:
        by = current_player(request)
        check_organiser(room, by)
        return view(request, room, by, **address)

    return checked


def _action(action: Callable[..., None]) -> View:
    """Do it, and go back to the room."""

    @wraps(action)
    def view(request: HttpRequest, room: Room, by: Player, **address: Any) -> HttpResponse:
        action(request, room, by, **address)
        return redirect(room)

    return require_POST(for_organiser(view))


@require_POST
@for_organiser
def start(request: HttpRequest, room: Room, by: Player) -> HttpResponse:
    running.start(room=room, by=by, number=optional_number(request, "round"))
    if "projector" in request.POST:
        return redirect("rooms:projector", room.key)
    return redirect(room)


@_action
def finish(request: HttpRequest, room: Room, by: Player) -> None:
    if request.POST.get("in_play") == "draw":
        results.draw_matches_in_play(room=room, by=by)
    running.finish(room=room, by=by)


@_action
def reopen(request: HttpRequest, room: Room, by: Player) -> None:
    running.reopen(room=room, by=by)


@_action
def set_door(request: HttpRequest, room: Room, by: Player) -> None:
    running.set_door(room=room, by=by, is_open=choice(request, "door", "open", "closed") == "open")


@_action
def new_link(request: HttpRequest, room: Room, by: Player) -> None:
    running.replace_organiser_key(room=room, by=by)
    messages.success(request, _("The old organiser’s link no longer works."))


@_action
def settle(request: HttpRequest, room: Room, by: Player, pk: int) -> None:
    results.settle(room=room, by=by, pk=pk, result=request.POST.get("result", ""))


@_action
def correct(request: HttpRequest, room: Room, by: Player, pk: int) -> None:
    results.correct(room=room, by=by, pk=pk, result=request.POST.get("result", ""))


@_action
def settle_absences(request: HttpRequest, room: Room, by: Player) -> None:
    results.settle_absences(room=room, by=by, number=optional_number(request, "round"))


@form_view
@for_organiser
def delete(request: HttpRequest, room: Room, by: Player) -> HttpResponse:
    if request.method != "POST":
        return render(request, "rooms/delete.html", {"room": room})
    classroom = room.classroom
    removal.delete_room(room=room, by=by)
    messages.success(request, _("The room is deleted."))
    return redirect(classroom or "rooms:door")


@require_safe
@for_organiser
def projector(request: HttpRequest, room: Room, by: Player) -> HttpResponse:
    context = live_context(request, room) | {"reload_seconds": RELOAD_SECONDS}
    return render_part(request, "rooms/projector.html", "room", context)


@require_safe
@for_organiser
def csv(request: HttpRequest, room: Room, by: Player) -> HttpResponse:
    name = f"crossfire-{room.kind}-{room.code}.csv"
    return download(results_csv(room), name, "text/csv; charset=utf-8")


@require_safe
@for_organiser
def person(request: HttpRequest, room: Room, by: Player, pk: int) -> HttpResponse:
    return _show_person(request, room, pk)


def _show_person(
    request: HttpRequest, room: Room, pk: int, refusal: Refusal | None = None
) -> HttpResponse:
    place, shown = place_in(room, pk), page_of(request, room)
    context: dict[str, Any] = {
        "room": room,
        "shown": shown,
        "url": shown.url,
        "place": place,
        "refusal": refusal,
        "typed": request.POST.get("name", place.name)[:100],
    }
    if room.is_tournament:
        context["lines"] = shown.lines_of(place)
    elif room.has_begun:
        context["row"] = shown.grid.row_of(place)
    if place.own_code:
        link = link_to(request, reverse("rooms:back", args=[room.key, place.own_code]))
        context |= {"link": link, "qr_code": qr_code(link)}
    return render(request, "rooms/person.html", context, status=refusal.status if refusal else 200)


def _person_action(action: Callable[[HttpRequest, Room, Player, int], None]) -> View:
    """Do it, and go back to the person's page."""

    @wraps(action)
    def view(request: HttpRequest, room: Room, by: Player, pk: int) -> HttpResponse:
        try:
            action(request, room, by, pk)
        except Refusal as refusal:
            if wants_json(request):
                raise
            return _show_person(request, room, pk, refusal)
        return redirect("rooms:person", room.key, pk)

    return require_POST(for_organiser(view))


@_person_action
def rename(request: HttpRequest, room: Room, by: Player, pk: int) -> None:
    places.rename(room=room, by=by, pk=pk, name=request.POST.get("name", ""))


@_person_action
def person_status(request: HttpRequest, room: Room, by: Player, pk: int) -> None:
    status = Place.Status(choice(request, "status", *Place.Status.values))
    places.set_status(room=room, by=by, pk=pk, status=status)


@_person_action
def put_back(request: HttpRequest, room: Room, by: Player, pk: int) -> None:
    own_codes.replace_own_code(room=room, by=by, pk=pk)
