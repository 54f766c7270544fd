from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.visitors import current_player, ensure_player
from crossfire_site.common.http import Refusal, go_to

from .. import selectors
from ..models import Match
from ..presenters import words
from ..services import matches as services

MOST_FINISHED = 20


def _entry(match: Match, player: Player) -> dict[str, object]:
    seat = match.seat_of(player)
    assert seat is not None
    opponent = match.players[seat.other]
    return {
        "url": match.get_absolute_url(),
        "seat": seat.word,
        "opponent": opponent and words.player_name(opponent.name, opponent.bot),
        **{name: getattr(match, name) for name in ("status", "to_move", "result", "updated_at")},
    }


def _lobby(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    context: dict[str, object] = {"refusal": refusal, "bots": words.BOTS}
    if player := current_player(request):
        mine = selectors.matches_of(player)
        going = mine.exclude(status=Match.Status.OVER)
        over = mine.exclude(result="")[:MOST_FINISHED]
        entries = [_entry(match, player) for match in (*going, *over)]
        context["entries"] = sorted(entries, key=lambda entry: entry["to_move"] != entry["seat"])
    return render(
        request, "cardgame/lobby.html", context, status=refusal.status if refusal else 200
    )


@require_safe
@never_cache
@ensure_csrf_cookie
def lobby(request: HttpRequest) -> HttpResponse:
    return _lobby(request)


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    opponent = request.POST.get("opponent", "friend")
    try:
        if opponent not in ("friend", *words.BOTS):
            raise Refusal(_("The opponent must be friend, cadet, captain or admiral."))
        bot = opponent if opponent in words.BOTS else ""
        match = services.create_match(host=ensure_player(request), bot=bot)
    except Refusal as refusal:
        return _lobby(request, refusal)
    return go_to(request, match.get_absolute_url())
