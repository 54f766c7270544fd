"""The routes of a board, for whoever has one to be played."""

from collections.abc import Callable

from django.http import HttpResponse
from django.urls import URLPattern, path

from . import play, queued, solution, timer
from .queue_format import MOVES

ROUTES = [
    ("", play.play, "play"),
    ("challenge.json", play.challenge_json, "challenge_json"),
    ("preview.png", play.preview, "preview"),
    ("progress.json", play.progress_json, "progress_json"),
    *((f"{name}/", play.move(name), name) for name in MOVES),
    ("moves/", queued.moves, "moves"),
    ("clock.json", timer.clock_json, "clock_json"),
    ("timer/", timer.timer, "timer"),
    ("hint/", play.hint, "hint"),
    ("check/", play.check, "check"),
    ("solution/", solution.solution, "solution"),
]


def board_urls(mount: Callable[[play.BoardView], Callable[..., HttpResponse]]) -> list[URLPattern]:
    """`mount` wraps each view in one that finds the `Playable` at its address, and passes it on."""
    return [path(route, mount(view), name=name) for route, view, name in ROUTES]
