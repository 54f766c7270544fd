from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.visitors import current_player, ensure_player, resume_link
from crossfire_site.common.http import Refusal, go_to, render_part, wants_partial

from .. import selectors
from ..models import Match
from ..presenters import words
from ..presenters.table import TablePage, display_names, stopped
from ..services import endings
from ..services import matches as services

LOG_LINES = 12


def find_match(code: str) -> Match:
    return get_object_or_404(selectors.matches(), code=code)


def _context(
    match: Match, player: Player | None, log_lines: int | None, pointed: str = ""
) -> dict[str, Any]:
    """The match's row holds secrets, so templates get only these parts of it."""
    seat = match.seat_of(player)
    names = [words.player_name(one.name, one.bot) if one else "" for one in match.players]
    view = selectors.view_of(match, seat)
    played = selectors.log_of(match, log_lines)
    shown = display_names(names, seat)
    return {
        "url": match.get_absolute_url(),
        "code": match.code,
        "status": match.status,
        "number": match.number,
        "version": match.version,
        "is_seated": seat is not None,
        "faces_bot": any(one and one.bot for one in match.players),
        "is_full": all(match.players),
        "can_abort": match.can_abort,
        "offer": match.offer
        and seat is not None
        and ("mine" if match.offer == seat.word else "theirs"),
        "stopped": match.stop and stopped(match.stop, match.result, shown, seat),
        "rematch": match.rematch_id and selectors.rematch_url(match),
        "host": "".join(names),
        "page": TablePage(view, shown, played, pointed.split()),
    }


def _table(
    request: HttpRequest,
    match: Match,
    player: Player | None,
    refusal: Refusal | None = None,
    pointed: str = "",
) -> HttpResponse:
    context = _context(match, player, LOG_LINES, pointed)
    context |= {
        "refusal": refusal,
        "powers": words.POWERS,
        "invite_link": request.build_absolute_uri(context["url"]),
        "resume_link": resume_link(request, player) if context["is_seated"] else "",
    }
    status = refusal.status if refusal else 200
    return render_part(request, "cardgame/table.html", "table", context, status)


def _after(request: HttpRequest, match: Match, player: Player | None) -> HttpResponse:
    return _table(request, match, player) if wants_partial(request) else redirect(match)


@require_safe
@ensure_csrf_cookie
def table(request: HttpRequest, code: str) -> HttpResponse:
    pointed = request.GET.get("draft", "")
    return _table(request, find_match(code), current_player(request), pointed=pointed)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    find_match(code)
    player = ensure_player(request)
    try:
        return _after(request, services.join(code=code, player=player), player)
    except Refusal as refusal:
        return _table(request, find_match(code), player, refusal)


def _seated(act: Callable[[HttpRequest, str, Player | None], Match]) -> Callable[..., HttpResponse]:
    """Make a view of something that a seated player does."""

    @require_POST
    def view(request: HttpRequest, code: str) -> HttpResponse:
        player = current_player(request)
        try:
            match = act(request, code, player)
        except Match.DoesNotExist:
            raise Http404 from None
        except Refusal as refusal:
            return _table(request, find_match(code), player, refusal)
        if match.rematch:
            return go_to(request, match.rematch.get_absolute_url())
        return _after(request, match, player)

    return view


@_seated
def step(request: HttpRequest, code: str, player: Player | None) -> Match:
    text = request.POST.get("step", "")
    return services.play_step(code=code, player=player, number=_number(request), text=text)


resign = _seated(lambda request, code, player: endings.resign(code=code, player=player))
abort = _seated(lambda request, code, player: endings.abort(code=code, player=player))
draw = _seated(lambda request, code, player: endings.draw(code=code, player=player))
rematch = _seated(lambda request, code, player: endings.rematch(code=code, player=player))
decline = _seated(lambda request, code, player: endings.decline(code=code, player=player))


def _number(request: HttpRequest) -> int | None:
    try:
        return int(request.POST.get("number", ""))
    except ValueError:
        return None


@require_safe
@never_cache
def log(request: HttpRequest, code: str) -> HttpResponse:
    context = _context(find_match(code), current_player(request), log_lines=None)
    return render(request, "cardgame/log.html", context)
