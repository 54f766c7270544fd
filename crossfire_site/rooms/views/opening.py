"""The way in, and the forms that open a room or change its terms."""

import re
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from crossfire_site.accounts.visitors import current_player, ensure_player
from crossfire_site.core.http import Refusal, form_view, refusal_json, wants_json
from crossfire_site.hosting.throttles import Throttled, address_digest, throttle

from ..forms import (
    CHOICE_FIELDS,
    MAX_FRESH,
    NAMED_CHOICES,
    OFFERED_KINDS,
    TERMS,
    TOURNAMENT,
    RoomForm,
    read_kind,
    values_of,
)
from ..models import IDLE_ROOM, MAX_PEOPLE, Classroom, Kind, Room
from ..selectors import classes, rooms
from ..services import opening, running
from ..services.guards import check_organiser, check_teacher
from .lookup import on_room, path_for_code

MAX_LISTED = 50


@require_safe
@never_cache
@ensure_csrf_cookie
def door(request: HttpRequest) -> HttpResponse:
    if not (code := request.GET.get("code", "").strip()):
        return _show_door(request)
    try:
        if path := path_for_code(request, code):
            return redirect(path)
    except Throttled as throttled:
        message = _(
            "Too many wrong codes have come from this network. "
            "Check yours, or use the room’s link or QR code."
        )
        response = _show_door(request, Refusal(message, 429))
        response["Retry-After"] = throttled.seconds
        return response
    message = _("That code leads nowhere. Check it, and try again.")
    return _show_door(request, Refusal(message, 404, "unknown_code"))


def _show_door(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    if refusal and wants_json(request):
        return refusal_json(refusal)
    player = current_player(request)
    context = {
        "refusal": refusal,
        "typed": request.GET.get("code", "")[:20],
        "is_gone": "gone" in request.GET,
        "rooms": rooms.rooms_of(player)[:MAX_LISTED] if player else [],
        "classes": classes.classes_of(player),
        "most": MAX_PEOPLE,
        "idle_days": IDLE_ROOM.days,
    }
    return render(request, "rooms/door.html", context, status=refusal.status if refusal else 200)


def _given(request: HttpRequest) -> dict[str, str] | None:
    if request.method != "POST":
        return None
    given = {name: request.POST.get(name, "") for name in request.POST}
    return given | _from_boxes(request.POST)


def _from_boxes(data: QueryDict) -> dict[str, str]:
    """Ticks and a text field share this name."""
    return {"challenges": " ".join(data.getlist("challenges"))} if "challenges" in data else {}


def _kind(request: HttpRequest, usual: str) -> str:
    if request.method == "POST":
        return read_kind(request.POST.get("kind") or usual)
    asked = request.GET.get("kind", "")
    return asked if asked in TERMS else usual


def _handle(
    request: HttpRequest, form: RoomForm, save: Callable[[], Room], **context: Any
) -> HttpResponse:
    refusal = None
    if form.is_valid():
        try:
            return redirect(save())
        except Refusal as refused:
            refusal = refused
            form.add_error(None, refusal.message)
    elif form.is_bound:
        refusal = form.refusal()
    if refusal and wants_json(request):
        return refusal_json(refusal)
    context |= {"form": form, "kinds": OFFERED_KINDS.items()}
    return render(request, "rooms/terms.html", context, status=refusal.status if refusal else 200)


@throttle("rooms")
@form_view
@never_cache
@ensure_csrf_cookie
def new(request: HttpRequest) -> HttpResponse:
    try:
        kind, before = _kind(request, Kind.HOMEWORK), _from_boxes(request.GET)
        before["numbers"] = request.GET.get("numbers", "")
        form = RoomForm(kind, _given(request), before, organiser=current_player(request))
        classroom, chosen = _class_asked_for(request), _chosen_pupils(request)
    except Refusal as refusal:
        return _show_door(request, refusal)

    def save() -> Room:
        owner, address = ensure_player(request), address_digest(request)
        if classroom is None:
            return opening.open_room(owner=owner, plan=form.plan(), address=address)
        room = opening.set_work(
            classroom=classroom, by=owner, plan=form.plan(), chosen=chosen, address=address
        )
        if room.is_homework and "start" in request.POST:
            running.start(room=room, by=owner)
        return room

    pupils = classes.pupils_of(classroom) if classroom else []
    return _handle(request, form, save, classroom=classroom, pupils=pupils, chosen=chosen)


def _class_asked_for(request: HttpRequest) -> Classroom | None:
    if not (path := (request.POST or request.GET).get("class", "").strip()):
        return None
    key = path.replace("\0", "").rstrip("/").rpartition("/")[2]
    if (classroom := Classroom.objects.filter(key=key).first()) is None:
        raise Refusal(_("There is no such class."), 404, "unknown_class")
    check_teacher(classroom, current_player(request))
    return classroom


def _chosen_pupils(request: HttpRequest) -> set[int] | None:
    """None stands for all. The form always sends an empty one, so that no tick means nobody."""
    asked = request.POST or request.GET
    if "pupils" not in asked:
        return None
    return {int(pk) for pk in re.findall(r"\b[0-9]{1,9}\b", " ".join(asked.getlist("pupils")))}


@throttle("rooms")
@form_view
@on_room
def again(request: HttpRequest, room: Room) -> HttpResponse:
    player = current_player(request)
    check_organiser(room, player)
    if room.sequel:
        return redirect(room.sequel)
    kind, before = _kind(request, TOURNAMENT if room.picks_format else room.kind), values_of(room)
    before.pop("last_day", None)
    if kind != room.kind:
        before.pop("hints", None)
    if kind == Kind.RACE and any(before.get(name) for name in NAMED_CHOICES):
        # These people have seen those boards, so the form offers fresh ones.
        before = {name: value for name, value in before.items() if name not in CHOICE_FIELDS}
        before["count"] = min(room.exercises.count(), MAX_FRESH)
    form = RoomForm(kind, _given(request), before, organiser=player)

    def save() -> Room:
        return opening.run_again(room=room, by=player, plan=form.plan())

    return _handle(request, form, save, room=room, is_again=True)


@form_view
@on_room
def terms(request: HttpRequest, room: Room) -> HttpResponse:
    player = current_player(request)
    check_organiser(room, player)
    form = RoomForm(room.kind, _given(request), values_of(room), chooses_challenges=False)

    def save() -> Room:
        running.set_terms(room=room, by=player, terms=form.terms())
        messages.success(request, _("The settings are saved."))
        return room

    return _handle(request, form, save, room=room, is_change=True)
