from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from crossfire_site.accounts.visitors import current_player
from crossfire_site.core.zones import zone_of

from ..models import Challenge
from ..presenters.progress import curve, level_name, mastered
from ..selectors import replaced
from ..selectors.dailies import streak
from ..selectors.progress import hints_used, solved_by
from ..selectors.skill import record_of
from ..services.difficulty import techniques_of

MAX_RECENT = 8
ON_THE_CURVE = 200


@require_safe
@never_cache
def progress(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    record, longer = record_of(player), record_of(player, ON_THE_CURVE)
    unaided = [one.board for one in longer.attempts if one.result.is_unaided]
    latest = longer.attempts[::-1][:MAX_RECENT]
    rows = Challenge.objects.in_bulk([one.board.pk for one in latest]).values()
    shown = {row.fingerprint: row for row in replaced.all_as_played(rows, player)}
    context = {
        "level": record.has_solved and level_name(record.trail[-1]),
        "curve": curve(longer.trail),
        "solved": solved_by(player).count(),
        "hints": hints_used(player),
        "streak": streak(player, zone_of(request)),
        "to_learn": record.to_learn,
        "taught": {one.board.number for one in longer.lessons if one.result.is_solved},
        "mastered": mastered((needs for _, needs in techniques_of(unaided)), record.to_learn),
        "recent": [(shown.get(one.board.fingerprint), one) for one in latest],
    }
    return render(request, "puzzles/progress.html", context)
