"""What a step of reasoning is made of.

Every step has one shape. Something is needed, and there are a few ways to provide it. Those that
fail are told as cases, and what the others have in common is a new fact: a tile, or some marks.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ..cells import Cell, Side
from ..marks import Mark
from ..tiles import Laid

SHORT, LONG = 3, 5
"""The most cases in a step that is short, and in one that a wizard may need."""


class Aim(StrEnum):
    """The kinds of thing that every solution provides."""

    CLUE = "clue"  # a ship for a clue, or for a mark like one
    CELL = "cell"  # a tile on a cell
    TILE = "tile"  # a place for a tile
    OUTLINE = "outline"  # a tile for an outline
    LINE = "line"  # a ship on one of some marked cells
    SHOOTER = "shooter"  # an enemy to hit a ship that must be hit
    SHIELD = "shield"  # a friend between a ship and an enemy that it must not hit


class Need(NamedTuple):
    aim: Aim
    cells: tuple[Cell, ...] = ()  # for a shield, the shooter's and then the target's
    tile: str = ""
    side: Side | None = None  # of the ship on the first of the cells


class Fault(StrEnum):
    """Why some ways fail."""

    POCKET = "pocket"  # they wall off cells that no tiles add up to
    SHOT = "shot"  # they make a hit that the mode forbids
    UNMET = "unmet"  # they leave a need with no way at all
    WHAT_IF = "what_if"
    SEARCH = "search"  # they fail further on than a what-if looks


class Reason(NamedTuple):
    """A fault, and where it shows. Ways with equal reasons fail alike."""

    fault: Fault
    cells: tuple[Cell, ...] = ()  # a pocket, or a shooter and its target
    side: Side | None = None  # the shooter's
    need: Need | None = None  # the one that is unmet


class Technique(StrEnum):
    CLUE = "only_ship_for_clue"
    NOOK = "only_cover"
    LAST_PLACE = "last_place"
    OUTLINE = "shapes_first"
    GAP = "gap"
    HOLD_FIRE = "forbidden_shot"
    REACH = "unhittable"
    HEADING = "heading"
    OPEN_WATER = "open_water"
    SHIELD = "shield"
    SHOOTER = "only_shooter"
    RAKE = "rake"
    CLEAR_LINE = "clear_line"
    WHAT_IF = "what_if"
    SEARCH = "search"


# Effort is our judgement of what is hard to see. It breaks ties between steps, and gives levels.
NEED_EFFORT = {
    Aim.OUTLINE: 0,
    Aim.CLUE: 1,
    Aim.CELL: 2,
    Aim.TILE: 3,
    Aim.LINE: 3,
    Aim.SHOOTER: 3,
    Aim.SHIELD: 3,
}
FAULT_EFFORT = {
    Fault.POCKET: 1,
    Fault.SHOT: 2,
    Fault.UNMET: 2,
    Fault.WHAT_IF: 8,
    Fault.SEARCH: 100,
}
UNMET_EFFORT = {aim: 0 if aim in (Aim.CLUE, Aim.CELL, Aim.OUTLINE) else 1 for aim in Aim}


def effort_of(reason: Reason, ways: int) -> int:
    """Of seeing that this many ways fail for this reason."""
    extra = UNMET_EFFORT[reason.need.aim] if reason.need else 0
    return FAULT_EFFORT[reason.fault] + extra + ways - 1


@dataclass(frozen=True)
class Case:
    """Ways that fail alike."""

    ways: tuple[Laid, ...]
    reason: Reason
    effort: int
    count: int = 1  # of things to check, which is more for a what-if or a search
    chain: tuple["Step", ...] = ()  # in a what-if: what would follow, up to a dead end


@dataclass(frozen=True)
class Step:
    """With neither a tile nor marks, it is a what-if's dead end: every way to its need fails."""

    technique: Technique
    need: Need
    cases: tuple[Case, ...]
    place: Laid | None = None
    marks: tuple[Mark, ...] = ()
    least_count: int = 0  # a fact about ships is one thing to check, even if no way fails

    @property
    def count(self) -> int:
        """How many things the reader must check."""
        return max(self.least_count, sum(case.count for case in self.cases))

    @property
    def effort(self) -> int:
        return NEED_EFFORT[self.need.aim] + sum(case.effort for case in self.cases)

    @property
    def cost(self) -> tuple[int, int, bool]:
        """The lower the plainer. Other things being equal, a whole tile says more than a mark."""
        return self.count, self.effort, self.place is None

    def faults(self) -> Iterator[Fault]:
        return (case.reason.fault for case in self.cases)
