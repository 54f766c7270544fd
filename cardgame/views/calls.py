"""The part of every page's header that tells of the visitor's matches."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.visitors import GUEST, PUPIL_KEY, current_player

from ..presenters.calls import Calls, calls
from ..selectors.calls import held_by
from ..services.clocks.presence import MAX_SECONDS
from ..services.match.waiting import look_for_opponents


def calls_for(request: HttpRequest, at: str) -> Calls | None:
    """It takes one query, or none for a visitor who cannot have a player."""
    players = _current_players(request)
    return None if players is None else calls(held_by(players), at)


def _current_players(request: HttpRequest) -> QuerySet[Player] | None:
    """`current_player`, left for another query to find."""
    if request.user.is_authenticated:
        return Player.objects.filter(user=request.user.pk)
    if GUEST not in request.session:
        return None
    has_their_card = Q(class_key="") | Q(resume_key=request.session.get(PUPIL_KEY, ""))
    return Player.objects.filter(has_their_card, pk=request.session[GUEST], user=None)


@require_POST
@never_cache
def still_here(request: HttpRequest) -> HttpResponse:
    """An open page says that its player is on the site, and learns who waits for them."""
    at = request.POST.get("at", "")
    if player := current_player(request):
        seconds = MAX_SECONDS if "hidden" in request.POST else None
        look_for_opponents(player=player, at=at, seconds=seconds)
    return render(request, "cardgame/calls.html", {"calls": calls_for(request, at)})
