"""A match for programs: JSON and the event stream."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_safe

from crossfire_site.accounts.visitors import current_player
from crossfire_site.core.http import Refusal, refusal_json
from crossfire_site.hosting.throttles import throttle
from crossfire_site.live.streams import event_stream

from ..engine import notation
from ..engine.positions import write_view
from ..models import Match
from ..presenters.names import recorded_names
from ..selectors.clocks import seconds_left
from ..selectors.positions import advice_for, log_of, record_of, view_of
from .table import find_match


@require_safe
@never_cache
def view_json(request: HttpRequest, code: str) -> HttpResponse:
    match = find_match(code)
    seat = match.seat_of(current_player(request))
    seconds = [round(left, 1) for left in seconds_left(match)]
    offer = match.offers.standing
    extras = {
        "seat": None if seat is None else seat.word,
        "number": match.number,
        "version": match.version,
        "status": match.status,
        "result": match.result or None,
        "stop": match.stop or None,
        "tie_break": match.has_tie_break,
        "covered": match.is_covered,
        "helped": match.is_helped,
        "advice": advice_for(match, seat),
        "offer": offer and {"by": offer.by.word, "of": offer.kind},
        "offer_id": offer and offer.id,
        "clocks": match.control and {"control": match.time_control, "seconds": seconds},
    }
    return JsonResponse(write_view(view_of(match, seat)) | extras)


@require_safe
def deck_json(request: HttpRequest, code: str) -> HttpResponse:
    rules, cards = find_match(code).equipment
    return JsonResponse(
        {"rules": notation.write_rules(rules), "cards": notation.write_cards(cards)}
    )


@require_safe
@never_cache
def steps_json(request: HttpRequest, code: str) -> HttpResponse:
    """Every card that a step names is face up once it is played."""
    steps = [str(played.step) for played in reversed(log_of(find_match(code)))]
    return JsonResponse({"steps": steps})


@require_safe
@never_cache
def record_json(request: HttpRequest, code: str) -> HttpResponse:
    match = find_match(code)
    if record := record_of(match):
        names = recorded_names(match)
        return JsonResponse(record | ({"names": names} if any(names) else {}))
    message = _("The record is secret until the match is over.")
    return refusal_json(Refusal(message, 403, "not_over"))


@throttle("streams", "GET")
@require_GET
def events(request: HttpRequest, code: str) -> HttpResponse:
    match = get_object_or_404(Match.objects.defer("rules", "cards", "deal", "snapshot"), code=code)
    listener = ""
    # A browser's stream can outlive a sleeping phone, so its page speaks for it instead.
    is_browser = request.headers.get("User-Agent", "").startswith("Mozilla/")
    if match.is_live and not is_browser:
        player = current_player(request)
        if player and match.seat_of(player) is not None:
            listener = f"{match.code}:{player.pk}"
    return event_stream(topic=match.topic, version=match.version, listener=listener)
