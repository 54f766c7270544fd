from itertools import groupby
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from crossfire_site.accounts.models import User
from crossfire_site.accounts.services import player_of
from crossfire_site.accounts.visitors import current_player, ensure_player

from .. import builtin, forms, selectors
from ..models import Collection
from ..presenters import words
from ..presenters.lessons import LESSONS
from ..services.progress import skip_lesson
from . import thumbnails

PAGE_SIZE = 120
COLLECTION_SAMPLE = 6
SKIPPED_COOKIE = "skipped_lesson"
"""For a visitor who is no player yet, since reading creates none."""


def skips_lesson(request: HttpRequest) -> bool:
    return SKIPPED_COOKIE in request.COOKIES


@require_safe
@never_cache
@ensure_csrf_cookie
def browse(request: HttpRequest) -> HttpResponse:
    chosen = forms.read_filters(request.GET)
    rows = selectors.by_level(**chosen).select_related(None).only(*thumbnails.COLUMNS)
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    player = current_player(request)
    marks = selectors.marks(player)
    entries = thumbnails.entries(page, marks)
    by_level = groupby(entries, lambda entry: entry["challenge"].level)
    context = {
        "page": page,
        "entries": entries,
        "levels": [(words.LEVELS[level], list(group)) for level, group in by_level],
        "has_other_sizes": selectors.has_other_sizes(),
        "first_lesson": builtin.LESSON_NUMBERS[0],
        "has_played": marks or skips_lesson(request) or not selectors.is_newcomer(player),
    }
    return render(request, "puzzles/browse.html", context)


@require_safe
@never_cache
def collections(request: HttpRequest) -> HttpResponse:
    marks = selectors.marks(current_player(request))
    shelves = [
        (one, len(rows), thumbnails.entries(rows[:COLLECTION_SAMPLE], marks))
        for one, rows in selectors.collections()
    ]
    return render(request, "puzzles/collections.html", {"shelves": shelves})


@require_safe
@never_cache
def collection(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Collection, pk=pk)
    if not (rows := selectors.collected(found)):
        raise Http404
    entries = thumbnails.entries(rows, selectors.marks(current_player(request)))
    return render(request, "puzzles/collection.html", {"collection": found, "entries": entries})


def keep_skipped_lesson(request: HttpRequest, user: User, **signal: Any) -> None:
    """On signing in, the skip goes from the browser to the account."""
    if not skips_lesson(request):
        return
    player = player_of(user=user)
    following = selectors.next_unsolved(player, max(LESSONS))
    if following and selectors.is_newcomer(player):
        skip_lesson(player=player, to=following)


@require_safe
@never_cache
def next_challenge(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    after = forms.read_count(request.GET, "after")
    if after:
        following = selectors.next_unsolved(player, after)
    else:
        following = selectors.carry_on(player, skips_lesson(request))
    response = redirect(following or "puzzles:fresh")
    if after == max(LESSONS):
        is_known = player or request.user.is_authenticated
        if is_known and following and selectors.is_newcomer(player):
            skip_lesson(player=ensure_player(request), to=following)
        response.set_cookie(
            SKIPPED_COOKIE,
            "1",
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response
