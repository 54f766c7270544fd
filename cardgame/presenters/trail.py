"""A turn's steps as arrows and badges that lie over the fleets."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ..engine.steps import Step
from ..engine.table import Seat
from ..engine.view import Played
from .motion import target_owner

Point = tuple[float, float]
"""In hundredths of a fleet's width and height."""

ARROW_FROM, ARROW_TO = 0.15, 0.62
"""Shares of the way between two cells' middles. An arrow leaves the ship's face clear."""

BADGE_PIXELS = 30


class Arrow(NamedTuple):
    start: Point
    end: Point
    label: str


class Badge(NamedTuple):
    corner: Point  # the cell's top right
    shift: int  # pixels across, past the cell's earlier badges
    power: str  # none for a ship that was built
    label: str


class Trail(NamedTuple):
    """What lies over one fleet."""

    arrows: tuple[Arrow, ...]
    badges: tuple[Badge, ...]


class Grid(NamedTuple):
    """One fleet's cells as the screen has them."""

    owner: Seat
    letters: str  # from the left
    rows: str  # from the top

    def point(self, cell: str, across: float = 0.5, down: float = 0.5) -> Point:
        x = (self.letters.index(cell[0]) + across) / len(self.letters)
        y = (self.rows.index(cell[1]) + down) / len(self.rows)
        return round(100 * x, 1), round(100 * y, 1)


def last_turn(log: Sequence[Played], skipping: Seat | None) -> list[Played]:
    """Oldest step first. A turn that `skipping` has just begun gives way to the one before."""
    for seat, steps in groupby(log, attrgetter("seat")):
        if seat is not skipping:
            return list(steps)[::-1]
    return []


def trail(steps: Sequence[Step], seat: Seat, grid: Grid) -> Trail:
    shown = [step for step in steps if step.verb != "end"]
    arrows, badges = [], []
    badges_on: Counter[str] = Counter()
    for number, step in enumerate(shown, 1):
        label = str(number) if len(shown) > 1 else ""
        is_aimed_here = target_owner(step, seat) is grid.owner
        is_move = step.verb == "move" or bool(step.source)
        marked = []
        if step.ship and step.verb != "move" and seat is grid.owner:
            marked.append((step.ship, step.verb))
        if is_aimed_here and is_move:
            arrows.append(_arrow(grid, step.source or step.ship, step.target, label))
        elif is_aimed_here and step.target:
            marked.append((step.target, "" if step.card else step.verb))
        for cell, power in marked:
            shift = -BADGE_PIXELS * badges_on[cell]
            badges.append(Badge(grid.point(cell, across=1, down=0), shift, power, label))
            badges_on[cell] += 1
    return Trail(tuple(arrows), tuple(badges))


def _arrow(grid: Grid, source: str, target: str, label: str) -> Arrow:
    (x, y), (to_x, to_y) = grid.point(source), grid.point(target)

    def along(share: float) -> Point:
        return round(x + (to_x - x) * share, 1), round(y + (to_y - y) * share, 1)

    return Arrow(along(ARROW_FROM), along(ARROW_TO), label)
