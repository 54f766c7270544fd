"""Sees one step ahead, and judges it roughly, but throws nothing away."""

from functools import partial
from random import Random

from ..engine.state import State
from ..engine.steps import Step
from ..engine.view import View
from .judging import plain
from .planning import Plan, closed, first_step, plans
from .worlds import typical

VAGUENESS = 0.35


def choose(view: View, random: Random) -> Step:
    state = typical(view)
    judge = partial(plain, seat=view.table.mover)
    found = plans(state, judge, width=0)
    now = judge(closed(state))
    sensible = [plan for plan in found if _gains(state, plan, now)] or found[:1]
    return first_step(max(sensible, key=lambda plan: plan.value + random.gauss(0, VAGUENESS)))


def _gains(state: State, plan: Plan, now: float) -> bool:
    """Whether it does visible good, and scraps no ship as strong as the one that it builds."""
    step, table = first_step(plan), state.table
    scrapped = table.fleets[table.mover].get(step.target) if step.card else None
    if scrapped and scrapped.card.firepower >= table.cards[step.card].firepower:
        return False
    return plan.value > now + 0.01 or step.verb in ("draw", "end")
