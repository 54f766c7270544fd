"""Play: one button, which leads to the right next board."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from crossfire_site.accounts.visitors import current_player, ensure_player
from crossfire_site.core.http import form_view, go_to
from crossfire_site.hosting.throttles import throttle

from ..presenters.examples import showcase_board
from ..presenters.progress import level_name
from ..selectors.skill import record_of
from ..services import suggesting
from ..services.progress import open_board
from .browse import skips_lesson


@require_safe
@never_cache
@ensure_csrf_cookie
def start(request: HttpRequest) -> HttpResponse:
    record = record_of(current_player(request))
    context = {
        "board": showcase_board(),
        "level": record.has_solved and level_name(record.trail[-1]),
        "is_begun": record.current is not None,
    }
    return render(request, "puzzles/start.html", context)


@throttle("solver")
@form_view
@never_cache
def suggested(request: HttpRequest) -> HttpResponse:
    """A POST asks for an easier or a harder one, which then becomes the player's current board."""
    player = current_player(request)
    if request.method != "POST":
        return redirect(suggesting.suggested(player=player, skips_lesson=skips_lesson(request)))
    challenge = suggesting.beside(
        fingerprint=request.POST.get("edition", "").replace("\0", ""),
        is_harder=request.POST.get("want") == "harder",
        player=player,
    )
    open_board(player=ensure_player(request), board=challenge)
    return go_to(request, challenge.get_absolute_url())
