"""The views of a board in play. Each takes a `Playable`, and none asks where that came from."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from crossfire_site.core.digests import digest
from crossfire_site.core.http import Refusal, go_to, refusal_json, wants_json, wants_partial
from crossfire_site.hosting.throttles import throttle

from .. import builtin, forms
from ..engine import notation
from ..engine.rules import judge
from ..models import Outcome
from ..pdf.printing import preview_of
from ..playable import Playable
from ..selectors.boards import past_on, progress_on
from ..services import progress as moves
from ..services.changing import Action, act
from ..stopwatch import Sign
from .page import page
from .queue_format import MOVES
from .timer import (
    advance_unsaved,
    current_solver,
    ensure_solver,
    hold_stopwatch,
    store_held_stopwatch,
)

BoardView = Callable[[HttpRequest, Playable], HttpResponse]
ActionReader = Callable[[HttpRequest, Playable], Action]


def _changing(read_action: ActionReader) -> BoardView:
    """Make a view of something that a player does to a board."""

    @require_POST
    def view(request: HttpRequest, playable: Playable) -> HttpResponse:
        if (seen := request.POST.get("edition", playable.fingerprint)) != playable.fingerprint:
            return after_an_edit(request, playable, seen)
        store_held_stopwatch(request, playable)
        response = _answer(request, playable, read_action)
        hold_stopwatch(request, response, playable, None)
        return response

    return view


def after_an_edit(request: HttpRequest, playable: Playable, seen: str) -> HttpResponse:
    """The board has changed since the page was drawn. The player may keep theirs."""
    if url := playable.earlier_url(seen):
        text = _(
            "An author has just changed this challenge. You can go on with your own board here."
        )
    else:
        text = _("An author has just changed this challenge. Here it is now.")
    messages.info(request, text)
    return go_to(request, url or playable.url)


def _answer(request: HttpRequest, playable: Playable, read_action: ActionReader) -> HttpResponse:
    key = request.POST.get("request", "")
    try:
        action = read_action(request, playable)
        change = act(ensure_solver(request, playable), playable, action, key and digest(key)[:16])
    except Refusal as refusal:
        if wants_json(request):
            return refusal_json(refusal)
        progress = progress_on(playable, current_solver(request, playable))
        advance_unsaved(request, playable, progress, Sign.USED)
        return page(request, playable, progress, refusal=refusal)
    if wants_partial(request):
        return page(request, playable, change.progress, change)
    # With no JavaScript, what is in hand is kept in the address.
    in_hand = {
        "tile": forms.read_tile(request.POST) if "choose" in request.GET else "",
        "pencil": forms.read_pencil(request.POST),
    }
    query = urlencode({name: value for name, value in in_hand.items() if value})
    return redirect(playable.url + (query and f"?{query}"))


@require_safe
@ensure_csrf_cookie
def play(request: HttpRequest, playable: Playable) -> HttpResponse:
    progress = progress_on(playable, current_solver(request, playable))
    is_from_the_board = not request.GET.keys().isdisjoint(["tile", "pencil", "way"])
    sign = Sign.USED if is_from_the_board else Sign.OPENED
    stopwatch = advance_unsaved(request, playable, progress, sign)
    response = page(request, playable, progress)
    hold_stopwatch(request, response, playable, stopwatch)
    return response


def move(name: str) -> BoardView:
    """The view of one of `MOVES`."""
    return _changing(lambda request, playable: MOVES[name](request.POST))


@throttle("solver")
@_changing
def hint(request: HttpRequest, playable: Playable) -> Action:
    return moves.hint(playable, ensure_solver(request, playable))


@throttle("solver")
@_changing
def check(request: HttpRequest, playable: Playable) -> Action:
    return moves.check(playable)


@require_safe
def challenge_json(request: HttpRequest, playable: Playable) -> HttpResponse:
    labels = {"number": playable.number, "level": playable.level, "title": playable.own_title}
    return JsonResponse(labels | notation.write_challenge(playable.puzzle, builtin.tilesets()))


@throttle("heavy", "GET")
@require_safe
@cache_control(private=True, max_age=3600)
def preview(request: HttpRequest, playable: Playable) -> HttpResponse:
    return HttpResponse(preview_of(playable.puzzle), content_type="image/png")


@require_safe
@never_cache
def progress_json(request: HttpRequest, playable: Playable) -> HttpResponse:
    progress = progress_on(playable, current_solver(request, playable))
    past = past_on(playable, progress)
    return JsonResponse(
        {
            "placement": progress.placement,
            "marks": progress.marks,
            "is_on_trial": progress.trial_start is not None,
            "verdict": judge(playable.puzzle, progress.laid).verdict,
            "outcome": Outcome(past.outcome).word,
            "saw_solution": past.saw_solution,
            "hints": past.hints,
        }
    )
