"""Asking for advice, and trying a turn again."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from crossfire_site.accounts.visitors import current_player, ensure_player
from crossfire_site.core.http import Refusal, go_to, wants_partial
from crossfire_site.hosting.throttles import throttle

from ..services.match import retries
from ..services.match.advice import ask_for_advice
from .table import find_match, optional_integer, refused, show_table


@throttle("solver")
@require_POST
def advice(request: HttpRequest, code: str) -> HttpResponse:
    find_match(code)
    player = current_player(request)
    try:
        match = ask_for_advice(code=code, player=player, number=optional_integer(request, "number"))
    except Refusal as refusal:
        return refused(request, code, refusal)
    return show_table(request, match, player) if wants_partial(request) else redirect(match)


@throttle("matches")
@require_POST
def retry(request: HttpRequest, code: str) -> HttpResponse:
    original = find_match(code)
    try:
        if (at := optional_integer(request, "at")) is None:
            raise Refusal(_("Say at which step the turn starts."), code="no_turn")
        retries.record_up_to(original, at)  # so that a refusal makes no guest
        match = retries.retry_turn(original=original, player=ensure_player(request), at=at)
    except Refusal as refusal:
        return refused(request, code, refusal)
    return go_to(request, match.get_absolute_url())
