from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from crossfire_site.accounts.visitors import current_player

from .. import builtin, words
from ..kinds import LISTED_KINDS
from ..models import Outcome
from ..presenters.progress import Solve, grid
from ..selectors import replaced
from ..selectors.challenges import totals
from ..selectors.dailies import streak
from ..selectors.progress import begun_by, hints_used, next_after_last_solve, solved_by
from .browse import skips_lesson

MAX_RECENT = 30


@require_safe
@never_cache
def progress(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    solved: list[Any] = replaced.all_as_played(solved_by(player), player)
    solves = {
        size: [
            Solve(row.mode, row.level, row.kind in LISTED_KINDS, row.best_time, row.is_time_old)
            for row in solved
            if row.tileset.name == name
        ]
        for size, name in builtin.SIZES.items()
    }
    context = {
        "grids": {size: grid(totals(size), solves[size]) for size in solves},
        "modes": words.MODES,
        "outcomes": Outcome.__members__,
        "solved": len(solved),
        "recent": solved[:MAX_RECENT],
        "has_old_times": any(row.is_time_old for row in solved),
        "hints": hints_used(player),
        "streak": streak(player),
        "begun": begun_by(player),
        "following": next_after_last_solve(player, skips_lesson(request)),
    }
    return render(request, "puzzles/progress.html", context)
