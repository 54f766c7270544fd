from collections.abc import Callable
from functools import partial, wraps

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

from .. import builtin, forms, selectors
from ..engine import notation
from ..engine.rules import judge
from ..models import Challenge, Outcome, Progress
from ..printing import preview_of
from ..services import marking, timing
from ..services import progress as services
from ..stopwatch import Sign
from .finding import current_solver, ensure_solver, on_challenge
from .page import page
from .timer import advance_unsaved, held_stopwatch, hold_stopwatch

Action = Callable[[HttpRequest, Challenge], Progress]


def _after_an_edit(request: HttpRequest, challenge: Challenge, seen: str) -> HttpResponse:
    """An author has changed the board since the page was drawn. The player may keep theirs."""
    if challenge.assignment:  # which no edit reaches
        return go_to(request, challenge.get_absolute_url())
    edition = next((one for one in challenge.editions.all() if one.fingerprint == seen), None)
    if edition:
        messages.info(
            request,
            _("An author has just changed this challenge. You can go on with your own board here."),
        )
    else:
        messages.info(request, _("An author has just changed this challenge. Here it is now."))
    return go_to(request, (edition or challenge).get_absolute_url())


def _key(request: HttpRequest) -> str:
    key = request.POST.get("request", "")
    return key and digest(key)[:16]


def _change(action: Action) -> Callable[..., HttpResponse]:
    """As `_answered`, and a repeat of a recent request does nothing."""

    @wraps(action)
    def once(request: HttpRequest, challenge: Challenge) -> Progress:
        change = partial(action, request, challenge)
        if key := _key(request):
            player = ensure_solver(request, challenge)
            return services.once(player=player, challenge=challenge, key=key, change=change)
        return change()

    return _answered(once)


def _answered(action: Action) -> Callable[..., HttpResponse]:
    """Make a view of something that a player does to a challenge."""

    @wraps(action)
    def view(request: HttpRequest, challenge: Challenge) -> HttpResponse:
        if (seen := request.POST.get("edition", challenge.fingerprint)) != challenge.fingerprint:
            return _after_an_edit(request, challenge, seen)
        if held := held_stopwatch(request, challenge):
            player = ensure_solver(request, challenge)
            timing.take_over(player=player, challenge=challenge, held=held)
        response = _answer(request, challenge, action)
        hold_stopwatch(request, response, challenge, None)
        return response

    return require_POST(on_challenge(view))


def _answer(request: HttpRequest, challenge: Challenge, action: Action) -> HttpResponse:
    try:
        progress = action(request, challenge)
    except Refusal as refusal:
        if wants_json(request):
            return refusal_json(refusal)
        progress = selectors.progress_on(challenge, current_solver(request, challenge))
        advance_unsaved(request, challenge, progress, Sign.USED)
        return page(request, challenge, progress, refusal)
    if wants_partial(request):
        return page(request, challenge, progress)
    # With no JavaScript, what is in hand is kept in the address.
    in_hand = {
        "tile": forms.read_tile(request.POST) if "choose" in request.GET else "",
        "pencil": forms.read_pencil(request.POST),
    }
    query = urlencode({name: value for name, value in in_hand.items() if value})
    return redirect(challenge.get_absolute_url() + (query and f"?{query}"))


@require_safe
@ensure_csrf_cookie
@on_challenge
def play(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    progress = selectors.progress_on(challenge, current_solver(request, challenge))
    is_from_the_board = not request.GET.keys().isdisjoint(["tile", "pencil", "way"])
    sign = Sign.USED if is_from_the_board else Sign.OPENED
    stopwatch = advance_unsaved(request, challenge, progress, sign)
    response = page(request, challenge, progress)
    hold_stopwatch(request, response, challenge, stopwatch)
    return response


@_change
def lay(request: HttpRequest, challenge: Challenge) -> Progress:
    laid = forms.read_laid(request.POST)
    player = ensure_solver(request, challenge)
    if forms.read_pencil(request.POST) == forms.OUTLINE:
        return marking.outline(player=player, challenge=challenge, laid=laid)
    return services.lay(player=player, challenge=challenge, laid=laid)


@_change
def lift(request: HttpRequest, challenge: Challenge) -> Progress:
    tile = forms.read_tile(request.POST)
    turn = forms.read_turn(request.POST) if "turn" in request.POST else None
    player = ensure_solver(request, challenge)
    return services.lift(player=player, challenge=challenge, tile=tile, turn=turn)


@_change
def turn(request: HttpRequest, challenge: Challenge) -> Progress:
    tile = forms.read_tile(request.POST)
    return services.turn(player=ensure_solver(request, challenge), challenge=challenge, tile=tile)


@_change
def undo(request: HttpRequest, challenge: Challenge) -> Progress:
    return services.undo(player=ensure_solver(request, challenge), challenge=challenge)


@_change
def redo(request: HttpRequest, challenge: Challenge) -> Progress:
    return services.redo(player=ensure_solver(request, challenge), challenge=challenge)


@_change
def mark(request: HttpRequest, challenge: Challenge) -> Progress:
    cells, note = forms.read_cells(request.POST), forms.read_note(request.POST)
    player = ensure_solver(request, challenge)
    return marking.mark(player=player, challenge=challenge, cells=cells, note=note)


@_change
def unmark(request: HttpRequest, challenge: Challenge) -> Progress:
    cells = forms.read_cells(request.POST)
    note = forms.read_note(request.POST) if request.POST.get("mark") else None
    player = ensure_solver(request, challenge)
    return marking.unmark(player=player, challenge=challenge, cells=cells, note=note)


@_change
def start_trial(request: HttpRequest, challenge: Challenge) -> Progress:
    return marking.start_trial(player=ensure_solver(request, challenge), challenge=challenge)


@_change
def keep_trial(request: HttpRequest, challenge: Challenge) -> Progress:
    return marking.keep_trial(player=ensure_solver(request, challenge), challenge=challenge)


@_change
def leave_trial(request: HttpRequest, challenge: Challenge) -> Progress:
    return marking.leave_trial(player=ensure_solver(request, challenge), challenge=challenge)


@_change
def restart(request: HttpRequest, challenge: Challenge) -> Progress:
    return services.restart(player=ensure_solver(request, challenge), challenge=challenge)


@throttle("solver")
@_answered
def hint(request: HttpRequest, challenge: Challenge) -> Progress:
    player = ensure_solver(request, challenge)
    return services.hint(player=player, challenge=challenge, key=_key(request))


@throttle("solver")
@_change
def check(request: HttpRequest, challenge: Challenge) -> Progress:
    return services.check(player=ensure_solver(request, challenge), challenge=challenge)


@_change
def dismiss(request: HttpRequest, challenge: Challenge) -> Progress:
    return services.dismiss(player=ensure_solver(request, challenge), challenge=challenge)


@require_safe
@on_challenge
def challenge_json(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    labels = {"number": challenge.number, "level": challenge.level, "title": challenge.title}
    return JsonResponse(labels | notation.write_challenge(challenge.puzzle, builtin.tilesets()))


@throttle("heavy", "GET")
@require_safe
@cache_control(private=True, max_age=3600)
@on_challenge
def preview(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    return HttpResponse(preview_of(challenge), content_type="image/png")


@require_safe
@never_cache
@on_challenge
def progress_json(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    progress = selectors.progress_on(challenge, current_solver(request, challenge))
    past = selectors.past_on(challenge, progress)
    return JsonResponse(
        {
            "placement": progress.placement,
            "marks": progress.marks,
            "is_on_trial": progress.trial_start is not None,
            "verdict": judge(challenge.puzzle, progress.laid).verdict,
            "outcome": Outcome(past.outcome).word,
            "saw_solution": past.saw_solution,
            "hints": past.hints,
        }
    )
