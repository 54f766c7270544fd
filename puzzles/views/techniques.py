from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from crossfire_site.accounts.visitors import current_player

from .. import selectors
from ..engine.reasoning.steps import Technique
from ..presenters.demonstrations import Demonstration, demonstrations
from ..techniques import BY_NUMBER, CHAPTERS


@cache
def _demonstrations(language: str) -> dict[Technique, Demonstration]:
    return demonstrations()


@require_safe
@never_cache
def techniques(request: HttpRequest) -> HttpResponse:
    marks = selectors.marks(current_player(request))
    boards = selectors.published().filter(number__in=BY_NUMBER)  # an admin may retire one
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
