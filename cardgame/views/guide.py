"""The strategy guide. A position's address holds the steps played so far, so nothing is stored."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from crossfire_site.accounts.visitors import current_player
from crossfire_site.core.http import Refusal, render_part, wants_partial
from crossfire_site.hosting.throttles import address_of, count

from .. import coach
from ..bots.coach.lines import Line
from ..engine.errors import IllegalStep, MalformedStep
from ..engine.steps import Step
from ..engine.view import View
from ..presenters.guide import Exercise, chapters
from ..presenters.review import habit_of
from ..selectors.guide import shipped_guide
from ..words import objection


@require_safe
@never_cache
def guide(request: HttpRequest) -> HttpResponse:
    context = {
        "url": reverse("cardgame:guide"),
        "chapters": chapters(shipped_guide()),
        "games": shipped_guide().games,
        "habit": habit_of(current_player(request)),
    }
    return render(request, "cardgame/guide/list.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def position(request: HttpRequest, number: int) -> HttpResponse:
    """A POST adds its `step` to its `steps`."""
    every = chapters(shipped_guide())
    if not 1 <= number <= len(every):
        raise Http404
    chapter, url = every[number - 1], reverse("cardgame:guide_position", args=[number])
    example = shipped_guide().examples[chapter.idea]
    query = request.POST if request.method == "POST" else request.GET
    wants_answer = "answer" in query
    if wants_answer:
        line, refusal = Line.of(example.view, example.fault.better), None
    else:
        texts = [*query.get("steps", "").split(","), query.get("step", "")]
        line, refusal = _played(example.view, [text for text in texts if text])
    shown = Exercise(example, line, query.get("draft", "").split())
    if request.method == "POST" and not (refusal or wants_answer or wants_partial(request)):
        return redirect(
            reverse("cardgame:guide_position", args=[number], query={"steps": shown.steps})
        )
    verdict = shown.answer() if wants_answer else None
    if shown.is_over and not verdict:
        count("solver", address_of(request))  # only a whole turn is costly
        verdict = shown.verdict(coach.judged_turn(example.view, [one.step for one in line.log]))
    context = {
        "url": url,
        "chapter": chapter,
        "following": next(iter(every[number:]), None),
        "exercise": shown,
        "page": shown.table,
        "verdict": verdict,
        "is_answer": wants_answer,
        "refusal": refusal,
    }
    status = refusal.status if refusal else 200
    return render_part(request, "cardgame/guide/position.html", "table", context, status)


def _played(view: View, texts: list[str]) -> tuple[Line, Refusal | None]:
    """As far as the first step that is refused."""
    line = Line.of(view, [])
    for text in texts:
        if not line.view.is_my_turn:
            message = _("That turn is over. Start again to play another.")
            return line, Refusal(message, 409, "turn_over")
        try:
            line = Line.of(view, [*(one.step for one in line.log), Step.parse(text)])
        except (MalformedStep, IllegalStep) as error:
            return line, Refusal(objection(error), code="illegal_step")
    return line, None
