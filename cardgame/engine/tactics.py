"""Taking the lead in one turn: every way to play a turn out, and what makes a position a tactic."""

from collections import deque
from collections.abc import Collection, Iterator
from itertools import combinations
from typing import NamedTuple

from .battle import margins, strengths
from .legal import aims, cost
from .play import apply
from .state import State
from .steps import Step
from .table import Seat, Table

BLIND = frozenset({"draw", "scout"})
"""The verbs that take an unseen card. A solution does without them."""

UNSEEN = "?"
"""Stands in a search for a card that the player has not seen. It can pay, but is never built."""


class Way(NamedTuple):
    """One way to play a turn out. If the turn is still open after its steps, it is then ended."""

    steps: tuple[Step, ...]  # with no `end`
    after: State


def lead(table: Table, seat: Seat) -> int:
    """The columns that the seat would win now, less those that it would lose."""
    return sum([(margin > 0) - (margin < 0) for margin in margins(table, seat)])


def ways(state: State, without: Collection[str] = BLIND) -> Iterator[Way]:
    """Every way to finish the mover's turn that uses none of these verbs, shortest first."""
    start = Way((), state)
    if state.table.turn_markers:
        yield start
    unfinished = deque([start])
    while unfinished:
        for way in _one_step_longer(unfinished.popleft(), without):
            yield way
            if way.after.table.turn_markers:
                unfinished.append(way)


def _one_step_longer(way: Way, without: Collection[str]) -> Iterator[Way]:
    state = way.after
    for aim in sorted(aims(state.table, state.hand)):
        if aim.verb == "end" or aim.verb in without or aim.card == UNSEEN:
            continue
        others = sorted(card for card in state.hand if card != aim.card)
        # A payment's order matters only to a later salvage, and that is the turn's last step.
        for payment in combinations(others, cost(state.table, aim)):
            step = aim._replace(payment=payment) if payment else aim
            after = state.copy()
            apply(after, step)
            yield Way((*way.steps, step), after)
            if not after.table.turn_markers:
                break  # the turn is over, and any other payment leaves the same fleets


def leading_ways(state: State, without: Collection[str] = BLIND) -> Iterator[Way]:
    """The ways that leave the mover ahead in columns, shortest first."""
    mover = state.table.mover
    return (way for way in ways(state, without) if lead(way.after.table, mover) > 0)


def only_solution(state: State, without: Collection[str] = BLIND) -> Way | None:
    """The shortest way to the lead, if the mover lacks it and all ways give the same strengths."""
    if lead(state.table, state.table.mover) > 0:
        return None
    found = leading_ways(state, without)
    shortest = next(found, None)
    if shortest is None:
        return None
    wanted = _all_strengths(shortest)
    return shortest if all(_all_strengths(way) == wanted for way in found) else None


def _all_strengths(way: Way) -> list[list[int]]:
    return [strengths(way.after.table, seat) for seat in Seat]


def is_needed(state: State, verb: str) -> bool:
    """Whether the mover cannot take the lead without this verb."""
    return next(leading_ways(state, {*BLIND, verb}), None) is None
