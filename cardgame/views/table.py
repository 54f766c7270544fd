from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.visitors import current_player, ensure_player, resume_link
from crossfire_site.common.http import Refusal, go_to, link_to, render_part, wants_partial

from .. import selectors
from ..engine.table import Seat
from ..engine.view import Played, View
from ..models import Match
from ..presenters import coach, words
from ..presenters.reloading import next_reload
from ..presenters.table import TablePage, display_names, stopped
from ..services import endings, time
from ..services import matches as services

LOG_LINES = 12


def find_match(code: str) -> Match:
    return get_object_or_404(selectors.matches(), code=code)


def names_of(match: Match) -> list[str]:
    return [words.player_name(one.name, one.bot) if one else "" for one in match.players]


def _context(
    match: Match, player: Player | None, log_lines: int | None, pointed: str = ""
) -> dict[str, Any]:
    """The match's row holds secrets, so templates get only these parts of it."""
    seat = match.seat_of(player)
    view = selectors.view_of(match, seat)
    played = selectors.log_of(match, None if match.is_lesson else log_lines)
    names = display_names(names_of(match), seat)
    is_live = bool(match.control and match.control.is_live)
    points = selectors.points_of(match) if match.is_rated else {}
    open_fields = "code", "status", "number", "version", "can_abort", "is_rated", "is_public"
    return {
        **{name: getattr(match, name) for name in open_fields},
        "deck_name": match.deck_name,
        "url": match.get_absolute_url(),
        "page": TablePage(view, names, played, pointed.split(), match.seconds_left(), is_live),
        "host": "".join(names_of(match)),
        "time": words.TIME_CONTROLS[match.time_control],
        "members": [(one.name, points.get(one.pk)) for one in match.players if one and one.name],
        "heard": match.said and match.said[-1][0] != seat and match.said[-1][1],
        "is_full": all(match.players),
        "stopped": match.stop and stopped(match.stop, match.result, names, seat),
        "rematch": match.rematch_id and selectors.rematch_url(match),
        "said": [(names[who], words.REMARKS[phrase]) for who, phrase in match.said],
        **({} if seat is None else _seated_context(match, seat, view, played)),
    }


def _seated_context(match: Match, seat: Seat, view: View, played: list[Played]) -> dict[str, Any]:
    is_rated = match.is_rated and match.result
    return {
        "is_seated": True,
        "faces_bot": match.has_bot,
        "offer": match.offer and ("mine" if match.offer == seat.word else "theirs"),
        "offered": match.offered,
        "presence": match.presence(seat.other),
        "can_take_back": selectors.can_take_back(match, seat, next(iter(played), None)),
        "phrases": tuple(words.PHRASES.items()),
        "tip": match.is_lesson and coach.tip(view, played),
        "rating": is_rated and selectors.rating_changes(match.players[seat], [match]).get(match.pk),
    }


def _table(
    request: HttpRequest,
    match: Match,
    player: Player | None,
    refusal: Refusal | None = None,
    pointed: str = "",
) -> HttpResponse:
    context = _context(match, player, LOG_LINES, pointed)
    is_seated, is_paused = context.get("is_seated"), "paused" in request.GET
    context |= {
        "reload": is_seated and next_reload(context["page"], match.status, is_paused),
        "refusal": refusal,
        "powers": tuple(words.POWERS.items()),
        "invite_link": link_to(request, context["url"]),
        "resume_link": resume_link(request, player) if is_seated else "",
    }
    status = refusal.status if refusal else 200
    return render_part(request, "cardgame/table.html", "table", context, status)


def _after(request: HttpRequest, match: Match, player: Player | None) -> HttpResponse:
    return _table(request, match, player) if wants_partial(request) else redirect(match)


@require_safe
@ensure_csrf_cookie
def table(request: HttpRequest, code: str) -> HttpResponse:
    pointed = request.GET.get("draft", "")
    match, player = find_match(code), current_player(request)
    if not wants_partial(request) and (seat := match.seat_of(player)) is not None:
        time.be_seen(match=match, seat=seat)  # with no JavaScript, this is their only sign of life
    return _table(request, match, player, pointed=pointed)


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
        time.keep_time(code=code)
        try:
            match = act(request, code, player)
        except Match.DoesNotExist:
            raise Http404 from None
        except Refusal as refusal:
            return _table(request, find_match(code), player, refusal)
        if match.code != code:
            return go_to(request, match.get_absolute_url())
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
claim = _seated(lambda request, code, player: endings.claim(code=code, player=player))
takeback = _seated(lambda request, code, player: endings.takeback(code=code, player=player))
decline = _seated(lambda request, code, player: endings.decline(code=code, player=player))


@_seated
def say(request: HttpRequest, code: str, player: Player | None) -> Match:
    return endings.say(code=code, player=player, phrase=request.POST.get("phrase", ""))


@require_POST
def here(request: HttpRequest, code: str) -> HttpResponse:
    match, player = find_match(code), current_player(request)
    if (seat := match.seat_of(player)) is None:
        raise PermissionDenied
    time.be_seen(match=match, seat=seat, is_leaving="leaving" in request.POST)
    return JsonResponse({"opponent": match.presence(seat.other), "version": match.version})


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
