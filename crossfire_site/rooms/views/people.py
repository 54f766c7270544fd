"""What anyone with the room's link can see and do."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from crossfire_site.accounts.visitors import current_player, ensure_player
from crossfire_site.core.http import Refusal, form_view
from crossfire_site.hosting.throttles import address_digest

from ..models import Place, Room
from ..selectors import rooms
from ..services import own_codes, places, running
from .device import make_way
from .lookup import check_not_guessing, choice, count_wrong_code, on_room
from .page import show_room

OWN_STATUSES = Place.Status.IN, Place.Status.SITTING_OUT, Place.Status.LEFT


@require_safe
@ensure_csrf_cookie
@on_room
def room(request: HttpRequest, room: Room) -> HttpResponse:
    places.come_back(room=room, player=current_player(request))
    return show_room(request, room)


@require_POST
@on_room
def join(request: HttpRequest, room: Room) -> HttpResponse:
    name = request.POST.get("name", "")
    if current_player(request) is None:
        places.check_may_join(room, None, name)  # so that a refusal makes no guest
    places.join(
        room=room, player=ensure_player(request), name=name, address=address_digest(request)
    )
    return redirect(room)


@require_POST
@on_room
def status(request: HttpRequest, room: Room) -> HttpResponse:
    player = current_player(request)
    places.present_place(room, player)
    chosen = Place.Status(choice(request, "status", *OWN_STATUSES))
    places.set_own_status(room=room, player=player, status=chosen)
    if chosen == Place.Status.LEFT:
        messages.info(request, _("You have left the room."))
    return redirect(room)


@require_POST
@on_room
def someone_else(request: HttpRequest, room: Room) -> HttpResponse:
    """Whoever had the device keeps their place, and comes back to it with their own code."""
    make_way(request)
    return redirect(room)


@form_view
@on_room
def back(request: HttpRequest, room: Room, code: str) -> HttpResponse:
    """Opening the link changes nothing: the button on its page does."""
    try:
        place = own_codes.place_with_code(room, code)
    except Refusal:
        count_wrong_code(request)
        raise
    check_not_guessing(request, room)
    own = rooms.place_of(room, current_player(request))
    if request.method != "POST":
        return render(request, "rooms/take_over.html", {"room": room, "place": place})
    if "make_way" in request.POST and own and own != place and rooms.has_record(own):
        make_way(request)
    own_codes.put_back(room=room, player=ensure_player(request), code=code)
    return redirect(room)


@form_view
@on_room
def organise(request: HttpRequest, room: Room, secret: str) -> HttpResponse:
    """The organiser's link, for a second device."""
    running.check_organiser_key(room, secret)
    if request.method == "POST":
        running.add_deputy(room=room, player=ensure_player(request), key=secret)
    elif not rooms.is_organiser(room, current_player(request)):
        return render(request, "rooms/take_over.html", {"room": room})
    return redirect(room)
