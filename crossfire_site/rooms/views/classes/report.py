"""A class's report and cards, and each pupil's own page in them. All are for its teachers."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from crossfire_site.accounts.models import Player
from crossfire_site.core.http import Refusal, download, form_view, link_to, wants_json
from crossfire_site.hosting.throttles import throttle

from ...models import Classroom, Pupil
from ...presenters.classes import files
from ...presenters.classes.report import Report
from ...presenters.pictures import qr_code
from ...selectors.classes import pupils_of
from ...services.classes import pupils, removal
from ..page import typed_address
from .teacher import for_teacher


@require_safe
@for_teacher
def report(request: HttpRequest, classroom: Classroom, by: Player) -> HttpResponse:
    context = {"classroom": classroom, "report": Report(classroom, pupils_of(classroom))}
    return render(request, "classes/report.html", context)


@require_safe
@for_teacher
def csv(request: HttpRequest, classroom: Classroom, by: Player) -> HttpResponse:
    content = files.report_csv(Report(classroom, pupils_of(classroom)))
    return download(content, f"{classroom.title}.csv", "text/csv; charset=utf-8")


@throttle("heavy", "GET")
@require_safe
@for_teacher
def export(request: HttpRequest, classroom: Classroom, by: Player) -> HttpResponse:
    content = JsonResponse(files.exported_class(classroom)).content
    return download(content, f"{classroom.title}.json", "application/json")


@require_safe
@for_teacher
def cards(
    request: HttpRequest, classroom: Classroom, by: Player, pk: int | None = None
) -> HttpResponse:
    def card(pupil: Pupil) -> tuple[Pupil, str]:
        return pupil, qr_code(link_to(request, reverse("classes:card", args=[pupil.code])))

    chosen = pupils_of(classroom) if pk is None else [pupils.pupil_in(classroom, pk)]
    door = typed_address(request, reverse("classes:home"))
    context = {"classroom": classroom, "cards": list(map(card, chosen)), "door": door}
    return render(request, "classes/cards.html", context)


@require_safe
@for_teacher
def pupil(request: HttpRequest, classroom: Classroom, by: Player, pk: int) -> HttpResponse:
    return _show_pupil(request, classroom, pk)


def _show_pupil(
    request: HttpRequest, classroom: Classroom, pk: int, refusal: Refusal | None = None
) -> HttpResponse:
    """It names no other pupil, so that it can be shown to a parent."""
    found = Report(classroom, [pupils.pupil_in(classroom, pk)])
    [line] = found.lines
    pieces = zip(found.rooms, line.results, strict=True)
    context = {
        "classroom": classroom,
        "line": line,
        "pieces": [(room, result) for room, result in pieces if result][::-1],
        "refusal": refusal,
        "typed": request.POST.get("name", line.pupil.name)[:100],
    }
    return render(request, "classes/pupil.html", context, status=refusal.status if refusal else 200)


@require_POST
@for_teacher
def rename(request: HttpRequest, classroom: Classroom, by: Player, pk: int) -> HttpResponse:
    try:
        pupils.rename_pupil(classroom=classroom, by=by, pk=pk, name=request.POST.get("name", ""))
    except Refusal as refusal:
        if wants_json(request):
            raise
        return _show_pupil(request, classroom, pk, refusal)
    return redirect("classes:pupil", classroom.key, pk)


@require_POST
@for_teacher
def new_card(request: HttpRequest, classroom: Classroom, by: Player, pk: int) -> HttpResponse:
    pupils.replace_card(classroom=classroom, by=by, pk=pk)
    messages.success(request, _("The old card no longer works. Here is the new one."))
    return redirect("classes:pupil_card", classroom.key, pk)


@form_view
@for_teacher
def remove(request: HttpRequest, classroom: Classroom, by: Player, pk: int) -> HttpResponse:
    if request.method != "POST":
        context = {"classroom": classroom, "pupil": pupils.pupil_in(classroom, pk)}
        return render(request, "classes/delete.html", context)
    removal.remove_pupil(classroom=classroom, by=by, pk=pk)
    messages.success(request, _("The pupil is removed, with their work."))
    return redirect(classroom)
