from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from crossfire_site.accounts.visitors import current_player, ensure_player
from crossfire_site.common.http import Refusal, render_part, wants_partial

from .. import builtin, forms, selectors
from ..engine import notation
from ..engine.rules import judge
from ..models import Challenge, Progress
from ..presenters import play as presenter
from ..services import progress as services


def _find(number: int) -> Challenge:
    return get_object_or_404(selectors.published(), number=number)


def _page(
    request: HttpRequest, challenge: Challenge, progress: Progress, refusal: Refusal | None = None
) -> HttpResponse:
    context = {
        "challenge": challenge,
        "url": challenge.get_absolute_url(),
        "progress": progress,
        "play": presenter.play(challenge.puzzle, progress.laid, progress.tray_turns),
        "refusal": refusal,
    }
    if progress.saw_solution:
        solution = notation.read_placement(challenge.solution)
        context["solution"] = presenter.judged_board(challenge.puzzle, solution)
    status = refusal.status if refusal else 200
    return render_part(request, "puzzles/play.html", "puzzle", context, status)


def _change(action: Callable[[HttpRequest, Challenge], Progress]) -> Callable[..., HttpResponse]:
    """Make a view of something that a player does to a challenge."""

    @require_POST
    @wraps(action)
    def view(request: HttpRequest, number: int) -> HttpResponse:
        challenge = _find(number)
        try:
            progress = action(request, challenge)
        except Refusal as refusal:
            progress = selectors.progress_on(challenge, current_player(request))
            return _page(request, challenge, progress, refusal)
        return (
            _page(request, challenge, progress) if wants_partial(request) else redirect(challenge)
        )

    return view


@require_safe
@ensure_csrf_cookie
def play(request: HttpRequest, number: int) -> HttpResponse:
    challenge = _find(number)
    return _page(request, challenge, selectors.progress_on(challenge, current_player(request)))


@_change
def lay(request: HttpRequest, challenge: Challenge) -> Progress:
    laid = forms.read_laid(request.POST)
    return services.lay(player=ensure_player(request), challenge=challenge, laid=laid)


@_change
def lift(request: HttpRequest, challenge: Challenge) -> Progress:
    tile = forms.read_tile(request.POST)
    turn = forms.read_turn(request.POST) if "turn" in request.POST else None
    return services.lift(player=ensure_player(request), challenge=challenge, tile=tile, turn=turn)


@_change
def turn(request: HttpRequest, challenge: Challenge) -> Progress:
    tile = forms.read_tile(request.POST)
    return services.turn(player=ensure_player(request), challenge=challenge, tile=tile)


@_change
def undo(request: HttpRequest, challenge: Challenge) -> Progress:
    return services.undo(player=ensure_player(request), challenge=challenge)


@_change
def restart(request: HttpRequest, challenge: Challenge) -> Progress:
    return services.restart(player=ensure_player(request), challenge=challenge)


@_change
def _reveal(request: HttpRequest, challenge: Challenge) -> Progress:
    return services.reveal(player=ensure_player(request), challenge=challenge)


@require_http_methods(["GET", "HEAD", "POST"])
def solution(request: HttpRequest, number: int) -> HttpResponse:
    """A GET only asks whether the player is sure."""
    if request.method == "POST":
        return _reveal(request, number)
    challenge = _find(number)
    context = {"challenge": challenge, "url": challenge.get_absolute_url()}
    return render(request, "puzzles/confirm_solution.html", context)


@require_safe
def challenge_json(request: HttpRequest, number: int) -> HttpResponse:
    challenge = _find(number)
    labels = {"number": challenge.number, "level": challenge.level, "title": challenge.title}
    return JsonResponse(labels | notation.write_challenge(challenge.puzzle, builtin.tilesets()))


@require_safe
@never_cache
def progress_json(request: HttpRequest, number: int) -> HttpResponse:
    challenge = _find(number)
    progress = selectors.progress_on(challenge, current_player(request))
    return JsonResponse(
        {
            "placement": progress.placement,
            "verdict": judge(challenge.puzzle, progress.laid).verdict,
            "outcome": Progress.Outcome(progress.outcome).name.lower(),
            "saw_solution": progress.saw_solution,
        }
    )
