"""Advice and a replay's graph. A request waits for them, so a side process works them out."""

from functools import lru_cache
from random import Random

from crossfire_site.hosting.side_processes import SideProcess

from .bots.levels import by_network
from .bots.planning import END, typical
from .engine.play import play
from .engine.record import Record
from .engine.table import Seat
from .engine.view import View

BATCH = 32
"""Positions that are judged at once. More would only take more memory."""

_process = SideProcess()


def advised_turn(view: View) -> list[str]:
    """The admiral's steps to the end of the turn, or as far as a scout."""
    return _process.run(_advised_turn, view)


def _advised_turn(view: View) -> list[str]:
    steps = list(by_network.plan_turn(view, Random(), by_network.ADMIRAL_WORK))
    state = typical(view)
    for step in steps:
        play(state, step)
    if state.table.to_move is view.seat and not (steps and steps[-1].verb == "scout"):
        steps.append(END)
    return [str(step.in_order) for step in steps]


@lru_cache(maxsize=64)
def south_chances(record: Record) -> tuple[float, ...]:
    """After the deal and each step. A replay asks again at every step that it shows."""
    return _process.run(_south_chances, record)


def _south_chances(record: Record) -> tuple[float, ...]:
    from .bots.network.lookahead import expected_scores

    states, chances = record.positions(), []
    for first in range(0, len(states), BATCH):
        batch = states[first : first + BATCH]
        for state, score in zip(batch, expected_scores(batch), strict=True):
            chances.append(score if state.table.mover is Seat.SOUTH else 1 - score)
    return tuple(chances)
