"""Entering or making a challenge, in the studio's editor."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from crossfire_site.accounts.visitors import current_player, draft_owners, ensure_player
from crossfire_site.core.http import Refusal, form_view, refusal_json, wants_json, wants_partial
from crossfire_site.hosting.throttles import throttle
from crossfire_site.studio.admin import part
from puzzles.engine.cells import Side
from puzzles.engine.sketch import Sketch
from puzzles.engine.slips import carried_over
from puzzles.engine.tiles import TileSet

from .. import selectors
from ..editor import OFFERED, BoxEditor
from ..forms import TitleForm
from ..models import Origin, OwnChallenge
from ..selectors import BoxSet
from ..services import challenges
from .lookup import key_in, on_box_set

EDITOR = "admin/puzzles/challenge/editor.html"


def _edited(request: HttpRequest, box_set: BoxSet) -> OwnChallenge | None:
    rows = selectors.challenges_of(current_player(request)).filter(set_key=box_set.key)
    return rows.filter(key=key_in(request, "challenge")).first()


def _keeps_tiles(request: HttpRequest, edited: OwnChallenge) -> bool:
    """A sound challenge stays on its own tiles, since the set's may have changed and break it."""
    if not edited.is_sound:
        return False
    if request.method != "POST" or "tiles" in request.POST:
        return key_in(request, "tiles") != "current"
    # A program need not name the tiles. It then keeps them only by changing the title alone.
    board = BoxEditor.read(edited.puzzle.tileset, request.POST).sketch.challenge
    return board == edited.puzzle and request.POST.get("title", "") != edited.title


def _tiles(request: HttpRequest, box_set: BoxSet) -> TileSet:
    edited = _edited(request, box_set)
    return edited.puzzle.tileset if edited and _keeps_tiles(request, edited) else box_set.tiles


def _posted(request: HttpRequest, box_set: BoxSet) -> BoxEditor:
    editor = BoxEditor.read(_tiles(request, box_set), request.POST)
    editor.is_copying = request.POST.get("origin") == Origin.BOOKLET
    if "typed" in request.POST:
        editor.take_typed(request.POST)
    return editor


def _typed_fields(request: HttpRequest, sketch: Sketch) -> dict[str, Any]:
    """For a page with no JavaScript. What was typed stays, even if it was refused."""
    values = {str(side): " ".join(cells) for side, cells in sketch.write()["clues"].items()}
    for laid in sketch.islands:
        values |= {f"at-{laid.tile}": laid.at.name, f"turn-{laid.tile}": str(laid.turn)}
    if "typed" in request.POST:
        values = {name: request.POST.get(name, "") for name in request.POST}
    islands = [
        (tile.id, values.get(f"at-{tile.id}", ""), values.get(f"turn-{tile.id}", "0"))
        for tile in sketch.tileset.islands
    ]
    return {"islands": islands, **{side.value: values.get(side, "") for side in Side}}


def _show(
    request: HttpRequest,
    box_set: BoxSet,
    editor: BoxEditor,
    form: TitleForm,
    seen: str,
    status: int = 200,
) -> HttpResponse:
    edited = _edited(request, box_set)
    context = editor.context(None) | {
        "box_set": box_set,
        "form": form,
        "edited": edited,
        "is_spoiler": edited is not None,  # they may only have come to give it a title
        "keeps_tiles": edited and _keeps_tiles(request, edited),
        "seen": seen,
        "draft_owners": draft_owners(request),
        "typed": _typed_fields(request, editor.sketch),
    }
    return render(request, "workshop/editor.html", context, status=status)


@throttle("heavy")
@throttle("solver", "GET")
@form_view
@on_box_set
def editor(request: HttpRequest, box_set: BoxSet) -> HttpResponse:
    if request.method == "POST":
        return _save(request, box_set)
    if edited := _edited(request, box_set):
        sketch = carried_over(edited.puzzle, _tiles(request, box_set))
        opened = BoxEditor(sketch, is_copying=edited.origin == Origin.BOOKLET)
        form = TitleForm(initial={"title": edited.title})
        return _show(request, box_set, opened, form, challenges.state_of(edited))
    if "challenge" in request.GET:
        raise Http404
    opened = BoxEditor(
        Sketch(box_set.tiles), is_copying=request.GET.get("origin") == Origin.BOOKLET
    )
    return _show(request, box_set, opened, TitleForm(), "")


def _save(request: HttpRequest, box_set: BoxSet) -> HttpResponse:
    posted, form = _posted(request, box_set), TitleForm(request.POST)
    seen = request.POST.get("seen", "")
    try:
        if not form.is_valid():
            raise Refusal(str(form.errors["title"][0]))
        origin = Origin.BOOKLET if posted.is_copying else Origin.MADE
        draft = challenges.Draft(posted.finished(), form.cleaned_data["title"], origin)
        row = challenges.save_challenge(
            player=ensure_player(request),
            box_set=box_set,
            draft=draft,
            replaces=key_in(request, "challenge"),
            seen=seen,
        )
    except Refusal as refusal:
        if wants_json(request):
            return refusal_json(refusal)
        if not form.errors:
            form.add_error(None, refusal.message)
        if refusal.code == "changed" and (edited := _edited(request, box_set)):
            seen = challenges.state_of(edited)
        unsaid = replace(posted, said="", is_refused=False)
        return _show(request, box_set, unsaid, form, seen, refusal.status)
    if posted.said:
        messages.info(request, posted.said)
    return redirect(row.about_url)


@throttle("solver")
@require_POST
@on_box_set
def edit(request: HttpRequest, box_set: BoxSet, action: str) -> HttpResponse:
    """The editor after one change. Nothing is stored."""
    if action not in (*OFFERED, "typed"):
        raise Http404
    posted = _posted(request, box_set)
    if action in OFFERED:
        posted.act(action, request.POST)
    if wants_partial(request):
        return part(request, EDITOR, posted.context(None))
    form = TitleForm(initial={"title": request.POST.get("title", "")})
    return _show(request, box_set, posted, form, request.POST.get("seen", ""))
