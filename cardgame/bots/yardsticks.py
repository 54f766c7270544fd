"""Simple players that the bots are measured against."""

from functools import partial
from random import Random

from ..engine.legal import aims, cost
from ..engine.steps import Step
from ..engine.view import View
from .judging import plain
from .planning import first_step, plans
from .worlds import typical


def at_random(view: View, random: Random) -> Step:
    aim = random.choice(sorted(aims(view.table, view.hand)))
    others = [card for card in view.hand if card != aim.card]
    return aim._replace(payment=tuple(random.sample(others, cost(view.table, aim))))


def greedy(view: View, random: Random) -> Step:
    """The one step that looks best by `plain`."""
    found = plans(typical(view), partial(plain, seat=view.table.mover), width=0)
    return first_step(random.choice([plan for plan in found if plan.value == found[0].value]))
