"""What a habit costs: the commodore's search with that habit, against the same search without it.

These are the figures behind the strategy guide. All games of one seat are played at once.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from ...engine.cards import BATTLE_DEPTH, Card, Rules
from ...engine.table import Seat
from ..network import steps
from ..network.batch import Batch, margins
from ..network.equipment import Array
from ..network.layers import shipped
from ..network.lookahead import QUICK_WIDTH
from ..network.search import Forbids, Tree, best_of_each, search
from ..training.selfplay import MAX_TURNS, deal

HAULS = steps.MOVE, steps.TOW


class Habit(NamedTuple):
    forbids: Forbids | None = None
    prefers: Callable[[Tree], Array] | None = None  # a whole number for each turn, put first


def _never(*verbs: int) -> Habit:
    return Habit(forbids=lambda batch, table: np.isin(table[:, steps.VERB], verbs))


def _forward_off_an_exit(batch: Batch, table: Array) -> Array:
    equipment, sources = batch.equipment, table[:, steps.SOURCE]
    is_straight = equipment.column[sources] == equipment.column[table[:, steps.TARGET]]
    found: Array = np.isin(table[:, steps.VERB], HAULS) & equipment.is_exit[sources] & is_straight
    return found


def _into_an_edge(batch: Batch, table: Array) -> Array:
    equipment = batch.equipment
    is_edge = ~np.isin(equipment.column, equipment.column[equipment.exits])
    found: Array = np.isin(table[:, steps.VERB], HAULS) & is_edge[table[:, steps.TARGET]]
    return found


def _risks_the_battle(batch: Batch, table: Array) -> Array:
    is_near = batch.pile_size[table[:, steps.ROW]] <= BATTLE_DEPTH
    found: Array = np.isin(table[:, steps.VERB], (steps.DRAW, steps.SCOUT)) & is_near
    return found


def _columns_ahead(tree: Tree) -> Array:
    ends = tree.positions
    lead: Array = np.sign(margins(ends.equipment, ends.grid)).sum(axis=0)
    return -lead if ends.mover else lead


def _last_step_draws(tree: Tree) -> Array:
    found: Array = tree.steps[:, steps.VERB] == steps.DRAW
    return found


def _draws_near_the_battle(tree: Tree) -> Array:
    found: Array = _last_step_draws(tree) & (tree.positions.pile_size < BATTLE_DEPTH)
    return found


def _blocks_made(tree: Tree) -> Array:
    ends = tree.positions
    is_blank = ends.grid == ends.equipment.blank
    count: Array = (is_blank & (ends.equipment.owner == ends.mover.other)).sum(axis=1)
    return count


HABITS = {
    "never_forward": Habit(forbids=_forward_off_an_exit),
    "never_edges": Habit(forbids=_into_an_edge),
    "never_launch": _never(steps.LAUNCH),
    "always_draw": Habit(prefers=_last_step_draws),
    "never_draw": _never(steps.DRAW, steps.SCOUT, steps.SALVAGE),
    "always_lead": Habit(prefers=_columns_ahead),
    "never_push": _never(steps.PUSH),
    "never_recharge": _never(steps.RECHARGE),
    "never_drain": _never(steps.DRAIN),
    "always_block": Habit(prefers=_blocks_made),
    "never_block": _never(steps.BLOCK),
    "always_hurry": Habit(prefers=_draws_near_the_battle),
    "never_hurry": Habit(forbids=_risks_the_battle),
}


def scores_with(habit: Habit, rules: Rules, cards: Sequence[Card], deals: int) -> list[float]:
    """For each deal, the mean over both seats. Each draw counts by its chance to be the battle."""
    both = [_scores_in(seat, habit, deal(rules, cards, deals, Random(1))) for seat in Seat]
    return [float(score) for score in np.mean(both, axis=0)]


def _scores_in(seat: Seat, habit: Habit, batch: Batch) -> Array:
    scores, playing = np.zeros(len(batch)), np.arange(len(batch))
    for _ in range(MAX_TURNS):
        batch = _after_a_turn(batch, habit if batch.mover is seat else Habit())
        scores[playing] = batch.banked_for(seat) + batch.alive / 2
        going_on = np.flatnonzero(batch.alive)
        batch, playing = batch.take(going_on), playing[going_on]
        if not len(playing):
            break
    return scores


def chosen_turns(batch: Batch, habit: Habit) -> tuple[Tree, Array]:
    """A search, and the node that the habit takes for each position."""
    tree = search(shipped(), batch, QUICK_WIDTH, forbids=habit.forbids)
    values = tree.values + (2.0 * habit.prefers(tree) if habit.prefers else 0)
    return tree, best_of_each(tree.roots, values, 1)


def _after_a_turn(batch: Batch, habit: Habit) -> Batch:
    tree, nodes = chosen_turns(batch, habit)
    batch = tree.positions.take(nodes)
    batch.pass_turn()
    return batch


class Block(NamedTuple):
    is_on_an_edge: bool
    costs_a_column: bool  # the turn left its player worse off in some column
    frees_an_exit: bool


def blocks_in(rules: Rules, cards: Sequence[Card], games: int) -> list[Block]:
    """Those that the search chooses in games against itself."""
    batch, found = deal(rules, cards, games, Random(1)), []
    equipment = batch.equipment
    for _ in range(MAX_TURNS):
        tree, nodes = chosen_turns(batch, Habit())
        ends = tree.positions.take(nodes)
        change = np.sign(margins(equipment, ends.grid)) - np.sign(margins(equipment, batch.grid))
        is_worse: Array = (-change if batch.mover else change).min(axis=0) < 0
        for row, node in enumerate(nodes):
            for step in tree.line(node):
                if step.verb == "block":
                    is_edge, is_exit = (
                        step.target[0] not in rules.exits,
                        step.ship in rules.exit_cells,
                    )
                    found.append(Block(is_edge, bool(is_worse[row]), is_exit))
        ends.pass_turn()
        if not len(batch := ends.take(np.flatnonzero(ends.alive))):
            break
    return found
