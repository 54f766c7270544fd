from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ..presenters import examples
from ..presenters.play import Goal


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
