from collections.abc import Iterable

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from crossfire_site.accounts.visitors import current_player

from .. import builtin, forms, selectors
from ..models import Challenge, Collection
from ..presenters import words
from ..presenters.board import board

PAGE_SIZE = 120
COLLECTION_SAMPLE = 6


def _entries(challenges: Iterable[Challenge], marks: dict[str, str]) -> list[dict[str, object]]:
    return [
        {"challenge": row, "board": board(row.puzzle).chart, "mark": marks.get(row.fingerprint)}
        for row in challenges
    ]


@require_safe
@never_cache
@ensure_csrf_cookie
def browse(request: HttpRequest) -> HttpResponse:
    chosen = forms.read_filters(request.GET)
    page = Paginator(selectors.by_level(**chosen), PAGE_SIZE).get_page(request.GET.get("page"))
    marks = selectors.marks(current_player(request))
    context = {
        "page": page,
        "entries": _entries(page, marks),
        "has_other_sizes": selectors.by_level(forms.OTHER_SIZES).exists(),
        "first_lesson": builtin.LESSON_NUMBERS[0],
        "sizes": builtin.SIZES,
        "modes": words.MODES,
        "levels": words.LEVELS,
        "chosen": chosen,
        "has_played": bool(marks),
    }
    return render(request, "puzzles/browse.html", context)


@require_safe
@never_cache
def collections(request: HttpRequest) -> HttpResponse:
    marks = selectors.marks(current_player(request))
    shelves = [
        (one, len(rows), _entries(rows[:COLLECTION_SAMPLE], marks))
        for one, rows in selectors.collections()
    ]
    return render(request, "puzzles/collections.html", {"shelves": shelves})


@require_safe
@never_cache
def collection(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Collection, pk=pk)
    if not (rows := selectors.collected(found)):
        raise Http404
    entries = _entries(rows, selectors.marks(current_player(request)))
    return render(request, "puzzles/collection.html", {"collection": found, "entries": entries})


@require_safe
@never_cache
def next_challenge(request: HttpRequest) -> HttpResponse:
    after = forms.read_count(request.GET, "after")
    return redirect(selectors.next_unsolved(current_player(request), after) or "puzzles:fresh")
