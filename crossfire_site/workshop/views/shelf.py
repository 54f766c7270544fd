"""A set's page: its challenges, the search for new ones, and what can be done with several."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Max, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from crossfire_site.accounts.visitors import current_player, ensure_player
from crossfire_site.core.http import Refusal, refusal_json, render_part, wants_json, wants_partial
from crossfire_site.hosting.throttles import throttle
from puzzles.forms import MOST_PRINTED, read_count, write_numbers
from puzzles.models import TileSet
from puzzles.presenters.editor import loose_tiles
from puzzles.printing import booklet_of_entries
from puzzles.selectors import marks

from .. import limits, pages, selectors
from ..forms import PaperForm, SearchForm
from ..models import Origin, OwnChallenge, Search, Verdict
from ..printing import entries_on, font_notice_for
from ..selectors import Shelf
from ..services import challenges, searches, sets
from .finding import form_view, on_shelf, reload_page

TEMPLATE = "workshop/set.html"
CHALLENGES_A_PAGE = 48


def _listed(request: HttpRequest, shelf: Shelf) -> QuerySet[OwnChallenge]:
    rows = selectors.challenges_of(current_player(request)).filter(set_key=shelf.key)
    origin = request.GET.get("origin", "")
    return rows.filter(origin=origin) if origin in Origin.values else rows


def _chosen(request: HttpRequest, shelf: Shelf) -> QuerySet[OwnChallenge]:
    """Those that are ticked, or else the whole list."""
    rows = _listed(request, shelf).order_by("number")
    if keys := request.GET.getlist("challenges"):
        return rows.filter(key__in=[key for key in keys[: limits.MAX_CHALLENGES] if key.isalnum()])
    return rows


def _search_context(shelf: Shelf, search: Search | None) -> dict[str, object]:
    kept = list(selectors.found_by(search).values_list("key", flat=True)) if search else []
    said = search and pages.search_in_words(search, len(kept))
    found = urlencode({"challenges": kept}, doseq=True)
    return {"shelf": shelf, "search": search, "search_said": said, "found": found, "limits": limits}


def _show(
    request: HttpRequest, shelf: Shelf, form: SearchForm, refusal: Refusal | None = None
) -> HttpResponse:
    if refusal and wants_json(request):
        return refusal_json(refusal)
    player = current_player(request)
    rows = _listed(request, shelf).order_by("-number")
    page = Paginator(rows, CHALLENGES_A_PAGE).get_page(request.GET.get("page"))
    held = selectors.challenges_of(player).filter(set_key=shelf.key)
    origins = set(held.values_list("origin", flat=True))
    sound = held.filter(verdict=Verdict.SOUND)
    tilesets = sound.values_list("content__tileset", flat=True)
    context = _search_context(shelf, selectors.last_search(player, shelf.key)) | {
        "url": shelf.url,
        "tiles": loose_tiles(shelf.tiles.tiles),
        "form": form,
        "paper": PaperForm(),
        "refusal": refusal,
        "page": page,
        "items": pages.items(page, marks(player), shelf.tiles),
        "has_other_tiles": any(TileSet(definition=one).tiles != shelf.tiles for one in tilesets),
        "font_notice": font_notice_for(shelf, sound.values_list("title", flat=True)),
        "origins": [choice for choice in Origin.choices if choice[0] in origins],
        "origin": request.GET.get("origin") if request.GET.get("origin") in Origin.values else "",
    }
    return render(request, TEMPLATE, context, status=refusal.status if refusal else 200)


@require_safe
@on_shelf
def show(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    search = selectors.last_search(current_player(request), shelf.key)
    asked = {"count": search.wanted, "mode": search.mode, "level": search.level} if search else {}
    return _show(request, shelf, SearchForm(initial=asked))


@throttle("heavy")
@form_view
@on_shelf
def search(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    """Starts one, or tells how the last one stands."""
    if request.method == "POST":
        return _start(request, shelf)
    last = selectors.last_search(current_player(request), shelf.key)
    if wants_json(request):
        return JsonResponse(_search_json(last))
    if not wants_partial(request):
        return redirect(shelf.url)
    if not (last and last.is_running):
        return reload_page()
    return render_part(request, TEMPLATE, "progress", _search_context(shelf, last))


def _search_json(search: Search | None) -> dict[str, object]:
    if search is None:
        return {"status": None}
    return {
        "status": search.state,
        "wanted": search.wanted,
        "seconds": round(search.seconds, 1),
        "found": [row.get_absolute_url() for row in selectors.found_by(search)],
    }


def _start(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    form = SearchForm(request.POST)
    if not form.is_valid():
        faults = (f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items())
        return _show(request, shelf, form, Refusal(" ".join(faults)))
    data = form.cleaned_data
    try:
        searches.start_search(
            player=ensure_player(request),
            shelf=shelf,
            mode=data["mode"],
            level=data["level"],
            wanted=data["count"],
        )
    except Refusal as refusal:
        return _show(request, shelf, form, refusal)
    return redirect(f"{shelf.url}#new")


@require_POST
@on_shelf
def stop(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    if player := current_player(request):
        searches.stop_search(player=player, shelf=shelf)
    return redirect(f"{shelf.url}#new")


@throttle("heavy", "GET")
@require_safe
@on_shelf
def booklet(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    try:
        content = _booklet(request, shelf)
    except Refusal as refusal:
        return _show(request, shelf, SearchForm(), refusal)
    headers = {"Content-Disposition": 'inline; filename="crossfire-booklet.pdf"'}
    return HttpResponse(content, content_type="application/pdf", headers=headers)


def _booklet(request: HttpRequest, shelf: Shelf) -> bytes:
    rows = list(_chosen(request, shelf).filter(verdict=Verdict.SOUND)[: MOST_PRINTED + 1])
    if len(rows) > MOST_PRINTED:
        message = _("A booklet takes at most %(most)s challenges. Tick those that you want.")
        raise Refusal(message % {"most": MOST_PRINTED}, code="too_many")
    entries = entries_on(shelf.tiles, rows)
    if not entries:
        message = _(
            "There is nothing to print: a booklet takes challenges that have one solution "
            "with these tiles."
        )
        raise Refusal(message, code="nothing_to_print")
    left_out = {row.number for row in rows} - {entry.number for entry in entries}
    form = PaperForm(request.GET)
    paper = form.cleaned_data["paper"] if form.is_valid() else ""
    name = shelf.name if shelf.own else ""
    return booklet_of_entries(entries, paper or "a4", name, write_numbers(left_out))


@require_safe
@on_shelf
def room(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    """Leads to the form of a new room, with the challenges that are ticked."""
    rows = list(_chosen(request, shelf)) if "challenges" in request.GET else []
    if not (rows and all(row.is_sound for row in rows)):
        message = _("Tick the challenges to use in a room. Each needs exactly one solution.")
        return _show(request, shelf, SearchForm(), Refusal(message, code="nothing_chosen"))
    return redirect(reverse("rooms:new", query={"challenges": [row.key for row in rows]}))


@form_view
@on_shelf
def clear(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    """Asks, and then deletes some challenges. The address says which, both times."""
    rows, player = _chosen(request, shelf), current_player(request)
    if not (player and rows.exists()):
        return redirect(shelf.url)
    if request.method == "POST":
        # Not those that have come since the question, nor all of them if this form comes twice.
        asked_about = rows.filter(pk__lte=read_count(request.POST, "newest"))
        challenges.delete_challenges(player=player, rows=asked_about)
        messages.success(request, _("Deleted."))
        return redirect(shelf.url)
    context = {
        "shelf": shelf,
        "count": rows.count(),
        "first": rows.first(),
        "newest": rows.aggregate(newest=Max("pk"))["newest"],
    }
    return render(request, "workshop/delete.html", context)


@form_view
@on_shelf
def delete(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    if not shelf.own:
        raise Http404
    if request.method == "POST":
        sets.delete_set(player=ensure_player(request), key=shelf.key)
        messages.success(request, _("Deleted."))
        return redirect("workshop:box")
    held = selectors.challenges_of(current_player(request)).filter(set_key=shelf.key)
    context = {"shelf": shelf, "count": held.count(), "is_set": True}
    return render(request, "workshop/delete.html", context)
