"""From a link or a typed code to its room, and what every view of a room does with a refusal."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from crossfire_site.core.http import Refusal, go_to, refusal_json, wants_json, wants_partial
from crossfire_site.hosting import throttles

from ..codes import read_code
from ..models import Classroom, Place, Room
from ..selectors.classes import class_knows_address, class_with_tablet_code, pupil_with_card
from ..selectors.rooms import knows_address, latest_run
from ..services.news import note_visit
from .page import leave_for, show_room

_LINK = re.compile(r"/rooms/(\w+)", re.ASCII)


class NumberConverter:
    """One that any database's integers can hold."""

    regex = "[0-9]{1,9}"

    def to_python(self, text: str) -> int:
        return int(text)

    def to_url(self, number: int) -> str:
        return str(number)


def room_by_key(key: str) -> Room | None:
    return Room.objects.filter(key=key).first()


def path_for_code(request: HttpRequest, text: str) -> str:
    """Where a code leads: a room's, a person's own, a card's or a tablet's. Nothing, if wrong."""
    pasted = _LINK.search(text)
    if pasted and (room := room_by_key(pasted[1])):
        return room.get_absolute_url()
    code = read_code(pasted[1] if pasted else text)
    if room := Room.objects.filter(code=code).first():
        check_not_guessing(request, room)
        is_still_wanted = room.is_homework and room.has_begun and not room.has_ended
        return (room if is_still_wanted else latest_run(room)).get_absolute_url()
    if code and (place := Place.objects.filter(own_code=code).last()):
        check_not_guessing(request, place.room)
        return reverse("rooms:back", args=[place.room.key, code])
    if pupil := pupil_with_card(code):
        check_not_guessing_class(request, pupil.classroom)
        return reverse("classes:card", args=[code])
    if classroom := class_with_tablet_code(code):
        check_not_guessing_class(request, classroom)
        return reverse("classes:mark_tablet", args=[code])
    count_wrong_code(request)
    return ""


def count_wrong_code(request: HttpRequest) -> None:
    throttles.count("codes", throttles.address_of(request))


def check_not_guessing(request: HttpRequest, room: Room) -> None:
    """Past the limit, a right code is refused like a wrong one, or guessing could go on.

    But not from the address of the organiser or of anyone in the room, since that is the class.
    """
    if not knows_address(room, throttles.address_digest(request)):
        throttles.check("codes", throttles.address_of(request))


def check_not_guessing_class(request: HttpRequest, classroom: Classroom) -> None:
    """The same for a card, which still works from where its teachers have been."""
    if not class_knows_address(classroom, throttles.address_digest(request)):
        throttles.check("codes", throttles.address_of(request))


def on_room(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @never_cache
    @wraps(view)
    def found(request: HttpRequest, key: str, **address: Any) -> HttpResponse:
        room = room_by_key(key)
        if room is None:
            return _no_room(request, key)
        note_visit(room)
        try:
            return view(request, room, **address)
        except Refusal as refusal:
            if wants_json(request) or request.path.endswith(".json"):
                return refusal_json(refusal)
            room = room_by_key(key)
            return show_room(request, room, refusal) if room else _no_room(request, key)

    return found


def _no_room(request: HttpRequest, key: str) -> HttpResponse:
    if wants_partial(request):  # it was deleted under an open page, which is no guess
        return leave_for(request, f"{reverse('rooms:door')}?gone")
    name = request.resolver_match.url_name if request.resolver_match else ""
    if name == "room" and (path := path_for_code(request, key)):
        return go_to(request, path)
    if name in ("join", "room_json"):
        count_wrong_code(request)
    raise Http404


def optional_number(request: HttpRequest, name: str) -> int | None:
    text = request.POST.get(name, "")
    if not text:
        return None
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise Refusal(_("“%(name)s” must be a whole number.") % {"name": name}, code="bad_number")
    return int(text)


def choice(request: HttpRequest, name: str, *choices: str) -> str:
    if (value := request.POST.get(name, "")) not in choices:
        message = _("“%(name)s” must be one of %(choices)s.")
        raise Refusal(message % {"name": name, "choices": ", ".join(choices)}, code="bad_choice")
    return value
