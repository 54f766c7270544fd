"""What a mode asks for one ship, given what may stand on the cells in line with it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..challenge import Mode
from .steps import Aim, Fault, Need, Reason
from .tables import CLEAR, ROCK, SHIPS_OF, SURE_SIDE, Tables

View = Sequence[int] | Mapping[int, int]


class Post(NamedTuple):
    """A cell from which a ship could be hit."""

    cell: int
    shooter: int  # the enemy, at the heading that this takes


class Duty(NamedTuple):
    need: Need
    ways: int
    reason: Reason  # why a tile fails that leaves none of those ways


def fires_back(mode: Mode, ship: int) -> bool:
    """Whether this ship would hit an enemy on its broadside, which the mode forbids."""
    return ship.bit_count() == 1 and not mode.sinks(SURE_SIDE[ship].enemy)


def posts(tables: Tables, mode: Mode, view: View, cell: int) -> list[Post]:
    ship, found = view[cell], []
    for firing, cells in tables.rays[cell]:
        if ship & firing and fires_back(mode, ship):
            continue
        shooter = SHIPS_OF[SURE_SIDE[ship].enemy] & firing
        for other in cells:
            if view[other] & shooter:
                found.append(Post(other, shooter))
            if not view[other] & CLEAR:
                break
    return found


def duties(tables: Tables, mode: Mode, view: Sequence[int], cell: int) -> list[Duty]:
    """For the ship on this cell, whose side is sure."""
    return _duties(tables, mode, cell, tables.read_cross[cell](view))


@lru_cache(maxsize=8192)  # most tiles that are tried change little in a ship's row and column
def _duties(tables: Tables, mode: Mode, cell: int, cross: tuple[int, ...]) -> list[Duty]:
    view = dict(zip(tables.crosses[cell], cross, strict=True))
    side, found = SURE_SIDE[view[cell]], []
    if mode.sinks(side):
        need = Need(Aim.SHOOTER, (tables.cells[cell],), side=side)
        ways = 0
        for post in posts(tables, mode, view, cell):
            ways |= tables.showing(*post)
        found.append(Duty(need, ways, Reason(Fault.UNMET, need=need)))
    if fires_back(mode, view[cell]):
        for firing, cells in tables.rays[cell]:
            if view[cell] & firing and (duty := _shield(tables, view, cell, cells)):
                found.append(duty)
    return found


def _shield(tables: Tables, view: View, cell: int, ray: Sequence[int]) -> Duty | None:
    """If an enemy is in this line of fire, a friend must come between."""
    side = SURE_SIDE[view[cell]]
    shields, ways = SHIPS_OF[side] | ROCK, 0
    for other in ray:
        if SURE_SIDE.get(view[other]) is side.enemy:
            need = Need(Aim.SHIELD, (tables.cells[cell], tables.cells[other]), side=side)
            if ways:
                return Duty(need, ways, Reason(Fault.UNMET, need=need))
            return Duty(need, 0, Reason(Fault.SHOT, need.cells, side))
        if not view[other] & ~shields:
            break
        if view[other] & shields:
            ways |= tables.showing(other, shields)
    return None
