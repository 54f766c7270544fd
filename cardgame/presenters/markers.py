"""A turn's markers as things to spend: three on one ship, or one each on two."""

from collections.abc import Mapping
from typing import NamedTuple

from ..engine.play import MARKERS_A_TURN
from ..engine.table import Table
from .cards import Face


class Socket(NamedTuple):
    """A little ship, with a place for each marker that it would take."""

    suit: int | None  # once it is known which ship
    filled: tuple[bool, ...]


class Plan(NamedTuple):
    ships: tuple[Socket, ...]
    is_open: bool


class TurnMarkers(NamedTuple):
    unspent: tuple[bool, ...]
    plans: tuple[Plan, Plan]


def turn_markers(table: Table, faces: Mapping[str, Face]) -> TurnMarkers:
    """A second ship ends the turn, so those spent so far lie on one."""
    spent = len(table.turn_markers)
    suit = faces[table.turn_markers[0]].suit if spent else None
    left = min(MARKERS_A_TURN - spent, table.supply)
    places = range(MARKERS_A_TURN)
    on_one = Socket(suit, tuple(place < spent for place in places))
    on_two = Socket(suit, (spent > 0,)), Socket(None, (False,))
    plans = Plan((on_one,), is_open=True), Plan(on_two, is_open=spent < len(on_two))
    return TurnMarkers(tuple(place < left for place in places), plans)
