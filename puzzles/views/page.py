"""The page of a challenge in play, as a visit or a change answers with it."""

import json
from functools import lru_cache, partial
from secrets import token_urlsafe
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language

from crossfire_site.core.http import Refusal, render_part, wants_partial

from .. import forms
from ..engine.challenge import Challenge as Puzzle
from ..engine.pencil import open_marks
from ..engine.reasoning.hints import Stage, wrong_tiles
from ..engine.rules import Verdict
from ..models import Attempt, Outcome, Progress
from ..playable import Playable
from ..presenters import hints, marks, pictured
from ..presenters import play as presenter
from ..presenters.advice import Advice
from ..presenters.board import Mark
from ..presenters.queued import script_data, state_of
from ..presenters.spoken import after_move
from ..selectors import history
from ..selectors.boards import attempts_at, past_on
from ..selectors.pictured import pictured_hint
from ..selectors.reasoning import marks_to_mend, next_hint, right_marks, wrong_marks
from ..services.changing import Change
from ..stopwatch import BEAT
from .timer import HIDING_COOKIE


def about(playable: Playable) -> dict[str, Any]:
    """What every page about one board needs."""
    is_todays_daily = playable.day == playable.today
    return {"playable": playable, "url": playable.url, "is_todays_daily": is_todays_daily}


def _solve(solves: list[Attempt]) -> dict[str, Any]:
    first = history.first_solve(solves)
    return {"solve": solves[-1], "first_solve": first, "is_replay": solves[-1] != first}


def _checked(playable: Playable, progress: Progress) -> dict[str, Any]:
    laid = progress.laid
    tiles_wrong = len(wrong_tiles(playable.puzzle, laid, playable.answer))
    marks_wrong = len(wrong_marks(playable, progress))
    said = [hints.checked(len(laid), tiles_wrong)] if laid else []
    if open_marks(playable.puzzle, progress.sheet.marks, laid):
        said.append(marks.checked(marks_wrong))
    return {"checked": " ".join(said), "is_right": not tiles_wrong and not marks_wrong}


def _aid(request: HttpRequest, playable: Playable, progress: Progress) -> dict[str, Any]:
    puzzle, laid = playable.puzzle, progress.laid
    if playable.is_pictured and progress.aid in tuple(Stage):
        shown = pictured_hint(playable, progress)
        return {"advice": shown and pictured.advice(puzzle, laid, shown, Stage(progress.aid))}
    if progress.aid == Progress.CHECKED:
        return _checked(playable, progress)
    if progress.aid == Stage.MOVE and (wrong := marks_to_mend(playable, progress)):
        cells = sorted({cell for mark in wrong for cell in mark.cells})
        lit = [Mark.on(cell, "") for cell in cells]
        return {"advice": Advice([marks.wrong_in_words(wrong)], lit, takes_back=True)}
    if progress.aid in tuple(Stage) and (hint := next_hint(playable, progress)):
        look = forms.read_look(request.GET)
        known = right_marks(playable, progress)
        return {"advice": hints.advice(puzzle, laid, hint, Stage(progress.aid), look, known)}
    return {}


def _pointing(
    request: HttpRequest, playable: Playable, change: Change, shown: presenter.Play
) -> dict[str, Any]:
    """What a move did, in words. With no JavaScript, also the chosen tile and its places."""
    tile = forms.read_tile(request.POST or request.GET)
    progress = change.progress
    if wants_partial(request):
        tiles = sorted(change.moved or filter(None, [tile]))
        said = [after_move(playable.puzzle.tileset, progress.laid, tiles, progress.tray_turns)]
        if shown.verdict is not Verdict.SOLVED:
            said.append(marks.after_marking(change.before, progress.sheet))
        return {"moved": " ".join(filter(None, said))}
    if chosen := next((one for one in shown.movables if one.tile.id == tile), None):
        return {
            "chosen": chosen,
            "places": presenter.places(playable.puzzle, progress.laid, chosen),
        }
    return {}


def _tools(
    request: HttpRequest, playable: Playable, progress: Progress, shown: presenter.Play
) -> dict[str, Any]:
    """The toolbar, the timer, and with no JavaScript the pencil in hand."""
    sheet = progress.sheet
    is_solved = shown.verdict is Verdict.SOLVED
    pencil = ""
    if playable.has_tools and not is_solved and not wants_partial(request):
        pencil = forms.read_pencil(request.POST or request.GET)
    is_begun = bool(progress.placement or progress.marks)
    tools: dict[str, Any] = {
        "tools": presenter.Tools(
            can_undo=bool(progress.history),
            can_redo=bool(progress.future),
            can_restart=is_begun,
            has_pencils=playable.has_tools,
            is_on_trial=bool(sheet.trial_start),
            is_solved=is_solved,
            pencil=pencil,
        ),
        "can_check": is_begun,
        "trial_rims": marks.trial_rims(playable.puzzle.tileset, sheet),
        "beat": BEAT,
        "hides_timer": bool(request.COOKIES.get(HIDING_COOKIE)),
    }
    if pencil and pencil != forms.OUTLINE:
        tools["cell_buttons"] = marks.cell_buttons(playable.puzzle, sheet, forms.NOTES.get(pencil))
    return tools


@lru_cache(maxsize=256)
def _untouched(puzzle: Puzzle, language: str) -> tuple[presenter.Play, str]:
    """A board as everyone first sees it, and its drawing."""
    shown = presenter.play(puzzle, (), {})
    return shown, render_to_string("puzzles/board.html", {"play": shown})


def page(
    request: HttpRequest,
    playable: Playable,
    progress: Progress,
    change: Change | None = None,
    refusal: Refusal | None = None,
) -> HttpResponse:
    context = page_context(request, playable, progress, change) | {"refusal": refusal}
    status = refusal.status if refusal else 200
    template = "puzzles/play.html" if wants_partial(request) else playable.template
    return render_part(request, template, "puzzle", context, status)


def page_context(
    request: HttpRequest, playable: Playable, progress: Progress, change: Change | None = None
) -> dict[str, Any]:
    asked = request.POST or request.GET
    is_pointing = forms.read_tile(asked) or forms.read_pencil(asked)
    if is_pointing or progress.placement or progress.marks or progress.tray_turns or progress.aid:
        sheet = progress.sheet
        shown = presenter.play(playable.puzzle, sheet.placement, progress.tray_turns, sheet.marks)
        drawing = ""
    else:
        shown, drawing = _untouched(playable.puzzle, get_language())
    past = past_on(playable, progress)
    context = about(playable) | {
        "progress": progress,
        "past": past,
        "mark": Outcome(past.outcome).word,
        "play": shown,
        "drawing": drawing,
        "state": json.dumps(state_of(playable, progress), separators=(",", ":")),
        "script_data": partial(script_data, playable.puzzle, get_language()),
        "request_key": token_urlsafe(8),  # with no JavaScript, a double click sends it twice
    }
    context |= _tools(request, playable, progress, shown)
    context |= _aid(request, playable, progress)
    context |= _pointing(request, playable, change or Change(progress, progress.sheet), shown)
    if is_solved := shown.verdict is Verdict.SOLVED:
        solves = history.solves(attempts_at(playable, progress))
        context |= _solve(solves) if solves else {}
    return context | playable.context(progress, is_solved)
