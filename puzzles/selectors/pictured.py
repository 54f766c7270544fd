"""Hints that can be shown with no words: each lays a whole tile, or takes one back."""

from ..engine.reasoning.hints import Hint, Mistake, Unexplained, wrong_tiles
from ..models import Progress
from ..playable import Playable
from .reasoning import steps_of


def pictured_hint(playable: Playable, progress: Progress) -> Hint | None:
    laid = progress.laid
    if wrong := wrong_tiles(playable.puzzle, laid, playable.answer):
        return Mistake(wrong[0], tuple(one for one in laid if one not in wrong))
    lying = {one.tile for one in laid}
    for step in steps_of(playable.puzzle):
        if step.place and step.place.tile not in lying:
            return step
    return next((Unexplained(one) for one in playable.answer if one.tile not in lying), None)
