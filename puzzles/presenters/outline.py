"""The edge of a tile as an SVG path, a little inside its cells and with round corners."""

from collections.abc import Collection
from functools import lru_cache

from ..engine.cells import Cell

UNIT = 100
INSET = 3
RADIUS = 12

Heading = tuple[int, int]
Edge = tuple[Cell, Heading]  # a grid corner, and the way from it with the tile on the right

_SIDES = (((0, 0), (1, 0)), ((1, 0), (0, 1)), ((1, 1), (-1, 0)), ((0, 1), (0, -1)))


@lru_cache(maxsize=1024)
def outline(cells: frozenset[Cell]) -> str:
    edges = {
        (cell.shifted(corner), heading)
        for cell in cells
        for corner, heading in _SIDES
        if cell.shifted(_right(heading), -1) not in cells
    }
    path = ""
    while edges:
        loop = _loop(edges)
        edges -= set(loop)
        turns = zip(loop, [*loop[1:], loop[0]], strict=True)
        corners = [_corner(at, a, b) for (_, a), (at, b) in turns if a != b]
        path += "M" + "L".join(corners) + "Z"
    return path


def _right(heading: Heading) -> Heading:
    return -heading[1], heading[0]


def _loop(edges: Collection[Edge]) -> list[Edge]:
    loop = [min(edges)]
    while True:
        start, heading = loop[-1]
        ways = _right(heading), heading, (heading[1], -heading[0])
        following = next(edge for way in ways if (edge := (start.shifted(heading), way)) in edges)
        if following == loop[0]:
            return loop
        loop.append(following)


def _corner(at: Cell, arriving: Heading, leaving: Heading) -> str:
    tip = Cell(at.column * UNIT, at.row * UNIT)
    tip = tip.shifted(_right(arriving), INSET).shifted(_right(leaving), INSET)
    before, after = tip.shifted(arriving, -RADIUS), tip.shifted(leaving, RADIUS)
    return "{} {}Q{} {} {} {}".format(*before, *tip, *after)
