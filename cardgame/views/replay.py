from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from crossfire_site.accounts.visitors import current_player
from crossfire_site.common.http import Refusal, render_part

from .. import selectors
from ..engine.table import Seat
from ..models import Match
from ..pages import names_of, reader_of
from ..presenters import replay as presenter
from ..presenters.table import TablePage, display_names, stopped
from ..services import reviews, uploads
from .lobby import show_lobby
from .table import find_match


@require_http_methods(["GET", "HEAD", "POST"])
def replay(request: HttpRequest, code: str) -> HttpResponse:
    """A POST asks for the coach's review."""
    match = find_match(code)
    if match.status != Match.Status.OVER or match.is_withdrawn:
        return redirect(match)
    if request.method == "POST":
        reviews.ask_for_review(code=code)
        return redirect("cardgame:replay", code)
    seat = reader_of(match, current_player(request))
    near, names = seat or Seat.SOUTH, display_names(names_of(match), seat)
    asked = request.GET.get("at", "")
    at = min(int(asked), match.number) if asked.isdecimal() and len(asked) < 9 else 0
    story, instead = selectors.story_of(match, at), selectors.turns_instead(match)
    views, played = story.views, [one for one in selectors.log_of(match) if one.number < at][:1]
    turns = {step: turn for step, _gain, turn in story.better}
    found = {
        step: presenter.note(step, gain, turn, instead[step].reason, views[0], names, seat)
        for step, gain, turn in story.better
    }
    notes = presenter.costliest(list(found.values()), near)
    can_retry = at < match.number and not views[0].table.turn_markers
    is_better = "better" in request.GET and at in found
    if is_better:
        views, played = instead[at].views, turns[at][::-1]
    context = {
        "url": match.get_absolute_url(),
        "code": code,
        "at": at,
        "last": match.number,
        "stopped": match.stop and stopped(match.stop, match.result, names, seat),
        "page": TablePage(views[near], names, played, is_replay=True),
        "hands": presenter.open_hands(views, near, names),
        "graph": presenter.graph(story.south_chances, near, at, [note.at for note in notes]),
        "notes": notes,
        "note_here": found.get(at),
        "is_better": is_better,
        "can_retry": can_retry,
        "reviewed": match.reviewed,
        "is_reviewing": match.review_due,
    }
    return render_part(request, "cardgame/replay.html", "replay", context)


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    try:
        if not (file := request.FILES.get("record")):
            raise Refusal(_("Choose a record file first."))
        match = uploads.upload(content=file.read(uploads.MOST_UPLOADED_BYTES + 1))
    except Refusal as refusal:
        return show_lobby(request, refusal)
    return redirect("cardgame:replay", match.code)
