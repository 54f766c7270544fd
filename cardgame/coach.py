"""Advice, a turn's verdict and a replay's graph. A request waits, so a side process does them."""

from collections.abc import Sequence
from functools import lru_cache

from crossfire_site.hosting.side_processes import SideProcess

from .bots.coach.review import Fault, Merit, best_turn, judge
from .bots.planning import up_to_a_scout
from .engine.record import Record
from .engine.steps import Step
from .engine.table import Seat
from .engine.view import View

BATCH = 32
"""Positions that are judged at once. More would only take more memory."""

_process = SideProcess()


def advised_turn(view: View) -> list[str]:
    """The admiral's steps to the end of the turn, or as far as a scout."""
    return _process.run(_advised_turn, view)


def _advised_turn(view: View) -> list[str]:
    return [str(step.in_order) for step in up_to_a_scout(best_turn(view))]


def judged_turn(view: View, played: Sequence[Step]) -> Fault | Merit | None:
    """What a review would say of it."""
    return _process.run(judge, view, played)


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
