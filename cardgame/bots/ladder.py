"""A player's way up the levels."""

from collections.abc import Set
from typing import NamedTuple

from .players import LEVELS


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
