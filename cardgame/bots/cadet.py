"""Sees one step ahead, and judges it roughly, but throws nothing away."""

from functools import partial
from random import Random

from ..engine.battle import Force
from ..engine.steps import Step
from ..engine.table import Table
from ..engine.view import View
from .judging import plain
from .planning import closed, first_step, plans
from .worlds import typical

VAGUENESS = 0.35


def choose(view: View, random: Random) -> Step:
    state = typical(view)
    judge = partial(plain, seat=view.table.mover)
    found = plans(state, judge, width=0)
    now = judge(closed(state))
    # A block scraps its ship for a gain that only shows later, which the cadet cannot judge.
    simple = [plan for plan in found if first_step(plan).verb != "block"] or found
    thrifty = [plan for plan in simple if not wastes_a_ship(state.table, first_step(plan))]
    useful = [p for p in thrifty if p.value > now + 0.01 or first_step(p).verb in ("draw", "end")]
    builds = [plan for plan in thrifty if first_step(plan).card]  # better than idle moves
    sensible = useful or builds[:1] or thrifty[:1] or simple[:1]
    return first_step(max(sensible, key=lambda plan: plan.value + random.gauss(0, VAGUENESS)))


def wastes_a_ship(table: Table, step: Step) -> bool:
    """Whether it builds over a ship, and the column is no stronger for it."""
    fleet = table.fleets[table.mover]
    scrapped = fleet.get(step.target) if step.card else None
    if scrapped is None:
        return False
    card = table.cards[step.card]
    if card.firepower <= scrapped.card.firepower:
        return True
    column = step.target[0]
    others = [ship.card for at, ship in fleet.items() if at[0] == column and at != step.target]
    return Force((*others, card)).strength <= Force((*others, scrapped.card)).strength
