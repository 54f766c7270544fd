"""The levels, and a player's way up them."""

from collections.abc import Callable, Set
from functools import partial
from random import Random
from typing import NamedTuple

from ...engine.steps import Step
from ...engine.view import View
from . import by_network, cadet

Bot = Callable[[View, Random], Step]

LEVELS: dict[str, Bot] = {
    "cadet": cadet.choose,
    "ensign": partial(by_network.best_noticed, plain=0.1, powers=0.03),
    "lieutenant": partial(by_network.best_noticed, plain=0.33, powers=0.15),
    "captain": partial(by_network.best_noticed, plain=0.8, powers=0.7),
    "commodore": partial(by_network.best_planned, work=0),
    "admiral": partial(by_network.best_planned, work=by_network.ADMIRAL_WORK),
}
"""From the weakest."""


class Ladder(NamedTuple):
    beaten: Set[str]

    @property
    def next(self) -> str:
        """The level above the best that they have beaten, or the top one."""
        best = [level for level in LEVELS if level in self.beaten][-1:]
        return (above(*best) or best[0]) if best else next(iter(LEVELS))


def above(level: str) -> str:
    """Empty for the top level."""
    levels = [*LEVELS, ""]
    return levels[levels.index(level) + 1]
