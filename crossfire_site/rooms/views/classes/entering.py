"""The ways into a class: a card, a tablet's names, and the page that a pupil then sees."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_GET, require_POST, require_safe

from crossfire_site.accounts import sittings
from crossfire_site.accounts.visitors import current_player
from crossfire_site.core.http import Refusal, form_view, refusal_json, render_part, wants_json
from crossfire_site.hosting.throttles import throttle
from crossfire_site.live.selectors import version_of
from crossfire_site.live.streams import event_stream

from ...codes import read_code
from ...models import Classroom, Pupil
from ...models.classes import class_topic
from ...presenters.classes.desk import desk_of
from ...selectors import classes
from ...services import news
from ...services.classes import tablets
from ...services.places import note_presence
from .. import device
from ..lookup import check_not_guessing_class, count_wrong_code, optional_number


@require_safe
@never_cache
@ensure_csrf_cookie
def home(request: HttpRequest) -> HttpResponse:
    if pupil := device.pupil_of(request):
        return _show_desk(request, pupil)
    tablet = device.tablet_of(request)
    if tablet is None or request.user.is_authenticated:
        return _show_door(request)
    return names(request)


def _show_desk(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    news.note_activity(pupil.classroom)
    context = {"pupil": pupil, "desk": desk_of(pupil), "call": classes.call_for(pupil)}
    return render_part(request, "classes/desk.html", "desk", context)


def _show_door(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    if refusal and wants_json(request):
        return refusal_json(refusal)
    context = {
        "refusal": refusal,
        "typed": request.POST.get("code", "")[:20],
        "classes": classes.classes_of(current_player(request)),
        "earlier_guests": sittings.earlier_guests(request),
    }
    return render(request, "classes/door.html", context, status=refusal.status if refusal else 200)


@require_safe
@never_cache
@ensure_csrf_cookie
def names(request: HttpRequest) -> HttpResponse:
    """Only a marked tablet shows them."""
    if (tablet := device.tablet_of(request)) is None:
        return redirect("classes:home")
    context = {"classroom": tablet.classroom, "pupils": classes.pupils_of(tablet.classroom)}
    response = render_part(request, "classes/names.html", "desk", context | {"is_at_names": True})
    device.keep_tablet(request, response)
    return response


@require_POST
def tap(request: HttpRequest) -> HttpResponse:
    try:
        if (tablet := device.tablet_of(request)) is None:
            raise Refusal(_("This device is not a class’s tablet."), 403, "not_a_tablet")
        pupil = tablet.classroom.pupils.filter(pk=optional_number(request, "pupil") or 0).first()
    except Refusal as refusal:
        return _show_door(request, refusal)
    if pupil:  # or they were removed since the names were shown
        device.become_pupil(request, pupil)
    return redirect("classes:home")


def _card_holder(request: HttpRequest, text: str) -> Pupil:
    if (pupil := classes.pupil_with_card(read_code(text))) is None:
        count_wrong_code(request)
        message = _("No card has that code. Check it, or ask your teacher.")
        raise Refusal(message, 404, "unknown_code")
    check_not_guessing_class(request, pupil.classroom)
    return pupil


@form_view
@never_cache
@ensure_csrf_cookie
def enter(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _show_door(request)
    try:
        device.become_pupil(request, _card_holder(request, request.POST.get("code", "")))
    except Refusal as refusal:
        return _show_door(request, refusal)
    return redirect("classes:home")


@require_safe
@never_cache
@ensure_csrf_cookie
def card(request: HttpRequest, code: str) -> HttpResponse:
    """Where its QR code leads. Opening it changes nothing: the button on its page does."""
    try:
        pupil = _card_holder(request, code)
    except Refusal as refusal:
        return _show_door(request, refusal)
    if pupil == device.pupil_of(request):
        return redirect("classes:home")
    return render(request, "classes/hello.html", {"pupil": pupil})


@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    device.make_way(request)
    return redirect("classes:home")


@form_view
@never_cache
@ensure_csrf_cookie
def mark_tablet(request: HttpRequest, code: str) -> HttpResponse:
    try:
        classroom = _class_to_mark(request, code)
        if request.method != "POST":
            return render(request, "classes/mark_tablet.html", {"classroom": classroom})
        visitor, replaced = current_player(request), device.tablet_of(request)
        secret = tablets.mark(classroom=classroom, visitor=visitor, replaced=replaced)
    except Refusal as refusal:
        return _show_door(request, refusal)
    request.session.pop(sittings.EARLIER_GUESTS, None)
    sittings.hand_over(request)
    response = redirect("classes:home")
    device.keep_tablet(request, response, secret)
    return response


def _class_to_mark(request: HttpRequest, code: str) -> Classroom:
    if (classroom := classes.class_with_tablet_code(code)) is None:
        count_wrong_code(request)
        message = _("That tablet code has run out. Get a new one on the class’s page.")
        raise Refusal(message, 404, "unknown_code")
    check_not_guessing_class(request, classroom)
    return classroom


@require_safe
@never_cache
def call_json(request: HttpRequest) -> HttpResponse:
    """What an open page of a pupil or a tablet must do now."""
    pupil, tablet = device.pupil_of(request), device.tablet_of(request)
    if pupil:
        note_presence(pupil.player_id)
    call: dict[str, Any] = {
        "sitting": sittings.sitting_of(request),
        "is_pupil": pupil is not None,
        "is_tablet": tablet is not None,
        "go": classes.call_for(pupil) if pupil else "",
    }
    return JsonResponse(call)


@throttle("streams", "GET")
@require_GET
def events(request: HttpRequest) -> HttpResponse:
    if not (member := device.pupil_of(request) or device.tablet_of(request)):
        return refusal_json(Refusal(_("Type the code on your card first."), 403, "not_joined"))
    topic = class_topic(member.classroom_id)
    return event_stream(topic=topic, version=version_of(topic))
