"""The part of every page's header that tells of the visitor's matches."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from crossfire_site.accounts.visitors import current_player

from ..presenters.calls import Calls, calls
from ..selectors.calls import held_by
from ..services.clocks.presence import MAX_SECONDS
from ..services.match.waiting import look_for_opponents


def calls_for(request: HttpRequest, at: str) -> Calls | None:
    player = current_player(request)
    return None if player is None else calls(held_by(player), at)


@require_POST
@never_cache
def still_here(request: HttpRequest) -> HttpResponse:
    """An open page says that its player is on the site, and learns who waits for them."""
    at = request.POST.get("at", "")
    if player := current_player(request):
        seconds = MAX_SECONDS if "hidden" in request.POST else None
        look_for_opponents(player=player, at=at, seconds=seconds)
    return render(request, "cardgame/calls.html", {"calls": calls_for(request, at)})
