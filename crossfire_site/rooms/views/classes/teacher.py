"""What a class's teachers see and do."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.visitors import current_player, ensure_player
from crossfire_site.core.http import Refusal, View, form_view, link_to, refusal_json, wants_json
from crossfire_site.hosting.throttles import address_digest, throttle

from ...models import Classroom
from ...presenters.classes import files
from ...presenters.pictures import qr_code
from ...selectors import classes
from ...services import news
from ...services.classes import pupils, removal, tablets, teachers
from ...services.guards import check_teacher
from ..device import pupil_of
from ..page import typed_address

RECENT_ROOMS = 6


def refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if wants_json(request) or request.path.endswith(".json"):
        return refusal_json(refusal)
    context = {"refusal": refusal, "url": request.path if request.method == "GET" else ""}
    return render(request, "classes/refused.html", context, status=refusal.status)


def for_teacher(view: View) -> View:
    """The view is given the class and its teacher."""

    @never_cache
    @wraps(view)
    def checked(request: HttpRequest, key: str, **address: Any) -> HttpResponse:
        classroom, by = get_object_or_404(Classroom, key=key), current_player(request)
        try:
            check_teacher(classroom, by)
            news.note_activity(classroom)
            return view(request, classroom, by, **address)
        except Refusal as refusal:
            return refuse(request, refusal)

    return checked


@throttle("rooms")
@form_view
@never_cache
@ensure_csrf_cookie
def new(request: HttpRequest) -> HttpResponse:
    typed = {name: request.POST.get(name, "") for name in ("title", "names")}
    if request.method != "POST":
        return (
            redirect("classes:home") if pupil_of(request) else render(request, "classes/new.html")
        )
    try:
        title, names = pupils.read_new_class(**typed)  # first, so that a refusal makes no guest
        teacher, address = ensure_player(request), address_digest(request)
        return redirect(
            pupils.make_class(teacher=teacher, title=title, names=names, address=address)
        )
    except Refusal as refusal:
        if wants_json(request):
            return refusal_json(refusal)
        context = {"typed": typed, "refusal": refusal}
        return render(request, "classes/new.html", context, status=refusal.status)


@require_safe
@ensure_csrf_cookie
@for_teacher
def classroom(request: HttpRequest, classroom: Classroom, by: Player) -> HttpResponse:
    return _show_class(request, classroom, by)


def _show_class(
    request: HttpRequest, classroom: Classroom, by: Player, refusal: Refusal | None = None
) -> HttpResponse:
    rooms = list(classroom.rooms.order_by("-pk"))
    teacher_path = reverse("classes:teach", args=[classroom.key, classroom.teacher_key])
    context = {
        "classroom": classroom,
        "url": classroom.get_absolute_url(),
        "refusal": refusal,
        "typed": request.POST,
        "pupils": classes.pupils_of(classroom),
        "rooms": rooms[:RECENT_ROOMS],
        "earlier_rooms": rooms[RECENT_ROOMS:],
        "teacher": by,
        "teachers": classroom.teachers.select_related("user").order_by("pk"),
        "teacher_link": link_to(request, teacher_path),
    }
    if classroom.has_tablet_code:
        path = reverse("classes:mark_tablet", args=[classroom.tablet_code])
        door = typed_address(request, reverse("rooms:door"))
        context |= {"tablet_path": path, "qr_code": qr_code(link_to(request, path)), "door": door}
    return render(request, "classes/class.html", context, status=refusal.status if refusal else 200)


def _action(part: str) -> Callable[[Callable[..., None]], View]:
    """Do it, and go back to this part of the class's page."""

    def decorate(action: Callable[..., None]) -> View:
        @wraps(action)
        def view(
            request: HttpRequest, classroom: Classroom, by: Player, **ids: int
        ) -> HttpResponse:
            try:
                action(request, classroom, by, **ids)
            except Refusal as refusal:
                if wants_json(request) or not classes.is_teacher(classroom, by):
                    raise
                return _show_class(request, classroom, by, refusal)
            if not classes.is_teacher(classroom, by):  # they have left it
                return redirect("classes:home")
            return redirect(f"{classroom.get_absolute_url()}?open={part}#{part}")

        return require_POST(for_teacher(view))

    return decorate


@_action("pupils")
def add_pupils(request: HttpRequest, classroom: Classroom, by: Player) -> None:
    pupils.add_pupils(classroom=classroom, by=by, names=request.POST.get("names", ""))


@_action("keeping")
def rename(request: HttpRequest, classroom: Classroom, by: Player) -> None:
    pupils.rename_class(classroom=classroom, by=by, title=request.POST.get("title", ""))


@_action("tablets")
def tablet_code(request: HttpRequest, classroom: Classroom, by: Player) -> None:
    tablets.offer_code(classroom=classroom, by=by)


@_action("tablets")
def unmark(request: HttpRequest, classroom: Classroom, by: Player, pk: int) -> None:
    tablets.unmark(classroom=classroom, by=by, pk=pk)


@_action("teachers")
def remove_teacher(request: HttpRequest, classroom: Classroom, by: Player, pk: int) -> None:
    teachers.remove_teacher(classroom=classroom, by=by, pk=pk)


@form_view
@never_cache
@ensure_csrf_cookie
def teach(request: HttpRequest, key: str, secret: str) -> HttpResponse:
    """The link for a second teacher. Opening it changes nothing: the button on its page does."""
    classroom = get_object_or_404(Classroom, key=key)
    if classes.is_teacher(classroom, current_player(request)):
        return redirect(classroom)
    try:
        teachers.check_teacher_key(classroom, secret)
        if request.method != "POST":
            return render(
                request, "classes/teach.html", {"classroom": classroom, "url": request.path}
            )
        teachers.add_teacher(classroom=classroom, player=ensure_player(request), key=secret)
    except Refusal as refusal:
        return refuse(request, refusal)
    return redirect(classroom)


@require_safe
@for_teacher
def class_json(request: HttpRequest, classroom: Classroom, by: Player) -> HttpResponse:
    return JsonResponse(files.class_json(classroom))


@form_view
@for_teacher
def delete(request: HttpRequest, classroom: Classroom, by: Player) -> HttpResponse:
    if request.method != "POST":
        return render(request, "classes/delete.html", {"classroom": classroom})
    removal.delete_class(classroom=classroom, by=by)
    messages.success(request, _("The class is deleted."))
    return redirect("classes:home")
