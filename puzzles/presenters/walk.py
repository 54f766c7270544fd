"""The board at each point of a reasoning path."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from .. import words
from ..engine.challenge import Challenge
from ..engine.marks import Marks
from ..engine.reasoning.grading import level_of
from ..engine.reasoning.knowledge import Knowledge
from ..engine.reasoning.steps import Step
from ..engine.tiles import Laid
from ..techniques import IDEAS
from .board import Board, TileArt, board
from .marks import Layer, open_layer
from .steps import tellings


class Reached(NamedTuple):
    """What some steps leave on the board."""

    placement: list[Laid]
    marks: Marks

    @classmethod
    def by(cls, steps: Sequence[Step]) -> "Reached":
        marks = Marks()
        for step in steps:
            for fact in step.marks:
                marks = marks.with_proven(fact)
        return cls([step.place for step in steps if step.place], marks)

    def layer(self, challenge: Challenge) -> Layer:
        return open_layer(challenge, self.marks, self.placement)


class Move(NamedTuple):
    board: Board
    facts: Layer
    level: str
    text: str
    dead_ends: list[str]


def moves(challenge: Challenge, steps: Sequence[Step]) -> list[Move]:
    """The whole path at once, for an author."""
    found = []
    for done, telling in enumerate(tellings(Knowledge.of(challenge), steps), 1):
        step, reached = telling.step, Reached.by(steps[:done])
        marked = [TileArt.of(challenge.tileset.pieces(step.place))] if step.place else []
        said = {"technique": IDEAS[step.technique].name, "text": telling.text()}
        found.append(
            Move(
                board=replace(board(challenge, reached.placement), marked=marked),
                facts=reached.layer(challenge),
                level=str(words.LEVELS[level_of(step)]),
                text=_("%(technique)s: %(text)s") % said,
                dead_ends=list(telling.details()),
            )
        )
    return found
