"""A match's table, and what is done at it."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.visitors import current_player, ensure_player, resume_link
from crossfire_site.core.http import (
    Refusal,
    go_to,
    link_to,
    refusal_json,
    render_part,
    wants_json,
    wants_partial,
)
from crossfire_site.hosting.middleware import arrival_time
from crossfire_site.hosting.throttles import throttle

from ..models import Match
from ..presenters.match import MatchPage
from ..selectors.clocks import presence_of
from ..selectors.matches import matches
from ..services.clocks import presence
from ..services.match import retries, waiting
from ..services.match.acting import Action, act, arriving, seat_in
from ..services.match.advice import ask_for_advice
from ..services.match.ending import Abort, Claim, Resign
from ..services.match.offers import Agree, Decline, Draw, Rematch, Takeback
from ..services.match.play import Join, PlayStep, Say
from .drawn import note_step, take_drawn_card

LOG_LINES = 12

View = Callable[[HttpRequest, str], HttpResponse]


def find_match(code: str) -> Match:
    return get_object_or_404(matches(), code=code)


def show_table(
    request: HttpRequest,
    match: Match,
    player: Player | None,
    refusal: Refusal | None = None,
    pointed: str = "",
    is_waiting_elsewhere: bool = False,
) -> HttpResponse:
    shown = MatchPage(match, player, LOG_LINES, pointed.split())
    context = {
        "match": shown,
        "page": shown.table,
        "url": shown.url,
        "reload": shown.reload("paused" in request.GET, is_waiting_elsewhere),
        "at_table": shown.code,
        "refusal": refusal,
        "drawn": shown.table.faces.get(take_drawn_card(request, match) or ""),
        "invite_link": link_to(request, shown.url),
        "resume_link": resume_link(request, player) if shown.seated else "",
    }
    status = refusal.status if refusal else 200
    return render_part(request, "cardgame/table.html", "table", context, status)


def _gone(request: HttpRequest) -> HttpResponse:
    """An open table is led away, as when its room is deleted."""
    if not wants_partial(request):
        raise Http404
    messages.info(request, _("That match has been deleted."))
    return go_to(request, reverse("cardgame:lobby"))


def _posted_at_table(view: View) -> View:
    """A refusal is answered with the table as it now stands."""

    @require_POST
    @wraps(view)
    def answer(request: HttpRequest, code: str) -> HttpResponse:
        try:
            return view(request, code)
        except Match.DoesNotExist:
            return _gone(request)
        except Refusal as refusal:
            if wants_json(request):
                return refusal_json(refusal)
            return show_table(request, find_match(code), current_player(request), refusal)

    return answer


@require_http_methods(["GET", "HEAD", "POST"])
@ensure_csrf_cookie
def table(request: HttpRequest, code: str) -> HttpResponse:
    """On a shared device a draft is posted, which keeps its cards out of the browser's history."""
    match, player = matches().filter(code=code).first(), current_player(request)
    if match is None:
        return _gone(request)
    if request.method == "POST" and not match.is_shared:
        return HttpResponseNotAllowed(["GET", "HEAD"])
    query = request.POST if request.method == "POST" else request.GET
    is_waiting = False
    if not wants_partial(request):
        match = presence.note_visit(match=match, player=player)
        is_waiting = waiting.note_page(player=player, at=code)
    pointed = query.get("draft", "")
    return show_table(request, match, player, pointed=pointed, is_waiting_elsewhere=is_waiting)


def _act(
    request: HttpRequest, code: str, action: Action, who: Callable[[HttpRequest], Player | None]
) -> HttpResponse:
    # Even finding out who asks may have to wait for the database.
    with arriving(code, action, arrival_time(request)) as arrived_at:
        player = who(request)
        match = act(code, player, action, arrived_at)
    if isinstance(action, PlayStep):
        note_step(request, match)
    if isinstance(action, Rematch) and match.rematch:
        return go_to(request, match.rematch.get_absolute_url())
    return show_table(request, match, player) if wants_partial(request) else redirect(match)


@_posted_at_table
def join(request: HttpRequest, code: str) -> HttpResponse:
    find_match(code)  # so that a wrong link makes no guest
    return _act(request, code, Join(_integer(request, "number")), ensure_player)


def _action_view(read_action: Callable[[HttpRequest], Action]) -> View:
    @_posted_at_table
    def view(request: HttpRequest, code: str) -> HttpResponse:
        return _act(request, code, read_action(request), current_player)

    return view


def _integer(request: HttpRequest, name: str) -> int | None:
    try:
        return int(request.POST.get(name, ""))
    except ValueError:
        return None


def _optional_integer(request: HttpRequest, name: str) -> int | None:
    """Leaving it out means something else, so one that cannot be read is refused."""
    value = _integer(request, name)
    if value is None and name in request.POST:
        message = _("“%(name)s” must be a whole number.") % {"name": name}
        raise Refusal(message, code="bad_number")
    return value


def _offer_view(kind: type[Agree]) -> View:
    def read_action(request: HttpRequest) -> Action:
        return kind(_optional_integer(request, "offer"), _optional_integer(request, "ask"))

    return _action_view(read_action)


@_action_view
def step(request: HttpRequest) -> Action:
    return PlayStep(_integer(request, "number"), request.POST.get("step", ""))


resign = _action_view(lambda request: Resign())
abort = _action_view(lambda request: Abort())
claim = _action_view(lambda request: Claim())
say = _action_view(lambda request: Say(request.POST.get("phrase", "")))
decline = _action_view(lambda request: Decline(_optional_integer(request, "offer")))
draw = _offer_view(Draw)
takeback = _offer_view(Takeback)
rematch = throttle("matches")(_offer_view(Rematch))


@_posted_at_table
def here(request: HttpRequest, code: str) -> HttpResponse:
    with presence.arriving(code, arrival_time(request)):
        match, seconds = find_match(code), _optional_integer(request, "seconds")
        seat = seat_in(match, current_player(request))
        match = presence.be_seen(
            match=match,
            seat=seat,
            is_leaving="leaving" in request.POST,
            is_hidden="hidden" in request.POST,
            seconds=seconds,
        )
    return JsonResponse({"opponent": presence_of(match, seat.other), "version": match.version})


@throttle("solver")
@_posted_at_table
def advice(request: HttpRequest, code: str) -> HttpResponse:
    player = current_player(request)
    match = ask_for_advice(code=code, player=player, number=_optional_integer(request, "number"))
    return show_table(request, match, player) if wants_partial(request) else redirect(match)


@throttle("matches")
@_posted_at_table
def retry(request: HttpRequest, code: str) -> HttpResponse:
    original = find_match(code)
    if (at := _optional_integer(request, "at")) is None:
        raise Refusal(_("Say at which step the turn starts."), code="no_turn")
    retries.record_up_to(original, at)  # so that a refusal makes no guest
    match = retries.retry_turn(original=original, player=ensure_player(request), at=at)
    return go_to(request, match.get_absolute_url())


@require_safe
@never_cache
def log(request: HttpRequest, code: str) -> HttpResponse:
    shown = MatchPage(find_match(code), current_player(request), lines=None)
    if shown.is_withdrawn:
        return redirect(shown.url)
    context = {"match": shown, "page": shown.table, "url": shown.url}
    return render(request, "cardgame/log.html", context)
