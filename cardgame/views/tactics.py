"""The tactics: their list, and each on a table of its own."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.visitors import current_player, ensure_player
from crossfire_site.core.http import Refusal, refusal_json, render_part, wants_json, wants_partial
from crossfire_site.hosting.throttles import throttle

from ..bots.coach.ideas import Idea
from ..engine.notation import write_record
from ..presenters import tactics as presenter
from ..selectors import tactics as selectors
from ..services import tactics as services
from ..tactics.catalogue import shipped
from ..tactics.tactic import Hint, Kind, Tactic

Query = dict[str, str]
"""What a tactic's address may ask for: a `draft` of a step, or so many steps of the `solution`."""

Change = Callable[[HttpRequest, Player, Tactic], Query]


def _find(number: int) -> Tactic:
    if not 1 <= number <= len(shipped()):
        raise Http404
    return shipped()[number - 1]


@require_safe
@never_cache
def tactics(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    marks = selectors.marks_of(player)
    courses = presenter.courses(shipped(), marks)
    solved = sum(course.solved for course in courses)
    context = {
        "url": reverse("cardgame:tactics"),
        "courses": courses,
        "marks": presenter.MARKS.items() if marks else (),
        "total": len(shipped()),
        "solved": solved,
        "solved_earlier": selectors.solved_count(player) - solved,
    }
    return render(request, "cardgame/tactics/list.html", context)


@require_safe
@never_cache
def next_tactic(request: HttpRequest) -> HttpResponse:
    """When all that were asked for are solved, it leads to the list."""
    asked = request.GET.get("kind")
    if asked and asked not in tuple(Kind):
        message = _("There is no such kind of tactic. The kinds are %(kinds)s.")
        raise Refusal(message % {"kinds": ", ".join(Kind)}, 404, "no_kind")
    idea = _idea_of(request)
    found = selectors.next_tactic(current_player(request), Kind(asked) if asked else None, idea)
    return redirect(_address(found, {}, idea)) if found else redirect("cardgame:tactics")


def _idea_of(request: HttpRequest) -> Idea | None:
    """The one that the player came to practise. It goes with them from page to page."""
    asked = request.POST.get("idea", request.GET.get("idea", ""))
    return Idea(asked) if asked in tuple(Idea) else None


def _address(tactic: Tactic, query: Query, idea: Idea | None) -> str:
    query = {**query, "idea": idea} if idea else query
    return reverse("cardgame:tactic", args=[tactic.number], query=query)


def _show(
    request: HttpRequest, tactic: Tactic, query: Query, refusal: Refusal | None = None
) -> HttpResponse:
    progress = selectors.progress_on(current_player(request), tactic)
    may_see_solution = progress.saw_solution or bool(progress.outcome)
    counts = {str(count): count for count in range(len(tactic.solution) + 1)}
    steps_shown = counts.get(query.get("solution", "")) if may_see_solution else None
    pointed = query.get("draft", "").split()
    shown = presenter.TacticPage(tactic, progress, pointed, steps_shown, _idea_of(request))
    context = {
        "tactic": shown,
        "page": shown.table,
        "url": reverse("cardgame:tactic", args=[tactic.number]),
        "key": tactic.key,
        "version": services.version_of(progress),
        "total": len(shipped()),
        "refusal": refusal,
    }
    status = refusal.status if refusal else 200
    return render_part(request, "cardgame/tactics/tactic.html", "table", context, status)


@require_safe
@ensure_csrf_cookie
def tactic(request: HttpRequest, number: int) -> HttpResponse:
    query = {name: request.GET.get(name, "") for name in ("draft", "solution")}
    return _show(request, _find(number), query)


@require_safe
def record_json(request: HttpRequest, number: int) -> HttpResponse:
    return JsonResponse(write_record(_find(number).record))


def _change_view(change: Change) -> Callable[[HttpRequest, int], HttpResponse]:
    @require_POST
    def view(request: HttpRequest, number: int) -> HttpResponse:
        tactic = _find(number)
        try:
            services.check_key(tactic, request.POST.get("key"))
            query = change(request, ensure_player(request), tactic)
        except Refusal as refusal:
            if wants_json(request):
                return refusal_json(refusal)
            return _show(request, tactic, {}, refusal)
        if wants_partial(request):
            return _show(request, tactic, query)
        return redirect(_address(tactic, query, _idea_of(request)))

    return view


@throttle("solver")
@_change_view
def step(request: HttpRequest, player: Player, tactic: Tactic) -> Query:
    text, version = request.POST.get("step", ""), request.POST.get("version")
    services.play_step(player=player, tactic=tactic, text=text, version=version)
    return {}


@_change_view
def restart(request: HttpRequest, player: Player, tactic: Tactic) -> Query:
    services.restart(player=player, tactic=tactic)
    return {}


@throttle("solver")
@_change_view
def hint(request: HttpRequest, player: Player, tactic: Tactic) -> Query:
    """The request names the hint that it wants, so a repeat gives away no more."""
    wanted = Hint.SHIP if request.POST.get("hint") == "ship" else Hint.IDEA
    services.give_hint(player=player, tactic=tactic, hint=wanted)
    if wanted is Hint.IDEA:
        return {}
    steps = selectors.progress_on(player, tactic).steps
    draft = presenter.hinted_draft(tactic, steps)
    return {"draft": draft} if draft else {}


@_change_view
def solution(request: HttpRequest, player: Player, tactic: Tactic) -> Query:
    services.reveal(player=player, tactic=tactic)
    return {"solution": "1"}
