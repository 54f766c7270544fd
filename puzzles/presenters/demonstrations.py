"""Each technique at work on a tiny board. The picture and its words are those of a real hint."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from .. import builtin
from ..engine.challenge import Challenge
from ..engine.notation import read_challenge
from ..engine.reasoning.hints import Stage
from ..engine.reasoning.planner import path
from ..engine.reasoning.steps import Step, Technique
from ..techniques import BY_NUMBER
from .advice import Advice
from .board import Board, board
from .hints import advice
from .marks import Layer
from .play import Goal, Movable, movables, tray_box
from .reasons import area
from .walk import Reached


class Demonstration(NamedTuple):
    goal: Goal
    board: Board
    facts: Layer
    advice: Advice
    tiles_left: list[Movable]
    tray_box: str
    caption: str


def demonstrations() -> dict[Technique, Demonstration]:
    found = {}
    for line in builtin.read_lines(builtin.TECHNIQUES):
        technique = BY_NUMBER[line["number"]].technique
        found[technique] = _demonstration(read_challenge(line["example"], {}), technique)
    return found


def _demonstration(challenge: Challenge, technique: Technique) -> Demonstration:
    steps = path(challenge)
    done = [step.technique for step in steps].index(technique)
    step, reached = steps[done], Reached.by(steps[:done])
    why, move = (
        advice(challenge, reached.placement, step, stage, marks=reached.marks.all)
        for stage in (Stage.WHY, Stage.MOVE)
    )
    if step.cases:  # the way that fails is what there is to see
        shown, sentences = why, [*why.sentences, _ending(challenge, step, move)]
    else:
        shown, sentences = move, [*why.sentences, *move.sentences]
        shown.lit = why.lit
    laid = {one.tile for one in reached.placement}
    left = [tile for tile in challenge.tileset.ship_tiles if tile.id not in laid]
    return Demonstration(
        goal=Goal.of(challenge.mode),
        board=board(challenge, reached.placement),
        facts=reached.layer(challenge),
        advice=shown,
        tiles_left=movables(left, (), {}),
        tray_box=tray_box(left),
        caption=" ".join(sentences),
    )


def _ending(challenge: Challenge, step: Step, move: Advice) -> str:
    """The conclusion, which the picture of a failing way does not show."""
    if not step.place:
        return " ".join(move.sentences)
    said = {"tile": step.place.tile, "area": area(challenge.tileset.pieces(step.place))}
    return _("That leaves one way, with tile %(tile)s on %(area)s.") % said
