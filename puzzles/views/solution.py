from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from crossfire_site.core.http import form_view, go_to, render_part
from crossfire_site.hosting.throttles import throttle

from .. import forms
from ..engine.reasoning.hints import Stage
from ..playable import Playable
from ..presenters.board import board
from ..presenters.hints import advice
from ..presenters.play import Goal, judged_board
from ..presenters.walk import Reached
from ..selectors.boards import past_on, progress_on
from ..selectors.reasoning import walk_of
from ..services.changing import act
from ..services.progress import check_solution_allowed, reveal
from .page import about
from .timer import current_solver, ensure_solver


@throttle("solver", "GET")
@form_view
@never_cache
def solution(request: HttpRequest, playable: Playable) -> HttpResponse:
    """Asks first. Then it shows the solution, or with `step` one moment of the walk to it."""
    check_solution_allowed(playable)
    if request.method == "POST":
        act(ensure_solver(request, playable), playable, reveal)
        return go_to(request, f"{playable.url}solution/")
    progress = progress_on(playable, current_solver(request, playable))
    past = past_on(playable, progress)
    if not (past.saw_solution or past.outcome):
        return render(request, "puzzles/confirm_solution.html", about(playable))
    if request.method == "GET" and not past.saw_solution:
        # A solver is not asked first, but must not set a best time by copying it.
        act(progress.player, playable, reveal)
    puzzle = playable.puzzle
    path = walk_of(playable)
    step = forms.read_count(request.GET, "step")
    goal = Goal.of(puzzle.mode, puzzle.tileset.range)
    context = about(playable) | {"goal": goal, "steps": 2 * len(path)}
    if 0 < step <= 2 * len(path):  # each is seen twice: why, and then the move
        done, is_move = divmod(step - 1, 2)
        reached = Reached.by(path[:done])
        laid, known = reached.placement, reached.marks.all
        stage, look = Stage.MOVE if is_move else Stage.WHY, forms.read_look(request.GET)
        context |= {
            "step": step,
            "advice": advice(puzzle, laid, path[done], stage, look, known),
            "address": f"{playable.url}solution/?step={step}&",
            "board": board(puzzle, laid),
            "facts": reached.layer(puzzle),
            "place": (done + 1, len(path)),
        }
    else:
        context |= {"board": judged_board(puzzle, playable.answer), "has_walked": step > 0}
    return render_part(request, "puzzles/solution.html", "walk", context)
