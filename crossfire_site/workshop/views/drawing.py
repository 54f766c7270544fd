"""Drawing a tile set, in the studio's editor."""

import json
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from crossfire_site.accounts.visitors import current_player, draft_owners, ensure_player
from crossfire_site.core.http import Refusal, form_view, refusal_json, wants_json, wants_partial
from crossfire_site.hosting.throttles import throttle
from crossfire_site.studio.admin import part
from puzzles.editor import tileset
from puzzles.engine.cutting import Cutting
from puzzles.engine.notation import USUAL_RANGE
from puzzles.engine.tiles import SIZES, TileSet

from .. import selectors
from ..forms import SetForm
from ..models import OwnSet
from ..services import sets
from .lookup import in_box, key_in

TEMPLATE = "workshop/draw.html"


def _edited(request: HttpRequest) -> OwnSet | None:
    return selectors.sets_of(current_player(request)).filter(key=key_in(request, "set")).first()


def _fields_of(tiles: TileSet, cells: dict[str, Any]) -> dict[str, Any]:
    size = {"width": tiles.width, "height": tiles.height}
    return size | {"range": min(tiles.range, SIZES[-1]), "drawing": json.dumps(cells)}


def _initial(request: HttpRequest, edited: OwnSet | None) -> dict[str, Any]:
    if edited:
        return {"name": edited.name} | _fields_of(edited.tiles, edited.drawing)
    if "set" in request.GET:
        raise Http404
    player = current_player(request)
    sets.check_room_for_a_set(selectors.sets_of(player).count())  # before they do the work
    blank = {"name": _("My tiles"), "width": 5, "height": 5, "range": USUAL_RANGE, "drawing": "{}"}
    copied = selectors.challenge_at(key_in(request, "copy"), player)
    if not (copied and copied.is_sound):
        return blank
    tiles = copied.puzzle.tileset
    cutting = Cutting.from_tiles(tiles, (*copied.puzzle.islands, *copied.answer))
    return blank | _fields_of(tiles, cutting.write())


def _show(
    request: HttpRequest, form: SetForm, cutting: Cutting, seen: str, status: int = 200
) -> HttpResponse:
    edited = _edited(request)
    held = selectors.challenges_of(current_player(request))
    context = tileset.canvas(cutting) | {
        "form": form,
        "brushes": tileset.BRUSHES,
        "brush": request.POST.get("brush", ""),
        "edited": edited,
        "seen": seen,
        "draft_owners": draft_owners(request),
        "has_challenges": bool(edited and held.filter(set_key=edited.key).exists()),
    }
    return render(request, TEMPLATE, context, status=status)


@throttle("heavy")
@form_view
@in_box
def draw(request: HttpRequest) -> HttpResponse:
    edited = _edited(request)
    if request.method != "POST":
        initial = _initial(request, edited)
        seen = sets.state_of(edited) if edited else ""
        return _show(request, SetForm(initial=initial), tileset.read_cutting(initial), seen)
    form, seen = SetForm(request.POST), request.POST.get("seen", "")
    try:
        return _save(request, form, seen)
    except Refusal as refusal:
        if wants_json(request):
            return refusal_json(refusal)
        if not form.errors:
            form.add_error(None, refusal.message)
        if edited and refusal.code == "changed":
            seen = sets.state_of(edited)
        return _show(request, form, tileset.read_cutting(request.POST), seen, refusal.status)


def _save(request: HttpRequest, form: SetForm, seen: str) -> HttpResponse:
    if not form.is_valid():
        raise Refusal(" ".join(str(errors[0]) for errors in form.errors.values()))
    row = sets.save_set(
        player=ensure_player(request),
        tiles=form.tiles,
        cutting=form.cutting,
        replaces=key_in(request, "set"),
        seen=seen,
    )
    messages.success(request, _("Your tiles are saved."))
    return redirect("workshop:set", row.key)


@require_POST
@in_box
def stroke(request: HttpRequest) -> HttpResponse:
    """The drawing after one stroke of a brush. Nothing is stored."""
    if wants_partial(request):
        cutting = tileset.after_stroke(request.POST, request.POST.get("using", ""))
        return part(request, tileset.CANVAS, tileset.canvas(cutting))
    cutting = tileset.after_stroke(request.POST, request.POST.get("brush", ""))
    form = SetForm(initial={name: request.POST.get(name) for name in SetForm.base_fields})
    return _show(request, form, cutting, request.POST.get("seen", ""))
