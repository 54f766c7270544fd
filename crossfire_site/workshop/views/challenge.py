"""A challenge's page for its maker: what the check found, and what to do with it next."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from crossfire_site.accounts.visitors import ensure_player
from crossfire_site.core.http import link_to, render_part, wants_json, wants_partial
from crossfire_site.hosting.throttles import throttle
from puzzles.presenters.board import board
from puzzles.presenters.play import Goal

from .. import limits, presenters
from ..models import Origin, OwnChallenge, Search
from ..pdf import font_notice_for
from ..selectors import BoxSet
from ..services import challenges
from ..services.checking import Findings
from .lookup import on_own_challenge, reload_page

TEMPLATE = "workshop/about.html"


@require_safe
@on_own_challenge
def about(request: HttpRequest, box_set: BoxSet, row: OwnChallenge) -> HttpResponse:
    puzzle, findings = row.puzzle, Findings.of(row)
    search = Search.objects.filter(challenge=row).first()
    is_checking = bool(search and search.is_running)
    suspects = presenters.suspects(puzzle, findings)
    if wants_json(request):
        said = {"verdict": row.verdict, "level": row.level or None, "is_checking": is_checking}
        slips = [suspect.text for suspect in suspects]
        return JsonResponse(said | {"challenge": row.get_absolute_url(), "slips": slips})
    context = {
        "box_set": box_set,
        "row": row,
        "findings": findings,
        "verdict": presenters.verdict_in_words(puzzle, findings),
        "search": search,
        "is_checking": is_checking,
        "limits": limits,
    }
    if wants_partial(request):
        return render_part(request, TEMPLATE, "progress", context) if is_checking else reload_page()
    context |= {
        "board": board(puzzle),
        "goal": Goal.of(puzzle.mode, puzzle.tileset.range),
        "suspects": suspects,
        "seen": challenges.state_of(row),
        "is_copied": row.origin == Origin.BOOKLET,
        "has_other_tiles": puzzle.tileset != box_set.tiles,
        "font_notice": font_notice_for(box_set, [row.title]),
        "link": link_to(request, row.get_absolute_url()),
    }
    return render(request, TEMPLATE, context)


@throttle("heavy")
@require_POST
@on_own_challenge
def mend(request: HttpRequest, box_set: BoxSet, row: OwnChallenge) -> HttpResponse:
    """Take one of the likely slips for the real one."""
    slips = {str(place): slip for place, slip in enumerate(Findings.of(row).slips)}
    slip, seen = slips.get(request.POST.get("slip", "")), request.POST.get("seen")
    if slip and seen == challenges.state_of(row) and slip.meant.tileset == box_set.tiles:
        draft = challenges.Draft(slip.meant, row.title, Origin(row.origin))
        player = ensure_player(request)
        challenges.save_challenge(
            player=player, box_set=box_set, draft=draft, replaces=row.key, seen=str(seen)
        )
    elif not row.is_sound:
        messages.info(request, _("The challenge or its tiles have changed. Look at it again."))
    return redirect(row.about_url)
