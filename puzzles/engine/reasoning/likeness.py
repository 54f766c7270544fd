"""What the ways of a case have in common, so that it can be told and drawn as one thing."""

from enum import Enum, auto
from typing import NamedTuple

from ..cells import Cell
from ..marks import CellMark
from .steps import Aim, Case, Fault, Need, Reason
from .survey import Survey
from .tables import CLEAR, SHIPS_OF, SURE_SIDE, mark_allowing


class Kind(Enum):
    WAY = auto()  # there is only one
    OUTLINE = auto()  # they are all that their tiles can do in one outline
    SHIP = auto()  # they are all that put some ship on one cell
    COVER = auto()  # they are all that cover some cells
    ELSEWHERE = auto()  # they are all that keep their tiles out of a pocket that needs one
    SEVERAL = auto()  # nothing but the reason


class Likeness(NamedTuple):
    kind: Kind
    cells: tuple[Cell, ...]  # those that every way covers
    ship: CellMark | None = None


def likeness(survey: Survey, need: Need, case: Case) -> Likeness:
    """Among the ways to the need that the case belongs to."""
    known, tables, ways = survey.known, survey.tables, survey.ways_to(need)
    options = known.options(case.ways)
    spots = list(tables.spots(options))
    cells = tuple(sorted(frozenset.intersection(*(spot.cells for spot in spots))))
    if len(case.ways) == 1:
        return Likeness(Kind.WAY, cells)
    is_deep = case.reason.fault in (Fault.WHAT_IF, Fault.SEARCH)
    failing = options if is_deep else dict(survey.reasons(ways)).get(case.reason, 0)
    tiles = sum({tables.options.of_tile[way.tile] for way in case.ways})
    if len(spots) == 1 and not ways & spots[0].options & tiles & ~failing:
        return Likeness(Kind.OUTLINE, cells)
    if case.reason.fault is Fault.POCKET:
        pocket = tables.area(case.reason.cells)
        others = tables.spots(ways & tiles & ~failing)
        if pocket in tables.regions(known.free) and all(spot.area & pocket for spot in others):
            return Likeness(Kind.ELSEWHERE, cells)
    for cell in ships_at_fault(case.reason):
        index = tables.index[cell]
        shown = {dict(tables.pieces[known.number(way)]).get(index, CLEAR) for way in case.ways}
        if side := SURE_SIDE.get(sum(shown)):
            for bits in (SHIPS_OF[side], sum(shown)):
                if not ways & tables.showing(index, bits) & ~failing:
                    if bits == known.view[index]:
                        continue  # that ship is there in any case, so it is not to blame
                    return Likeness(Kind.SHIP, cells, mark_allowing(cell, bits))
    covering = ways
    for cell in cells:
        covering &= tables.covering[tables.index[cell]]
    is_of_shape = not ships_at_fault(case.reason)
    if is_of_shape and len(spots) > 1 and len(cells) > 1 and not covering & ~failing:
        return Likeness(Kind.COVER, cells)
    return Likeness(Kind.SEVERAL, cells)


def ships_at_fault(reason: Reason) -> tuple[Cell, ...]:
    if reason.need:
        return reason.need.cells if reason.need.aim in (Aim.SHOOTER, Aim.SHIELD) else ()
    return reason.cells if reason.fault is Fault.SHOT else ()
