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
from ..presenters.reasons import SCENES
from ..presenters.replay import FRAMES_AT_ONCE, Replay
from ..services import reviews, uploads
from .lobby import refuse_upload
from .table import find_match

TEMPLATE = "cardgame/replay.html"


@throttle("heavy")
@require_http_methods(["GET", "HEAD", "POST"])
def replay(request: HttpRequest, code: str) -> HttpResponse:
    """A POST asks for the coach's review. `?cause` leads on to the turn that decided the match."""
    match = find_match(code)
    if match.status != Match.Status.OVER or match.is_withdrawn:
        return redirect(match)
    url, wants_cause = reverse("cardgame:replay", args=[code]), "cause" in request.GET
    asked = request.GET.get("at", "")
    at = min(int(asked), match.number) if asked.isdecimal() and len(asked) < 9 else 0
    if request.method == "POST":
        reviews.ask_for_review(code=code)
        return redirect(url + ("?cause" if wants_cause else asked and f"?at={at}#review"))
    shown = Replay(match, current_player(request))
    if "frames" in request.GET:
        return _frames(shown, at - at % FRAMES_AT_ONCE)
    if wants_cause and shown.review.is_ready:
        note = shown.review.deciding
        place = f"{note.at}&{note.cause_scene}" if note else f"{match.number}#review"
        return redirect(f"{url}?at={place}")
    scene = next((name for name in SCENES if name in request.GET), "")
    context = shown.frame(match.number if wants_cause else at, scene)
    context["is_seeking"] = wants_cause and shown.review.is_due
    return render_part(request, TEMPLATE, "replay", context)


def _frames(shown: Replay, first: int) -> HttpResponse:
    """A run of steps, drawn ahead of time so that the page can go through them with no wait."""

    def drawn(at: int, scene: str = "") -> str:
        return render_to_string(f"{TEMPLATE}#replay", shown.frame(at, scene))

    frames = {}
    for at in range(first, min(first + FRAMES_AT_ONCE, shown.match.number + 1)):
        frames[str(at)] = drawn(at)
        if note := shown.review.notes.get(at):
            frames |= {f"{at}&{scene.name}": drawn(at, scene.name) for scene in note.scenes}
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
