"""The page of a challenge in play, as a visit or a change answers with it."""

from functools import lru_cache
from secrets import token_urlsafe
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language

from crossfire_site.accounts.visitors import current_player
from crossfire_site.core.http import Refusal, link_to, render_part, wants_partial

from .. import forms, history, selectors
from ..engine.challenge import Challenge as Puzzle
from ..engine.pencil import open_marks
from ..engine.reasoning.hints import Stage, wrong_tiles
from ..engine.rules import Verdict
from ..models import Attempt, Challenge, Outcome, Progress
from ..presenters import day, hints, marks
from ..presenters import play as presenter
from ..presenters.board import Mark
from ..presenters.lessons import LESSONS
from ..presenters.spoken import after_move
from ..stopwatch import BEAT
from ..templatetags.puzzle_tags import clock
from .finding import about
from .timer import HIDING_COOKIE


def _checked(challenge: Challenge, progress: Progress) -> dict[str, Any]:
    laid = progress.laid
    tiles_wrong = len(wrong_tiles(challenge.puzzle, laid, challenge.answer))
    marks_wrong = len(selectors.wrong_marks(challenge, progress))
    said = [hints.checked(len(laid), tiles_wrong)] if laid else []
    if open_marks(challenge.puzzle, progress.sheet.marks, laid):
        said.append(marks.checked(marks_wrong))
    return {"checked": " ".join(said), "is_right": not tiles_wrong and not marks_wrong}


def _aid(request: HttpRequest, challenge: Challenge, progress: Progress) -> dict[str, Any]:
    puzzle, laid = challenge.puzzle, progress.laid
    if progress.aid == Progress.CHECKED:
        return _checked(challenge, progress)
    if progress.aid == Stage.MOVE and (wrong := selectors.marks_to_mend(challenge, progress)):
        cells = sorted({cell for mark in wrong for cell in mark.cells})
        lit = [Mark.on(cell, "") for cell in cells]
        return {"advice": hints.Advice([marks.wrong_in_words(wrong)], lit, takes_back=True)}
    if progress.aid in tuple(Stage) and (hint := selectors.next_hint(challenge, progress)):
        look = forms.read_look(request.GET)
        known = selectors.right_marks(challenge, progress)
        return {"advice": hints.advice(puzzle, laid, hint, Stage(progress.aid), look, known)}
    return {}


def _pointing(
    request: HttpRequest, challenge: Challenge, progress: Progress, shown: presenter.Play
) -> dict[str, Any]:
    """What a move did, in words. With no JavaScript, also the chosen tile and its places."""
    tile = forms.read_tile(request.POST or request.GET)
    if wants_partial(request):
        tiles = sorted(progress.moved or filter(None, [tile]))
        said = [after_move(challenge.puzzle.tileset, progress.laid, tiles, progress.tray_turns)]
        if progress.before and shown.verdict is not Verdict.SOLVED:
            said.append(marks.after_marking(progress.before, progress.sheet))
        return {"moved": " ".join(filter(None, said))}
    if chosen := next((one for one in shown.movables if one.tile.id == tile), None):
        return {
            "chosen": chosen,
            "places": presenter.places(challenge.puzzle, progress.laid, chosen),
        }
    return {}


def _tools(
    request: HttpRequest, challenge: Challenge, progress: Progress, shown: presenter.Play
) -> dict[str, Any]:
    """The toolbar, the timer, and with no JavaScript the pencil in hand."""
    sheet = progress.sheet
    has_pencils = challenge.number not in LESSONS and shown.verdict is not Verdict.SOLVED
    pencil = ""
    if has_pencils and not wants_partial(request):
        pencil = forms.read_pencil(request.POST or request.GET)
    is_begun = bool(progress.placement or progress.marks)
    tools: dict[str, Any] = {
        "tools": presenter.Tools(
            can_undo=bool(progress.history),
            can_redo=bool(progress.future),
            can_restart=is_begun,
            has_pencils=has_pencils,
            is_on_trial=bool(sheet.trial_start),
            pencil=pencil,
        ),
        "can_check": is_begun,
        "trial_rims": marks.trial_rims(challenge.puzzle.tileset, sheet),
        "beat": BEAT,
        "hides_timer": bool(request.COOKIES.get(HIDING_COOKIE)),
    }
    if pencil and pencil != forms.OUTLINE:
        tools["cell_buttons"] = marks.cell_buttons(challenge.puzzle, sheet, forms.NOTES.get(pencil))
    return tools


def _day(request: HttpRequest, challenge: Challenge, first: Attempt, streak: int) -> dict[str, Any]:
    """A daily's result is that of its first solve."""
    assert challenge.day
    own = day.Run(first.shown_for, first.all_hints, first.outcome == Outcome.AIDED)
    others = [day.Run(*solve) for solve in selectors.others_solves(challenge, first.player)]
    if challenge.day != timezone.localdate():
        streak = 0
    link = link_to(request, challenge.get_absolute_url())
    level = challenge.get_level_display()
    return {
        "day": day.day(own, others),
        "shared": day.shared_text(challenge.day, level, own, clock(own.time), streak, link),
    }


def _result(request: HttpRequest, challenge: Challenge, progress: Progress) -> dict[str, Any]:
    """What a solved board says, and where it leads."""
    solves = history.solves(selectors.attempts_at(challenge, progress))
    result: dict[str, Any] = {"solve": solves[-1] if solves else None}
    result["old_time"] = history.best_time(solves, old=True)
    if challenge.kind == Challenge.Kind.DAILY:
        result["streak"] = selectors.streak(progress.player)
        if solves:
            result |= _day(request, challenge, solves[0], result["streak"])
    elif challenge.number:
        result["sequels"] = selectors.sequels(challenge)
    return result


@lru_cache(maxsize=256)
def _untouched(puzzle: Puzzle, language: str) -> tuple[presenter.Play, str]:
    """A board as everyone first sees it, and its drawing."""
    shown = presenter.play(puzzle, (), {})
    return shown, render_to_string("puzzles/board.html", {"play": shown})


def page(
    request: HttpRequest, challenge: Challenge, progress: Progress, refusal: Refusal | None = None
) -> HttpResponse:
    asked = request.POST or request.GET
    is_pointing = forms.read_tile(asked) or forms.read_pencil(asked)
    if is_pointing or progress.placement or progress.marks or progress.tray_turns or progress.aid:
        sheet = progress.sheet
        shown = presenter.play(challenge.puzzle, sheet.placement, progress.tray_turns, sheet.marks)
        drawing = ""
    else:
        shown, drawing = _untouched(challenge.puzzle, get_language())
    past = selectors.past_on(challenge, progress)
    context = about(challenge) | {
        "progress": progress,
        "past": past,
        "mark": Outcome(past.outcome).word,
        "play": shown,
        "drawing": drawing,
        "refusal": refusal,
        "request_key": token_urlsafe(8),  # with no JavaScript, a double click sends it twice
        "share_link": challenge.code and link_to(request, challenge.get_absolute_url()),
    }
    context |= _tools(request, challenge, progress, shown)
    context |= _aid(request, challenge, progress)
    if shown.verdict is Verdict.SOLVED:
        context |= _result(request, challenge, progress)
    elif challenge.number and not progress.history and challenge.editions.exists():
        context["edition"] = selectors.edition_played(challenge, current_player(request))
    context |= _pointing(request, challenge, progress, shown)
    status = refusal.status if refusal else 200
    template = "puzzles/play.html"
    if assignment := challenge.assignment:
        context |= assignment.context(shown.verdict is Verdict.SOLVED)
        if not wants_partial(request):
            template = assignment.template
    return render_part(request, template, "puzzle", context, status)
