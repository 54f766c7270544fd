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

from crossfire_site.accounts.visitors import current_player, ensure_player, resume_link
from crossfire_site.core.http import (
    Refusal,
    download,
    form_view,
    refusal_json,
    render_part,
    wants_json,
    wants_partial,
)
from crossfire_site.hosting.throttles import throttle
from puzzles.forms import MAX_PRINTED, read_count, write_numbers
from puzzles.models.challenges import stored_tiles
from puzzles.pdf.printing import booklet_of_entries
from puzzles.presenters.editor import loose_tiles
from puzzles.selectors.progress import marks

from .. import limits, presenters, selectors
from ..forms import PaperForm, SearchForm
from ..models import Origin, OwnChallenge, Search, Verdict
from ..pdf import entries_on, font_notice_for
from ..selectors import BoxSet
from ..services import challenges, searches, sets
from .lookup import in_box, on_box_set, reload_page

TEMPLATE = "workshop/set.html"
CHALLENGES_A_PAGE = 48


SHARED_A_PAGE = 24


def _listed(request: HttpRequest, box_set: BoxSet) -> QuerySet[OwnChallenge]:
    rows = selectors.challenges_of(current_player(request)).filter(set_key=box_set.key)
    origin = request.GET.get("origin", "")
    return rows.filter(origin=origin) if origin in Origin.values else rows


def _chosen(request: HttpRequest, box_set: BoxSet) -> QuerySet[OwnChallenge]:
    """Those that are ticked, or else the whole list."""
    rows = _listed(request, box_set).order_by("number")
    if keys := request.GET.getlist("challenges"):
        return rows.filter(key__in=[key for key in keys[: limits.MAX_CHALLENGES] if key.isalnum()])
    return rows


def _search_context(box_set: BoxSet, search: Search | None) -> dict[str, object]:
    kept = list(selectors.found_by(search).values_list("key", flat=True)) if search else []
    said = search and presenters.search_in_words(search, len(kept))
    found = urlencode({"challenges": kept}, doseq=True)
    return {
        "box_set": box_set,
        "search": search,
        "search_said": said,
        "found": found,
        "limits": limits,
    }


def _show(
    request: HttpRequest, box_set: BoxSet, form: SearchForm, refusal: Refusal | None = None
) -> HttpResponse:
    if refusal and wants_json(request):
        return refusal_json(refusal)
    player = current_player(request)
    rows = _listed(request, box_set).order_by("-number")
    page = Paginator(rows, CHALLENGES_A_PAGE).get_page(request.GET.get("page"))
    held = selectors.challenges_of(player).filter(set_key=box_set.key)
    origins = set(held.values_list("origin", flat=True))
    sound = held.filter(verdict=Verdict.SOUND)
    tilesets = sound.values_list("content__tileset", flat=True)
    context = _search_context(box_set, selectors.last_search(player, box_set.key)) | {
        "url": box_set.url,
        "tiles": loose_tiles(box_set.tiles.tiles),
        "form": form,
        "paper": PaperForm(),
        "refusal": refusal,
        "page": page,
        "items": presenters.items(page, marks(player), box_set.tiles),
        "has_other_tiles": any(stored_tiles(one) != box_set.tiles for one in tilesets),
        "font_notice": font_notice_for(box_set, sound.values_list("title", flat=True)),
        "origins": [choice for choice in Origin.choices if choice[0] in origins],
        "origin": request.GET.get("origin") if request.GET.get("origin") in Origin.values else "",
    }
    return render(request, TEMPLATE, context, status=refusal.status if refusal else 200)


@require_safe
@on_box_set
def show(request: HttpRequest, box_set: BoxSet) -> HttpResponse:
    search = selectors.last_search(current_player(request), box_set.key)
    asked = {"count": search.wanted, "mode": search.mode, "level": search.level} if search else {}
    return _show(request, box_set, SearchForm(initial=asked))


@throttle("heavy")
@form_view
@on_box_set
def search(request: HttpRequest, box_set: BoxSet) -> HttpResponse:
    """Starts one, or tells how the last one stands."""
    if request.method == "POST":
        return _start(request, box_set)
    last = selectors.last_search(current_player(request), box_set.key)
    if wants_json(request):
        return JsonResponse(_search_json(last))
    if not wants_partial(request):
        return redirect(box_set.url)
    if not (last and last.is_running):
        return reload_page()
    return render_part(request, TEMPLATE, "progress", _search_context(box_set, last))


def _search_json(search: Search | None) -> dict[str, object]:
    if search is None:
        return {"status": None}
    return {
        "status": search.state,
        "wanted": search.wanted,
        "seconds": round(search.seconds, 1),
        "found": [row.get_absolute_url() for row in selectors.found_by(search)],
    }


def _start(request: HttpRequest, box_set: BoxSet) -> HttpResponse:
    form = SearchForm(request.POST)
    if not form.is_valid():
        faults = (f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items())
        return _show(request, box_set, form, Refusal(" ".join(faults)))
    data = form.cleaned_data
    try:
        searches.start_search(
            player=ensure_player(request),
            box_set=box_set,
            mode=data["mode"],
            level=data["level"],
            wanted=data["count"],
        )
    except Refusal as refusal:
        return _show(request, box_set, form, refusal)
    return redirect(f"{box_set.url}#new")


@require_POST
@on_box_set
def stop(request: HttpRequest, box_set: BoxSet) -> HttpResponse:
    if player := current_player(request):
        searches.stop_search(player=player, box_set=box_set)
    return redirect(f"{box_set.url}#new")


@throttle("heavy", "GET")
@require_safe
@on_box_set
def booklet(request: HttpRequest, box_set: BoxSet) -> HttpResponse:
    try:
        content = _booklet(request, box_set)
    except Refusal as refusal:
        return _show(request, box_set, SearchForm(), refusal)
    return download(content, "crossfire-booklet.pdf", "application/pdf")


def _booklet(request: HttpRequest, box_set: BoxSet) -> bytes:
    rows = list(_chosen(request, box_set).filter(verdict=Verdict.SOUND)[: MAX_PRINTED + 1])
    if len(rows) > MAX_PRINTED:
        message = _("A booklet takes at most %(most)s challenges. Tick those that you want.")
        raise Refusal(message % {"most": MAX_PRINTED}, code="too_many")
    entries = entries_on(box_set.tiles, rows)
    if not entries:
        message = _(
            "There is nothing to print: a booklet takes challenges that have one solution "
            "with these tiles."
        )
        raise Refusal(message, code="nothing_to_print")
    left_out = {row.number for row in rows} - {entry.number for entry in entries}
    form = PaperForm(request.GET)
    paper = form.cleaned_data["paper"] if form.is_valid() else ""
    name = box_set.name if box_set.own else ""
    return booklet_of_entries(entries, paper or "a4", name, write_numbers(left_out))


@require_safe
@on_box_set
def room(request: HttpRequest, box_set: BoxSet) -> HttpResponse:
    """Leads to the form of a new room, with the challenges that are ticked."""
    rows = list(_chosen(request, box_set)) if "challenges" in request.GET else []
    if not (rows and all(row.is_sound for row in rows)):
        message = _("Tick the challenges to use in a room. Each needs exactly one solution.")
        return _show(request, box_set, SearchForm(), Refusal(message, code="nothing_chosen"))
    return redirect(reverse("rooms:new", query={"challenges": [row.key for row in rows]}))


@form_view
@on_box_set
def clear(request: HttpRequest, box_set: BoxSet) -> HttpResponse:
    """Asks, and then deletes some challenges. The address says which, both times."""
    rows, player = _chosen(request, box_set), current_player(request)
    if not (player and rows.exists()):
        return redirect(box_set.url)
    if request.method == "POST":
        # Not those that have come since the question, nor all of them if this form comes twice.
        asked_about = rows.filter(pk__lte=read_count(request.POST, "newest"))
        challenges.delete_challenges(player=player, rows=asked_about)
        messages.success(request, _("Deleted."))
        return redirect(box_set.url)
    context = {
        "box_set": box_set,
        "count": rows.count(),
        "first": rows.first(),
        "newest": rows.aggregate(newest=Max("pk"))["newest"],
    }
    return render(request, "workshop/delete.html", context)


@form_view
@on_box_set
def delete(request: HttpRequest, box_set: BoxSet) -> HttpResponse:
    if not box_set.own:
        raise Http404
    if request.method == "POST":
        sets.delete_set(player=ensure_player(request), key=box_set.key)
        messages.success(request, _("Deleted."))
        return redirect("workshop:box")
    held = selectors.challenges_of(current_player(request)).filter(set_key=box_set.key)
    context = {"box_set": box_set, "count": held.count(), "is_set": True}
    return render(request, "workshop/delete.html", context)


@require_safe
@in_box
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    box_sets = [
        (box_set, count, loose_tiles(box_set.tiles.tiles))
        for box_set, count in selectors.box_sets_of(player)
    ]
    own = [one for one in box_sets if one[0].own]
    held = selectors.challenges_of(player).count()
    shared = Paginator(selectors.shared_with(player), SHARED_A_PAGE)
    page = shared.get_page(request.GET.get("page"))
    context = {
        "own": own,
        "others": [one for one in box_sets if not one[0].own],
        "page": page,
        "shared": presenters.items(page, marks(player)),
        "held": held,
        "resume_link": resume_link(request, player) if own or held else "",
        "limits": limits,
    }
    return render(request, "workshop/home.html", context)
