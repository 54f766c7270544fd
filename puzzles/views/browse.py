from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from crossfire_site.accounts.models import User
from crossfire_site.accounts.services.members import player_of
from crossfire_site.accounts.sittings import own_sittings, sitting_of
from crossfire_site.accounts.visitors import current_player, ensure_player
from crossfire_site.core.http import go_to

from .. import forms
from ..engine.challenge import Level, Mode
from ..lessons import LESSONS
from ..models import Challenge, Collection
from ..presenters.voyage import Stop, Voyage, voyage
from ..selectors import challenges, progress, replaced
from ..selectors.challenges import published
from ..services.progress import open_board
from . import thumbnails

PAGE_SIZE = 120
COLLECTION_SAMPLE = 6
SKIPPED_COOKIE = "skipped_lesson"
"""For a visitor who is no player yet, since reading creates none. It names their sitting."""


def skips_lesson(request: HttpRequest) -> bool:
    return request.COOKIES.get(SKIPPED_COOKIE) in [one or "1" for one in own_sittings(request)]


@require_safe
@never_cache
@ensure_csrf_cookie
def browse(request: HttpRequest) -> HttpResponse:
    chosen = forms.read_filters(request.GET)
    rows = challenges.by_level(**chosen).select_related(None).only(*thumbnails.COLUMNS)
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    player = current_player(request)
    marks = progress.marks(player)
    context = {
        "page": page,
        "voyage": _voyage(replaced.all_as_played(page, player), marks),
        "has_other_sizes": challenges.has_other_sizes(),
        "has_played": marks or skips_lesson(request) or not progress.is_newcomer(player),
    }
    return render(request, "puzzles/browse.html", context)


def _voyage(rows: list[Challenge], marks: dict[str, str]) -> Voyage:
    stops, numbers = [], {}
    for row in rows:
        assert row.number
        mark = marks.get(row.fingerprint, "")
        stops.append(Stop(row.number, row.title, Mode(row.mode), Level(row.level), mark))
        numbers[row.fingerprint] = row.number
    return voyage(stops, [numbers[key] for key in marks if key in numbers])


@require_safe
@never_cache
def collections(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    marks = progress.marks(player)
    shelves = []
    for one, rows in challenges.collections():
        sample = replaced.all_as_played(rows[:COLLECTION_SAMPLE], player)
        shelves.append((one, len(rows), thumbnails.entries(sample, marks)))
    return render(request, "puzzles/collections.html", {"shelves": shelves})


@require_safe
@never_cache
def collection(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Collection, pk=pk)
    if not (rows := challenges.collected(found)):
        raise Http404
    player = current_player(request)
    entries = thumbnails.entries(replaced.all_as_played(rows, player), progress.marks(player))
    return render(request, "puzzles/collection.html", {"collection": found, "entries": entries})


def keep_skipped_lesson(request: HttpRequest, user: User, **signal: Any) -> None:
    """On signing in, the skip goes from the browser to the account."""
    if not skips_lesson(request):
        return
    player = player_of(user=user)
    following = progress.next_unsolved(player, max(LESSONS))
    if following and progress.is_newcomer(player):
        open_board(player=player, board=following)


@require_safe
@never_cache
def next_challenge(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    after = forms.read_count(request.GET, "after")
    if after:
        following = progress.next_unsolved(player, after)
    else:
        following = progress.carry_on(player, skips_lesson(request))
    response = redirect(following or "puzzles:fresh")
    if after == max(LESSONS):
        is_known = player or request.user.is_authenticated
        if is_known and following and progress.is_newcomer(player):
            open_board(player=ensure_player(request), board=following)
        response.set_cookie(
            SKIPPED_COOKIE,
            sitting_of(request) or "1",
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response


@require_POST
def new_board(request: HttpRequest, number: int) -> HttpResponse:
    challenge = get_object_or_404(published(), number=number)
    open_board(player=ensure_player(request), board=challenge)
    return go_to(request, challenge.get_absolute_url())
