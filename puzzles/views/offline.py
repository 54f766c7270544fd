"""What a browser fetches ahead, and shows when it has no network.

The pages are drawn with no request, so they hold nothing of the player's. None of this starts a
stopwatch or an attempt.
"""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.visitors import current_player
from crossfire_site.core.builds import build
from crossfire_site.core.zones import zone_of

from ..models import Challenge, Progress
from ..presenters.queued import state_of
from ..selectors import replaced
from ..selectors.boards import progress_on
from ..selectors.challenges import playable_challenge, published
from ..selectors.progress import in_play, progress_of
from ..services import suggesting
from ..services.fresh import daily
from .browse import skips_lesson
from .challenges import challenge_at, framed
from .page import page_context

MAX_BEGUN = 40
SUGGESTED = 20
PERSONAL = "state", "edition", "is_todays_daily", "hides_timer", "request_key"
NO_REQUEST = {"csrf_token": "kept", "is_kept": True}
"""A form that is sent gets the real token from the page's script."""


@require_safe
@never_cache
def no_network(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_to_string("puzzles/offline.html", {"is_kept": True}))


@require_safe
@never_cache
def kept_page(request: HttpRequest, **address: Any) -> HttpResponse:
    """The empty board. Its script lays on it what the browser has stored."""
    row = challenge_at(request, address, days_ahead=1)
    playable = framed(request, row, playable_challenge(row))
    context = page_context(request, playable, Progress(fingerprint=row.fingerprint))
    impersonal = context | dict.fromkeys(PERSONAL, "") | NO_REQUEST
    return HttpResponse(render_to_string(playable.template, impersonal))


@require_safe
@never_cache
def kept_json(request: HttpRequest) -> HttpResponse:
    """The boards to keep. `open` is the edition of one that is on the screen."""
    player = current_player(request)
    today = timezone.localdate(timezone=zone_of(request))
    on_screen = published().filter(fingerprint=request.GET.get("open", "").replace("\0", ""))
    groups = {
        "daily": [daily(day=today), daily(day=today + timedelta(days=1))],
        "begun": list(in_play(player)[:MAX_BEGUN]),
        "next": suggesting.ahead(player, SUGGESTED, skips_lesson(request)),
        "open": list(on_screen),
    }
    boards: dict[str, dict[str, Any]] = {}
    played = set(progress_of(player).values_list("fingerprint", flat=True))
    for group, rows in groups.items():
        for row in replaced.all_as_played(rows, player):
            solver = player if row.fingerprint in played else None  # which saves a query
            boards.setdefault(row.get_absolute_url(), _entry(request, row, solver, group))
    content = {
        "cache": f"{build()} {get_language()}",
        "page": reverse("puzzles:offline"),
        "boards": list(boards.values()),
    }
    return JsonResponse(content)


def _entry(
    request: HttpRequest, row: Challenge, player: Player | None, group: str
) -> dict[str, Any]:
    playable = replace(playable_challenge(row), zone=zone_of(request))
    progress = progress_on(playable, player)
    return {
        "group": group,
        "url": playable.url,
        "page": f"{playable.url}kept/?edition={playable.fingerprint}",
        "edition": playable.fingerprint,
        "title": playable.title,
        "level": "" if row.kind == Challenge.Kind.LESSON else playable.level_name,
        "day": playable.day,
        "state": state_of(playable, progress),
    }
