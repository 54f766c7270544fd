from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_GET, require_POST, require_safe

from crossfire_site.accounts.visitors import current_player, ensure_player
from crossfire_site.core.http import Refusal, go_to, refusal_json, render_part, wants_json
from crossfire_site.hosting.throttles import throttle
from crossfire_site.live.selectors import version_of
from crossfire_site.live.streams import event_stream

from .. import words
from ..forms import LESSON, SHARED, NewMatchForm
from ..models import Match
from ..models.matches import LOBBY
from ..presenters.lobby import entry
from ..selectors.matches import matches_of, open_seats, public_in_play, published_decks
from ..selectors.ratings import best_ratings, ladder_of
from ..services.match import starting

MAX_LISTED = 20
MAX_RANKED = 100


def show_lobby(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    if refusal and wants_json(request):
        return refusal_json(refusal)
    player = current_player(request)
    version = version_of(LOBBY)

    def of_others(found: QuerySet[Match]) -> list[dict[str, object]]:
        return [entry(one, None) for one in found[:MAX_LISTED] if one.seat_of(player) is None]

    context = {
        "refusal": refusal,
        "version": version,
        "bots": words.BOTS,
        "ladder": ladder_of(player),
        "form": NewMatchForm(),
        "decks": published_decks().values_list("name", flat=True),
        "seats": of_others(open_seats()),
        "is_pupil": player is not None and player.is_pupil,
        "watch": of_others(public_in_play()),
    }
    if player:
        mine = matches_of(player)
        going, over = mine.exclude(status=Match.Status.OVER), mine.exclude(result="")[:MAX_LISTED]
        entries = [entry(match, player) for match in (*going, *over)]
        context["entries"] = sorted(entries, key=lambda one: one["to_move"] != one["seat"])
    status = refusal.status if refusal else 200
    return render_part(request, "cardgame/lobby.html", "lists", context, status)


@require_safe
@ensure_csrf_cookie
def lobby(request: HttpRequest) -> HttpResponse:
    return show_lobby(request)


@throttle("streams", "GET")
@require_GET
def events(request: HttpRequest) -> HttpResponse:
    return event_stream(topic=LOBBY, version=version_of(LOBBY))


@throttle("matches")
@require_POST
def new(request: HttpRequest) -> HttpResponse:
    try:
        match = _start(request, NewMatchForm(request.POST))
    except Refusal as refusal:
        return show_lobby(request, refusal)
    return go_to(request, match.get_absolute_url())


def _start(request: HttpRequest, form: NewMatchForm) -> Match:
    if not form.is_valid():
        raise Refusal(" ".join(str(errors[0]) for errors in form.errors.values()))
    opponent, time, rated = (form.cleaned_data[name] for name in ("opponent", "time", "rated"))
    player, tie_break = ensure_player(request), form.cleaned_data["tie_break"]
    if opponent == LESSON:
        return starting.create_lesson(host=player, tie_break=tie_break)
    rules = {"deck_name": form.cleaned_data["deck"], "tie_break": tie_break}
    if opponent in words.BOTS:
        return starting.create_match(host=player, bot=opponent, **rules)
    if opponent == SHARED:
        return starting.create_shared_match(host=player, **rules)
    if opponent == "anyone":
        return starting.pair(player=player, time_control=time, is_rated=rated, **rules)
    return starting.create_match(host=player, time_control=time, is_rated=rated, **rules)


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    return render(request, "cardgame/leaderboard.html", {"ratings": best_ratings()[:MAX_RANKED]})
