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

from crossfire_site.accounts.visitors import current_player, ensure_player
from crossfire_site.common.digests import digest
from crossfire_site.common.http import (
    Refusal,
    go_to,
    refusal_json,
    wants_json,
    wants_partial,
)

from .. import builtin, forms, selectors
from ..engine import notation
from ..engine.rules import judge
from ..models import Challenge, Outcome, Progress
from ..printing import preview_of
from ..services import progress as services
from .finding import on_challenge
from .page import page

Action = Callable[[HttpRequest, Challenge], Progress]


def _after_an_edit(request: HttpRequest, challenge: Challenge, seen: str) -> HttpResponse:
    """An author has changed the board since the page was drawn. The player may keep theirs."""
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
    """As `_answered`, and a repeat of the last request does nothing."""

    @wraps(action)
    def once(request: HttpRequest, challenge: Challenge) -> Progress:
        change = partial(action, request, challenge)
        if key := _key(request):
            player = ensure_player(request)
            return services.once(player=player, challenge=challenge, key=key, change=change)
        return change()

    return _answered(once)


def _answered(action: Action) -> Callable[..., HttpResponse]:
    """Make a view of something that a player does to a challenge."""

    @wraps(action)
    def view(request: HttpRequest, challenge: Challenge) -> HttpResponse:
        if (seen := request.POST.get("edition", challenge.fingerprint)) != challenge.fingerprint:
            return _after_an_edit(request, challenge, seen)
        try:
            progress = action(request, challenge)
        except Refusal as refusal:
            if wants_json(request):
                return refusal_json(refusal)
            progress = selectors.progress_on(challenge, current_player(request))
            return page(request, challenge, progress, refusal)
        if wants_partial(request):
            return page(request, challenge, progress)
        if "choose" in request.GET:
            chosen = urlencode({"tile": forms.read_tile(request.POST)})
            return redirect(f"{challenge.get_absolute_url()}?{chosen}")
        return redirect(challenge)

    return require_POST(on_challenge(view))


@require_safe
@ensure_csrf_cookie
@on_challenge
def play(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    return page(request, challenge, selectors.progress_on(challenge, current_player(request)))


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


@_answered
def hint(request: HttpRequest, challenge: Challenge) -> Progress:
    return services.hint(player=ensure_player(request), challenge=challenge, key=_key(request))


@_change
def check(request: HttpRequest, challenge: Challenge) -> Progress:
    return services.check(player=ensure_player(request), challenge=challenge)


@_change
def dismiss(request: HttpRequest, challenge: Challenge) -> Progress:
    return services.dismiss(player=ensure_player(request), challenge=challenge)


@require_safe
@on_challenge
def challenge_json(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    labels = {"number": challenge.number, "level": challenge.level, "title": challenge.title}
    return JsonResponse(labels | notation.write_challenge(challenge.puzzle, builtin.tilesets()))


@require_safe
@cache_control(private=True, max_age=3600)
@on_challenge
def preview(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    return HttpResponse(preview_of(challenge), content_type="image/png")


@require_safe
@never_cache
@on_challenge
def progress_json(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    progress = selectors.progress_on(challenge, current_player(request))
    past = selectors.past_on(challenge, progress)
    return JsonResponse(
        {
            "placement": progress.placement,
            "verdict": judge(challenge.puzzle, progress.laid).verdict,
            "outcome": Outcome(past.outcome).word,
            "saw_solution": past.saw_solution,
            "hints": past.hints,
        }
    )
