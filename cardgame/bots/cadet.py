"""Sees one step ahead, and judges it roughly, but throws nothing away."""

from functools import partial
from random import Random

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
    thrifty = [plan for plan in found if not wastes_a_ship(state.table, first_step(plan))]
    useful = [p for p in thrifty if p.value > now + 0.01 or first_step(p).verb in ("draw", "end")]
    builds = [plan for plan in thrifty if first_step(plan).card]  # better than idle moves
    sensible = useful or builds[:1] or found[:1]
    return first_step(max(sensible, key=lambda plan: plan.value + random.gauss(0, VAGUENESS)))


def wastes_a_ship(table: Table, step: Step) -> bool:
    """Whether it scraps a ship as strong as the one that it builds."""
    scrapped = table.fleets[table.mover].get(step.target) if step.card else None
    return scrapped is not None and scrapped.card.firepower >= table.cards[step.card].firepower
