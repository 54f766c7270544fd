"""A fitted estimate of the mover's score, from the start of their turn.

It is a logistic model over `features`, with one set of weights for each phase of the game.
`manage.py fit_forecast` makes the weights.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from math import exp
from operator import mul, sub
from typing import NamedTuple

from ..engine.battle import strengths
from ..engine.state import State
from ..engine.table import Fleet, Seat, Table
from . import features
from .judging import outcome
from .worlds import battle_chance

PHASES = (4, 8, 14, 22, 31)
"""The largest pile of each phase, from the end of the game. The opening has the rest."""

Weights = Sequence[Mapping[str, float]]


def phase_of(state: State) -> int:
    return bisect_left(PHASES, len(state.pile))


class Forecast:
    """For the positions of one game. It counts those that it judges, as a measure of work."""

    def __init__(self, weights: Weights) -> None:
        self.work = 0
        self._phases = [_Phase(phase) for phase in weights]

    def score(self, state: State, seat: Seat, phase: int, pile_before: int) -> float:
        """The seat's expected score, given that the draws since `pile_before` risked the battle."""
        self.work += 1
        score, odds = self._phases[phase].judge(state)
        if not state.table.ending:
            chance = battle_chance(pile_before, len(state.pile))
            score = chance * score + (1 - chance) / (1 + exp(min(-odds, 50)))
        return score if seat is state.table.mover else 1 - score


class _Grid(NamedTuple):
    strengths: list[int]
    has_clear_exit: bool
    worth: float  # of its ships and blocked cells, to its owner


class _Phase:
    """One phase's weights. A search meets the same grids, hands and margins again and again, so
    each is weighed only once."""

    def __init__(self, weights: Mapping[str, float]) -> None:
        self._column_weights = [weights[name] for name in features.COLUMN_FEATURES]
        self._own_weights = [weights[name] for name in features.OWN_FEATURES]
        self._their_weights = [weights[name] for name in features.THEIR_FEATURES]
        self._block_weights = [weights[name] for name in features.BLOCK_FEATURES]
        self._ship_weights = [weights[name] for name in features.SHIP_FEATURES]
        self._columns: dict[tuple[int, ...], tuple[float, float]] = {}
        self._builds: dict[tuple[str, ...], int] = {}
        self._ships: dict[tuple[Seat, str, str, int], float] = {}
        self._grids: dict[tuple[object, ...], _Grid] = {}
        self._last: list[tuple[Fleet, set[str], _Grid] | None] = [None, None]

    def judge(self, state: State) -> tuple[float, float]:
        """The mover's score if the battle came now, and their log odds if it does not."""
        table = state.table
        me, them = table.mover, table.mover.other
        mine, theirs = self._grid(table, me), self._grid(table, them)
        columns = tuple(map(sub, mine.strengths, theirs.strengths))
        if (known := self._columns.get(columns)) is None:
            values = features.column_features(columns)
            known = outcome(columns), sum(map(mul, self._column_weights, values))
            self._columns[columns] = known
        return known[0], (
            known[1]
            + self._side(table, state.hands[me], mine, self._own_weights)
            + self._side(table, state.hands[them], theirs, self._their_weights)
            + (mine.worth - theirs.worth)
        )

    def _side(self, table: Table, hand: list[str], grid: _Grid, weights: list[float]) -> float:
        if (best := self._builds.get(key := tuple(hand))) is None:
            best = self._builds[key] = features.best_build(table, hand)
        return weights[0] * len(hand) + weights[1] * best + weights[2] * grid.has_clear_exit

    def _grid(self, table: Table, seat: Seat) -> _Grid:
        fleet, blocked = table.fleets[seat], table.blocked[seat]
        last = self._last[seat]  # most steps leave one of the two grids as it was
        if last and last[0] == fleet and last[1] == blocked:
            return last[2]
        ships = [(seat, cell, card.id, markers) for cell, (card, markers) in fleet.items()]
        if (grid := self._grids.get(key := (*ships, *blocked))) is None:
            worth = -sum(map(mul, self._block_weights, features.block_features(table, seat)))
            for ship in ships:
                if (value := self._ships.get(ship)) is None:
                    values = features.ship_features(table, seat, ship[1], fleet[ship[1]])
                    value = self._ships[ship] = sum(map(mul, self._ship_weights, values))
                worth += value
            grid = _Grid(strengths(table, seat), features.has_clear_exit(table, seat), worth)
            self._grids[key] = grid
        self._last[seat] = fleet.copy(), blocked.copy(), grid
        return grid
