"""The routes of a board, for whoever has one to be played."""

from collections.abc import Callable

from django.http import HttpResponse
from django.urls import URLPattern, path

from . import play, solution, timer

ROUTES = [
    ("", play.play, "play"),
    ("challenge.json", play.challenge_json, "challenge_json"),
    ("preview.png", play.preview, "preview"),
    ("progress.json", play.progress_json, "progress_json"),
    ("lay/", play.lay, "lay"),
    ("lift/", play.lift, "lift"),
    ("turn/", play.turn, "turn"),
    ("undo/", play.undo, "undo"),
    ("redo/", play.redo, "redo"),
    ("mark/", play.mark, "mark"),
    ("unmark/", play.unmark, "unmark"),
    ("try/", play.start_trial, "try"),
    ("keep/", play.keep_trial, "keep"),
    ("back/", play.leave_trial, "back"),
    ("clock.json", timer.clock_json, "clock_json"),
    ("timer/", timer.timer, "timer"),
    ("restart/", play.restart, "restart"),
    ("hint/", play.hint, "hint"),
    ("check/", play.check, "check"),
    ("dismiss/", play.dismiss, "dismiss"),
    ("solution/", solution.solution, "solution"),
]


def board_urls(mount: Callable[[play.BoardView], Callable[..., HttpResponse]]) -> list[URLPattern]:
    """`mount` wraps each view in one that finds the `Playable` at its address, and passes it on."""
    return [path(route, mount(view), name=name) for route, view, name in ROUTES]
