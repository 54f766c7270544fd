"""From an address to its set or challenge, and what every view of a box does with a refusal."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from crossfire_site.accounts.visitors import current_player
from crossfire_site.core.http import Refusal, View, as_partial, refusal_json, wants_json

from .. import selectors
from ..services.boxes import note_visit


def in_box(view: View) -> View:
    @never_cache
    @wraps(view)
    def answered(request: HttpRequest, *found: Any, **address: Any) -> HttpResponse:
        note_visit(player=current_player(request))
        try:
            return view(request, *found, **address)
        except Refusal as refusal:
            if wants_json(request):
                return refusal_json(refusal)
            context = {"refusal": refusal}
            return render(request, "workshop/refused.html", context, status=refusal.status)

    return answered


def on_box_set(view: View) -> View:
    @wraps(view)
    def found(request: HttpRequest, key: str, **address: Any) -> HttpResponse:
        if not (box_set := selectors.box_set_at(key, current_player(request))):
            raise Http404
        return view(request, box_set, **address)

    return in_box(found)


def on_own_challenge(view: View) -> View:
    @wraps(view)
    def found(request: HttpRequest, key: str) -> HttpResponse:
        player = current_player(request)
        row = selectors.challenges_of(player).filter(key=key).first()
        if not (row and (box_set := selectors.box_set_at(row.set_key, player))):
            return _to_shared(request, key)
        return view(request, box_set, row)

    return in_box(found)


def _to_shared(request: HttpRequest, key: str) -> HttpResponse:
    """Its maker may have sent a friend the address of their own page."""
    shared = selectors.challenge_at(key, current_player(request))
    if request.method != "GET" or not (shared and shared.is_sound):
        raise Http404
    return redirect(shared)


def key_in(request: HttpRequest, name: str) -> str:
    """One that a query or a form names. The database may be asked for it as it is."""
    key = (request.POST or request.GET).get(name, "")
    return key if key.isascii() and key.isalnum() else ""


def reload_page() -> HttpResponse:
    """For a part that has been polling, once its search has ended."""
    return as_partial(HttpResponseClientRefresh(), "reload")
