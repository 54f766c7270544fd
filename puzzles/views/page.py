"""The page of a challenge in play, as a visit or a change answers with it."""

from functools import lru_cache
from secrets import token_urlsafe
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language

from crossfire_site.accounts.visitors import current_player
from crossfire_site.common.http import (
    Refusal,
    link_to,
    render_part,
    wants_partial,
)

from .. import forms, history, selectors
from ..engine.challenge import Challenge as Puzzle
from ..engine.hints import Stage, wrong_tiles
from ..engine.rules import Verdict
from ..models import Challenge, Outcome, Progress
from ..presenters import hints
from ..presenters import play as presenter
from ..presenters.spoken import after_move
from .finding import about


def _aid(request: HttpRequest, challenge: Challenge, progress: Progress) -> dict[str, Any]:
    puzzle, laid = challenge.puzzle, progress.laid
    if progress.aid == Progress.CHECKED:
        wrong = wrong_tiles(puzzle, laid, challenge.answer)
        return {"checked": hints.checked(len(laid), len(wrong)), "is_right": not wrong}
    if progress.aid in tuple(Stage) and (hint := selectors.hint_for(challenge, progress)):
        look = forms.read_look(request.GET)
        return {"advice": hints.advice(puzzle, laid, hint, Stage(progress.aid), look)}
    return {}


def _pointing(
    request: HttpRequest, challenge: Challenge, progress: Progress, shown: presenter.Play
) -> dict[str, Any]:
    """What a move did, in words. With no JavaScript, also the chosen tile and its places."""
    tile = forms.read_tile(request.POST or request.GET)
    if wants_partial(request):
        tiles = sorted(progress.moved or filter(None, [tile]))
        return {
            "moved": after_move(challenge.puzzle.tileset, progress.laid, tiles, progress.tray_turns)
        }
    if chosen := next((one for one in shown.movables if one.tile.id == tile), None):
        return {
            "chosen": chosen,
            "places": presenter.places(challenge.puzzle, progress.laid, chosen),
        }
    return {}


def _result(challenge: Challenge, progress: Progress) -> dict[str, Any]:
    """What a solved board says, and where it leads."""
    solves = history.solves(selectors.attempts_at(challenge, progress))
    result: dict[str, Any] = {"solve": solves[-1] if solves else None}
    if challenge.kind == Challenge.Kind.DAILY:
        result["streak"] = selectors.streak(progress.player)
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
    is_pointing = forms.read_tile(request.POST or request.GET)
    if is_pointing or progress.placement or progress.tray_turns or progress.aid:
        shown, drawing = presenter.play(challenge.puzzle, progress.laid, progress.tray_turns), ""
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
        "can_undo": bool(progress.history),
        "can_restart": bool(progress.placement),
        "request_key": token_urlsafe(8),  # with no JavaScript, a double click sends it twice
        "share_link": challenge.code and link_to(request, challenge.get_absolute_url()),
    }
    context |= _aid(request, challenge, progress)
    if shown.verdict is Verdict.SOLVED:
        context |= _result(challenge, progress)
    elif challenge.number and not progress.pk and challenge.editions.exists():
        context["edition"] = selectors.edition_played(challenge, current_player(request))
    context |= _pointing(request, challenge, progress, shown)
    status = refusal.status if refusal else 200
    return render_part(request, "puzzles/play.html", "puzzle", context, status)
