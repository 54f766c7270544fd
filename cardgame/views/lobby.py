from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_GET, require_POST, require_safe

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.visitors import current_player, ensure_player
from crossfire_site.core.http import (
    Refusal,
    go_to,
    refusal_json,
    render_part,
    wants_json,
    wants_partial,
)
from crossfire_site.hosting.throttles import throttle
from crossfire_site.live.selectors import version_of
from crossfire_site.live.streams import event_stream

from .. import words
from ..forms import FAIR, LESSON, SHARED, NewMatchForm
from ..models import Match
from ..models.matches import LOBBY
from ..presenters.lobby import entry, own_json, own_lists, seat_json
from ..presenters.match import TO_KEEP_A_SEAT
from ..presenters.strength import shown_strength
from ..selectors.calls import bot_match_of
from ..selectors.ladder import fair_level, ladder_of
from ..selectors.matches import (
    has_seen_a_match_out,
    lobby_matches_of,
    open_seats,
    public_in_play,
    published_decks,
)
from ..selectors.ratings import best_ratings
from ..services.match import pairing, starting, waiting

MAX_LISTED = 20
MAX_RANKED = 100


def _of_others(found: QuerySet[Match], player: Player | None) -> list[Match]:
    """A pupil is shown no stranger."""
    if player and player.is_pupil:
        return []
    return [match for match in found[:MAX_LISTED] if match.seat_of(player) is None]


def show_lobby(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    if refusal and wants_json(request):
        return refusal_json(refusal)
    player = current_player(request)
    is_waiting = not refusal and waiting.note_page(player=player)
    version = version_of(LOBBY)
    context: dict[str, object] = {
        "refusal": refusal,
        "version": version,
        "reload_seconds": TO_KEEP_A_SEAT if is_waiting else None,
        "own": own_lists(lobby_matches_of(player, MAX_LISTED), player),
        "seats": [entry(match, None) for match in _of_others(open_seats(), player)],
        "watch": [entry(match, None) for match in _of_others(public_in_play(), player)],
        "is_pupil": player is not None and player.is_pupil,
    }
    if not wants_partial(request):
        context |= _ways_to_play(player)
    status = refusal.status if refusal else 200
    return render_part(request, "cardgame/lobby.html", "lists", context, status)


def _ways_to_play(player: Player | None) -> dict[str, object]:
    ladder = ladder_of(player)
    return {
        "bots": words.BOTS,
        "beaten": ladder.beaten,
        "fair": words.BOTS[ladder.strength.fair_level][0],
        "strength": shown_strength(ladder),
        "is_new": player is None or not has_seen_a_match_out(player),
        "form": NewMatchForm(),
        "decks": published_decks().values_list("name", flat=True),
        "has_leaderboard": best_ratings().exists(),
    }


@require_safe
@ensure_csrf_cookie
def lobby(request: HttpRequest) -> HttpResponse:
    return show_lobby(request)


@require_safe
@never_cache
@ensure_csrf_cookie
def lobby_json(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    seats = [seat_json(match) for match in _of_others(open_seats(), player)]
    own = [own_json(match, player) for match in lobby_matches_of(player, MAX_LISTED)]
    return JsonResponse({"seats": seats, "matches": own})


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
    if "resume" in request.POST and (begun := bot_match_of(player)):
        return begun
    if opponent == FAIR:
        opponent = fair_level(player)
    if opponent in words.BOTS:
        return starting.create_match(host=player, bot=opponent, **rules)
    if opponent == SHARED:
        return starting.create_shared_match(host=player, **rules)
    if opponent == "anyone":
        return pairing.pair(player=player, time_control=time, is_rated=rated, **rules)
    return starting.create_match(host=player, time_control=time, is_rated=rated, **rules)


def refuse_upload(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if wants_json(request):
        return refusal_json(refusal)
    return render(request, "cardgame/upload.html", {"refusal": refusal}, status=refusal.status)


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    return render(request, "cardgame/leaderboard.html", {"ratings": best_ratings()[:MAX_RANKED]})
