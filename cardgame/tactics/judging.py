"""Whether a turn does what a tactic asks. The miner and the site use these same judges."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ..engine.battle import leader, margins
from ..engine.endgame import WIN, Endgame, Undecided, play_for_points, points
from ..engine.foresight import imagine, replies, seen_cards, winning_ways
from ..engine.state import State
from ..engine.steps import Step
from ..engine.table import Seat, Table
from ..engine.tactics import Way, lead
from ..engine.view import View

BUDGET = 5_000
"""The positions in which each turn of an ending must be settled, or the miner drops it."""

SPARE = 2
"""The site allows this many times as much, since it also looks for the opponent's answer."""


class Verdict(NamedTuple):
    is_right: bool
    reply: tuple[Step, ...] = ()  # the opponent's best on the table, if they need one
    chance: Fraction | None = None  # of winning an ending


def as_seen(start: State, now: State) -> State:
    """What the mover at `start` could foresee of a later state."""
    solver = start.table.mover
    return imagine(View.of(now, solver), seen_cards(View.of(start, solver)))


def hold(after: State) -> Verdict:
    """Right if the side that has just played leads after every reply."""
    solver = after.table.mover.other
    if leader(after.table) is not solver:
        return Verdict(False)
    worst = min(replies(after), key=lambda reply: _standing(reply, solver))
    return Verdict(leader(worst.after.table) is solver, worst.steps)


def _standing(reply: Way, seat: Seat) -> tuple[int, int]:
    return points(reply.after.table, seat), lead(reply.after.table, seat)


def set_up(after: State) -> Verdict:
    """Right if the side that has just played can take the lead after every reply."""
    solver = after.table.mover.other
    tests = {}
    for reply in replies(after):
        way = next(winning_ways(reply.after), None)
        if way is None:
            return Verdict(False, reply.steps)
        if reply.steps:
            tests[reply.steps] = -len(way.steps), *_comfort(reply.after.table, solver)
    # The most stubborn leaves the longest way to the lead.
    return Verdict(True, min(tests, key=tests.__getitem__, default=()))


def _comfort(table: Table, seat: Seat) -> tuple[int, int, int]:
    markers = sum(ship.markers for ship in table.fleets[seat].values())
    return lead(table, seat), sum(margins(table, seat)), -markers


def ending(start: State, turn: Sequence[Step], best: Fraction) -> Verdict:
    """Right if no turn has a better chance. A wrong one is shown the opponent's answer."""
    state, solver = start.copy(), start.table.mover
    won = play_for_points(state, turn, solver)
    search, seen = Endgame(solver, SPARE * BUDGET), as_seen(start, state)
    found = Fraction(won + search.value(seen), WIN * len(start.pile))
    if found >= best:
        return Verdict(True, (), found)
    try:
        return Verdict(False, search.best_reply(seen), found)
    except Undecided:
        return Verdict(False, (), found)


def chance(start: State, turn: Sequence[Step]) -> Fraction:
    """Of winning with this whole turn, wherever the battle card lies. May raise Undecided."""
    state, solver = start.copy(), start.table.mover
    won = play_for_points(state, turn, solver) + points_left(as_seen(start, state), solver)
    return Fraction(won, WIN * len(start.pile))


def points_left(state: State, seat: Seat) -> int:
    return Endgame(seat, BUDGET).value(state)
