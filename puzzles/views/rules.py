from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from crossfire_site.accounts.visitors import current_player

from ..engine.reasoning.steps import Technique
from ..presenters import examples
from ..presenters.demonstrations import Demonstration, demonstrations
from ..presenters.play import Goal
from ..selectors import progress
from ..selectors.challenges import published
from ..techniques import BY_NUMBER, CHAPTERS


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "showcase": examples.showcase_board(),
        "clues": examples.clue_example(),
        "fire": examples.fire_examples(),
        "modes": [
            (Goal.of(mode), examples.sketch(*rows, mode=mode))
            for mode, rows in examples.MODE_EXAMPLES.items()
        ],
    }
    return render(request, "puzzles/rules.html", context)


@cache
def _demonstrations(language: str) -> dict[Technique, Demonstration]:
    return demonstrations()


@require_safe
@never_cache
def techniques(request: HttpRequest) -> HttpResponse:
    marks = progress.marks(current_player(request))
    boards = published().filter(number__in=BY_NUMBER)  # an admin may retire one
    by_number = {board.number: board for board in boards}
    shown = _demonstrations(get_language())
    chapters = []
    for title, ideas in CHAPTERS:
        entries = []
        for idea in ideas:
            board = by_number.get(idea.number)
            mark = marks.get(board.fingerprint) if board else None
            entries.append((idea, shown.get(idea.technique), board, mark))
        chapters.append((title, entries))
    return render(request, "puzzles/techniques.html", {"chapters": chapters})
