"""The timer's side of a request.

Reading writes no row, so until a change or a script's sign can store it, a board's stopwatch is
held in a signed cookie.
"""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from crossfire_site.accounts.models import Player
from crossfire_site.accounts.sittings import own_sittings, sitting_of
from crossfire_site.accounts.visitors import current_player, ensure_player
from crossfire_site.core.http import Refusal, refusal_json

from .. import forms
from ..models import Progress
from ..playable import Playable
from ..services.changing import note_sign, take_over
from ..stopwatch import Sign, State, Stopwatch

MAX_HELD = 10
"""For how many boards a browser holds a stopwatch. The one seen longest ago makes room."""

KEY_LENGTH = 10
COOKIE_AGE = timedelta(days=400)
HIDING_COOKIE = "hide_timer"


def current_solver(request: HttpRequest, playable: Playable) -> Player | None:
    """Whose board this request is about."""
    return playable.solver or current_player(request)


def ensure_solver(request: HttpRequest, playable: Playable) -> Player:
    return playable.solver or ensure_player(request)


def _cookie_name() -> str:
    return f"shown_{settings.SESSION_COOKIE_NAME}"


def _all_held(request: HttpRequest) -> dict[str, str]:
    """Those of another sitting are not read, since it signs them."""
    salts = own_sittings(request)
    texts = (request.get_signed_cookie(_cookie_name(), None, salt=salt) for salt in salts)
    text = next(filter(None, texts), "")
    entries = (entry.partition("_") for entry in text.split("|") if entry)
    return {board: stopwatch for board, _, stopwatch in entries}


def held_stopwatch(request: HttpRequest, playable: Playable) -> Stopwatch | None:
    entry = _all_held(request).get(playable.fingerprint[:KEY_LENGTH])
    if not entry:
        return None
    elapsed, last_sign, state = entry.split("_")
    return Stopwatch(
        timedelta(seconds=float(elapsed)),
        datetime.fromtimestamp(float(last_sign), UTC),
        State(state),
    )


def hold_stopwatch(
    request: HttpRequest, response: HttpResponse, playable: Playable, stopwatch: Stopwatch | None
) -> None:
    """With None, let go of it."""
    held = _all_held(request)
    key = playable.fingerprint[:KEY_LENGTH]
    was_held = held.pop(key, None)
    if stopwatch and stopwatch.last_sign:
        elapsed = stopwatch.elapsed.total_seconds()
        held[key] = f"{elapsed:.3f}_{stopwatch.last_sign.timestamp():.6f}_{stopwatch.state}"
    elif not was_held:
        return
    entries = [f"{board}_{entry}" for board, entry in held.items()]
    response.set_signed_cookie(
        _cookie_name(),
        "|".join(entries[-MAX_HELD:]),
        salt=sitting_of(request),
        max_age=COOKIE_AGE,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )


def store_held_stopwatch(request: HttpRequest, playable: Playable) -> None:
    """Ahead of a change. If this is refused, so is the change, which then says why."""
    if held := held_stopwatch(request, playable):
        with suppress(Refusal):
            take_over(player=ensure_solver(request, playable), playable=playable, held=held)


def advance_unsaved(
    request: HttpRequest, playable: Playable, progress: Progress, sign: Sign
) -> Stopwatch | None:
    """Bring the progress's stopwatch up to now, for a page that changes nothing to show it."""
    if not progress.is_timed or playable.why_closed:
        return None
    held = held_stopwatch(request, playable)
    progress.stopwatch = progress.stopwatch.joined(held).after(sign, timezone.now())
    return progress.stopwatch


@require_POST
@never_cache
def clock_json(request: HttpRequest, playable: Playable) -> HttpResponse:
    """A page says that it has come into sight, is still there, or has gone."""
    try:
        sign = forms.read_sign(request.POST)
    except Refusal as refusal:
        return refusal_json(refusal)
    held = held_stopwatch(request, playable)
    player = current_solver(request, playable)
    progress = player and note_sign(player=player, playable=playable, sign=sign, held=held)
    if progress:
        held = None
        stopwatch = progress.stopwatch if progress.is_timed else None
    else:
        held = stopwatch = (held or Stopwatch()).after(sign, timezone.now())
    response = JsonResponse({"seconds": stopwatch and stopwatch.elapsed.total_seconds()})
    hold_stopwatch(request, response, playable, held)
    return response


@require_POST
def timer(request: HttpRequest, playable: Playable) -> HttpResponse:
    """Hide the timer in this browser, or show it. A page with a script sets the cookie itself."""
    response = redirect(playable.url)
    if request.POST.get("hide"):
        response.set_cookie(HIDING_COOKIE, "1", max_age=COOKIE_AGE, samesite="Lax")
    else:
        response.delete_cookie(HIDING_COOKIE, samesite="Lax")
    return response
