from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from crossfire_site.accounts.visitors import current_player

from .. import builtin, forms, selectors
from ..presenters import words
from ..presenters.board import board

PAGE_SIZE = 120


@require_safe
@never_cache
@ensure_csrf_cookie
def browse(request: HttpRequest) -> HttpResponse:
    chosen = forms.read_filters(request.GET)
    page = Paginator(selectors.by_level(**chosen), PAGE_SIZE).get_page(request.GET.get("page"))
    marks = selectors.marks(current_player(request))
    context = {
        "page": page,
        "entries": [
            {"challenge": row, "board": board(row.puzzle), "mark": marks.get(row.fingerprint)}
            for row in page
        ],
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
def next_challenge(request: HttpRequest) -> HttpResponse:
    after = forms.read_count(request.GET, "after")
    return redirect(selectors.next_unsolved(current_player(request), after) or "puzzles:fresh")
