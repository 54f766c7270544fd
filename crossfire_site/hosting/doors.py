"""Which routes are throttled, and the log of requests."""

import logging
from collections.abc import Callable
from math import ceil
from time import perf_counter
from typing import Any

from django.contrib.auth import get_user_model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from crossfire_site.common.http import Refusal, refusal_json, wants_json

from .throttles import Throttled, address_of, count, forget

ON_POST = {
    "accounts:sign_in": "sign_in",
    "accounts:sign_in_again": "sign_in",
    "admin:login": "sign_in",
    "admin:password_change": "sign_in",
    "accounts:change_password": "sign_in",
    "accounts:change_email": "sign_in",
    "profiles:delete": "sign_in",
    "accounts:sign_up": "sign_up",
    "accounts:setup": "sign_up",
    "accounts:reset": "reset",
    "cardgame:new": "matches",
    "cardgame:rematch": "matches",
    "cardgame:retry": "matches",
    "cardgame:advice": "solver",
    "puzzles:hint": "solver",
    "puzzles:check": "solver",
    "cardgame:tactic_hint": "solver",
    "admin:puzzles_challenge_edit": "solver",
    "puzzles:fresh": "heavy",
    "cardgame:upload": "heavy",
    "cardgame:replay": "heavy",
    "rooms:new": "rooms",
    "rooms:again": "rooms",
    "rooms:board:hint": "solver",
    "rooms:board:check": "solver",
    "workshop:draw": "heavy",
    "workshop:editor": "heavy",
    "workshop:mend": "heavy",
    "workshop:search": "heavy",
    "workshop:edit": "solver",
    "workshop:board:hint": "solver",
    "workshop:board:check": "solver",
}
ON_GET = {
    "cardgame:events": "streams",
    "cardgame:lobby_events": "streams",
    "puzzles:solution": "solver",
    "puzzles:preview": "heavy",
    "puzzles:booklet_pdf": "heavy",
    "cardgame:deck_pdf": "heavy",
    "profiles:export": "heavy",
    "rooms:events": "streams",
    "rooms:board:solution": "solver",
    "workshop:editor": "solver",
    "workshop:booklet": "heavy",
    "workshop:board:preview": "heavy",
    "workshop:board:solution": "solver",
}
NAME_FIELDS = {
    "accounts:sign_in": "username",
    "accounts:sign_in_again": "again-username",
    "admin:login": "username",
}
SLOW_SECONDS = 15

logger = logging.getLogger(__name__)


def _route(request: HttpRequest) -> str:
    """Its name, never its path: a private link's secret is in the path."""
    return request.resolver_match.view_name if request.resolver_match else "-"


def _guesser(request: HttpRequest) -> str:
    field = NAME_FIELDS.get(_route(request))
    name = request.POST.get(field, "") if field else request.user.get_username()
    return f"{address_of(request)} {get_user_model().objects.name_key(name)}"


def _is_let_in(request: HttpRequest, response: HttpResponse) -> bool:
    if _route(request) == "accounts:sign_in_again":
        return response.status_code == 307
    return response.status_code == 302 and "?next=" not in response["Location"]


class Doors:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        start = perf_counter()
        response = self.get_response(request)
        if self._limit(request) == "sign_in" and _is_let_in(request, response):
            forget("guesses", _guesser(request))  # the password was right
        seconds = perf_counter() - start
        level = logging.WARNING if seconds > SLOW_SECONDS else logging.INFO
        said = request.method, _route(request), response.status_code, 1000 * seconds
        logger.log(level, "%s %s %d %.0f ms", *said)
        return response

    def _limit(self, request: HttpRequest) -> str | None:
        return (ON_POST if request.method == "POST" else ON_GET).get(_route(request))

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        try:
            if name := self._limit(request):
                count(name, address_of(request))
            if name == "sign_in":
                count("guesses", _guesser(request))
            if name == "reset":
                count("reset_each", request.POST.get("email", "").strip().lower())
        except Throttled as throttled:
            return self.process_exception(request, throttled)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Throttled):
            return None
        if error.is_first:
            logger.warning("%s has reached the limit %s.", address_of(request), error)
        if wants_json(request):
            response = refusal_json(Refusal(_("Too many requests"), 429))
        else:
            minutes = ceil(error.seconds / 60)
            response = render(request, "429.html", {"minutes": minutes}, status=429)
        response["Retry-After"] = error.seconds
        return response
