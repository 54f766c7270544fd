from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from crossfire_site.accounts.visitors import current_player
from crossfire_site.core.http import Refusal, render_part
from crossfire_site.hosting.body_limits import body_limit
from crossfire_site.hosting.throttles import throttle

from ..models import Match
from ..presenters.replay import FRAMES_AT_ONCE, Replay
from ..services import reviews, uploads
from .lobby import refuse_upload
from .table import find_match

TEMPLATE = "cardgame/replay.html"


@throttle("heavy")
@require_http_methods(["GET", "HEAD", "POST"])
def replay(request: HttpRequest, code: str) -> HttpResponse:
    """A POST asks for the coach's review."""
    match = find_match(code)
    if match.status != Match.Status.OVER or match.is_withdrawn:
        return redirect(match)
    asked = request.GET.get("at", "")
    at = min(int(asked), match.number) if asked.isdecimal() and len(asked) < 9 else 0
    if request.method == "POST":
        reviews.ask_for_review(code=code)
        place = f"?at={at}#review" if asked else ""
        return redirect(reverse("cardgame:replay", args=[code]) + place)
    player = current_player(request)
    if "frames" in request.GET:
        first = at - at % FRAMES_AT_ONCE
        return _frames(Replay(match, player, range(first, first + FRAMES_AT_ONCE)))
    context = Replay(match, player, range(at, at + 1)).frame(at, "better" in request.GET)
    return render_part(request, TEMPLATE, "replay", context)


def _frames(shown: Replay) -> HttpResponse:
    """A run of steps, drawn ahead of time so that the page can go through them with no wait."""

    def drawn(at: int, is_better: bool) -> str:
        return render_to_string(f"{TEMPLATE}#replay", shown.frame(at, is_better))

    frames = {str(at): drawn(at, False) for at in shown.views}
    frames |= {f"{at}&better": drawn(at, True) for at in shown.views if at in shown.notes}
    response = JsonResponse({"frames": frames})
    add_never_cache_headers(response)
    return response


@throttle("heavy")
@require_POST
@body_limit(uploads.MAX_UPLOADED_BYTES)
def upload(request: HttpRequest) -> HttpResponse:
    try:
        if not (file := request.FILES.get("record")):
            raise Refusal(_("Choose a record file first."))
        match = uploads.upload(content=file.read(uploads.MAX_UPLOADED_BYTES + 1))
    except Refusal as refusal:
        return refuse_upload(request, refusal)
    return redirect("cardgame:replay", match.code)
