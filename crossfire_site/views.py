from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cardgame.builtin import standard_deck
from cardgame.presenters.examples import showcase_hand
from puzzles.presenters.examples import showcase_board


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = {"board": showcase_board(), "hand": showcase_hand(standard_deck())}
    return render(request, "home.html", context)


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return HttpResponse("database unreachable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
