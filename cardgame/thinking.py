"""The network's work that a request waits for. It is done beside the web server."""

from functools import lru_cache
from random import Random

from crossfire_site.hosting.side_processes import SideProcess

from .bots import admiral, analysis
from .bots.planning import END
from .bots.worlds import typical
from .engine.play import play
from .engine.record import Record
from .engine.table import Seat
from .engine.view import View

BATCH = 32
"""Positions that are judged at once. More would only take more memory."""

_thinking = SideProcess()


def advised_turn(view: View) -> list[str]:
    """The admiral's steps to the end of the turn, or as far as a scout."""
    return _thinking.run(_advised_turn, view)


def _advised_turn(view: View) -> list[str]:
    steps, state = list(admiral.plan_turn(view, Random(), admiral.WORK)), typical(view)
    for step in steps:
        play(state, step)
    if state.table.to_move is view.seat and not (steps and steps[-1].verb == "scout"):
        steps.append(END)
    return [str(step.in_order) for step in steps]


@lru_cache(maxsize=64)
def south_chances(record: Record) -> tuple[float, ...]:
    """After the deal and each step. A replay asks again at every step that it shows."""
    return _thinking.run(_south_chances, record)


def _south_chances(record: Record) -> tuple[float, ...]:
    states, chances = [state.copy() for state in record.positions()], []
    for first in range(0, len(states), BATCH):
        batch = states[first : first + BATCH]
        for state, score in zip(batch, analysis.expected_scores(batch), strict=True):
            chances.append(score if state.table.mover is Seat.SOUTH else 1 - score)
    return tuple(chances)
