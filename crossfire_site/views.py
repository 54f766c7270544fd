from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from cardgame.builtin import standard_deck
from cardgame.presenters.examples import showcase_hand
from crossfire_site.accounts.visitors import current_player
from crossfire_site.hosting.schema import is_newer
from crossfire_site.rooms.views.device import pupil_of, tablet_of
from puzzles.presenters.examples import showcase_board


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if pupil_of(request) or (tablet_of(request) and not request.user.is_authenticated):
        return redirect("classes:home")
    player = current_player(request)
    context = {
        "is_new": player is None,
        "board": showcase_board(),
        "hand": showcase_hand(standard_deck()),
    }
    return render(request, "home.html", context)


@require_safe
def player_help(request: HttpRequest) -> HttpResponse:
    return render(request, "help/help.html")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("art/icon-192.png"))


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    content = {
        "name": "Crossfire",
        "short_name": "Crossfire",
        "description": _("A ship-laying puzzle and a two-player card game, free in your browser."),
        "lang": get_language(),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f6f0e2",
        "theme_color": "#12293b",
        "icons": [
            {"src": static(f"art/icon-{side}.png"), "sizes": f"{side}x{side}", "type": "image/png"}
            for side in (192, 512)
        ],
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is not served as a static file, since it acts only on addresses below its own."""
    script = settings.FILES_DIR / "static/js/offline/service-worker.js"
    return HttpResponse(script.read_bytes(), content_type="text/javascript")


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        fault = "database upgraded by a newer version" if is_newer() else ""
    except DatabaseError:
        fault = "database unreachable"
    status = 503 if fault else 200
    return HttpResponse(f"{fault or 'ok'}\n", content_type="text/plain", status=status)
