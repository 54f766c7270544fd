from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.visitors import current_player, ensure_player
from crossfire_site.common.http import go_to

from .. import selectors
from ..models import Match
from ..services import matches as services

MOST_FINISHED = 20


def _entry(match: Match, player: Player) -> dict[str, object]:
    seat = match.seat_of(player)
    assert seat is not None
    opponent = match.players[seat.other]
    return {
        "url": match.get_absolute_url(),
        "seat": seat.word,
        "opponent": opponent and opponent.name,
        **{name: getattr(match, name) for name in ("status", "to_move", "result", "updated_at")},
    }


def _lobby(request: HttpRequest, refusal: str = "") -> HttpResponse:
    context: dict[str, object] = {"refusal": refusal}
    if player := current_player(request):
        mine = selectors.matches_of(player)
        going = mine.exclude(status=Match.Status.OVER)
        over = mine.filter(status=Match.Status.OVER)[:MOST_FINISHED]
        context["entries"] = [_entry(match, player) for match in (*going, *over)]
    return render(request, "cardgame/lobby.html", context, status=422 if refusal else 200)


@require_safe
@never_cache
@ensure_csrf_cookie
def lobby(request: HttpRequest) -> HttpResponse:
    return _lobby(request)


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    if request.POST.get("opponent", "friend") != "friend":
        return _lobby(request, _("That opponent is not on offer. Choose “friend”."))
    return go_to(request, services.create_match(host=ensure_player(request)).get_absolute_url())
