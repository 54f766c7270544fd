"""Finding the guide's positions: those in which a bad habit costs most, for the idea's reason."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from ...engine.cards import Card, Rules
from ...engine.state import State, shuffle
from ...engine.steps import Step
from ...engine.table import Seat
from ...engine.view import View
from ..levels.ladder import LEVELS
from ..measuring.arena import game
from ..network.batch import Batch
from ..planning import typical
from .causes import Kind
from .habits import HABITS, Habit, chosen_turns
from .ideas import Idea
from .lines import closed
from .review import Fault, judge

WANTED = {
    Idea.CARDS: ("always_draw", Kind.UNBUILT),
    Idea.EXITS: ("never_forward", Kind.CLOGGED),
    Idea.EDGES: ("never_edges", Kind.MISSED_EDGE),
    Idea.LAUNCH: ("never_launch", Kind.MISSED_LAUNCH),
    Idea.COLUMNS: ("always_lead", Kind.OVERTAKEN),
    Idea.ENERGY: ("never_drain", Kind.MISSED_DRAIN),
    Idea.PUSH: ("never_push", Kind.MISSED_PUSH),
    Idea.BLOCK: ("never_block", Kind.MISSED_BLOCK),
    Idea.ENDING: ("always_hurry", Kind.RISKED),
}
"""For each idea, a habit that goes against it, and the fault that the coach must find in that."""

LEAST_COST = 0.1
COST_OF_A_SHIP = 0.02
"""A table with fewer ships is easier to read, so it may show its idea a little less clearly."""
ENOUGH_COST = 0.3


class Find(NamedTuple):
    idea: Idea
    merit: float
    view: View
    tempting: tuple[Step, ...]  # what the habit plays


def finds_in(rules: Rules, cards: Sequence[Card], seed: int) -> list[Find]:
    """From south's turns in one game between captains."""
    random = Random(seed)
    state = State.deal(rules, cards, shuffle(rules, cards, random))
    views = [
        View.of(now, Seat.SOUTH)
        for now in game(state, [LEVELS["captain"]] * 2, random)
        if now.table.to_move is Seat.SOUTH and not now.table.turn_markers
    ]
    return list(_finds(views))


def _finds(views: Sequence[View]) -> Iterator[Find]:
    batch = Batch.of([typical(view) for view in views])
    free, best = chosen_turns(batch, Habit())
    for idea, (habit, _) in WANTED.items():
        tree, nodes = chosen_turns(batch, HABITS[habit])
        costs = free.values[best] - tree.values[nodes]
        for view, node, cost in zip(views, nodes, costs.tolist(), strict=True):
            if cost >= LEAST_COST:
                merit = min(cost, ENOUGH_COST) - COST_OF_A_SHIP * sum(map(len, view.table.fleets))
                yield Find(idea, merit, view, closed(view, tree.line(node)))


def clearest(idea: Idea, finds: Sequence[Find]) -> tuple[Find, Fault] | None:
    for find in sorted((one for one in finds if one.idea is idea), key=lambda one: -one.merit):
        fault = judge(find.view, find.tempting)
        is_apt = isinstance(fault, Fault) and fault.cause.kind is WANTED[idea][1]
        if isinstance(fault, Fault) and is_apt and fault.gain >= LEAST_COST:
            return find, fault
    return None
